// This file saves and restores the object `state`. The board and its settings go into the page's
// address, so that a link shares them. The game's score, the Undo history, the language and the
// theme go into the browser's storage, so that a reload keeps them.

/**
 * The page updates its address at most once in this many milliseconds, because browsers reject
 * updates that come too often.
 */
const SAVE_INTERVAL_MS = 150;
/**
 * If a pasted text is not a valid board, the address holds the text itself, unless the text has
 * more characters than this.
 */
const MAX_TEXT_IN_ADDRESS = 4000;
const STORAGE_KEY = "slidegraph";
/**
 * The version of the data in the browser's storage. Increase the version whenever the stored
 * properties change. The page ignores data that has a different version.
 */
const STORAGE_VERSION = 1;
const SETTING_NAMES = /** @type {(keyof typeof DEFAULT_SETTINGS)[]} */ (
  Object.keys(DEFAULT_SETTINGS)
);
/**
 * The valid values of the settings that offer a fixed choice. Any other value in the address is
 * replaced by the default.
 * @type {Record<string, string[]>}
 */
const SETTING_CHOICES = {
  mode: ["puzzle", "search", "game"],
  dedup: ["depth", "global", "none"],
  symmetry: ["full", "none"],
};

/**
 * For each tab, the names of the settings that the address holds while that tab is open.
 * @type {Record<string, (keyof typeof DEFAULT_SETTINGS)[]>}
 */
const SETTINGS_OF_TAB = {
  puzzle: ["mode", "dedup", "symmetry", "step", "path"],
  search: ["mode", "without", "call"],
  game: ["mode", "goal"],
};

/** The part of the address from `#` on, as the page last wrote or read it. */
let knownHash = location.hash;
/**
 * A random number that identifies the current entry of the browser's history. The page puts the
 * number into `history.state` and into the storage. When the page opens, `restore` compares the two
 * copies. They are equal after a reload. They differ after a link, which starts a new entry.
 */
let historyEntryId = 0;
let saveTimer = 0;
let isSaveDue = false;

/** Encodes the current board and settings for the address, as in `#board=2,2/4,0&k=5`. */
function hashOfState() {
  const { text, posted, ...reading } = readState();
  const typedWords = workspace().position.source.words ?? reading.words;
  const words = reading.board ? wordsOf(reading.board) : typedWords;
  /** @type {Record<string, string>} */
  const parts = {};
  if (words) parts.board = words.map((row) => row.map(wordInAddress).join(",")).join("/");
  else parts.text = text.length <= MAX_TEXT_IN_ADDRESS ? text : "";
  if (!isGame() || state.game.moves !== "") parts.k = workspace().moves;
  if (posted) parts.posted = posted;
  for (const name of SETTINGS_OF_TAB[state.mode]) {
    if (state[name] !== DEFAULT_SETTINGS[name]) parts[name] = state[name];
  }
  const query = new URLSearchParams(parts).toString();
  return `#${query.replaceAll("%2C", ",").replaceAll("%2F", "/")}`;
}

/**
 * Encodes one cell's text for the address. Commas and slashes separate cells and rows there, so
 * they are replaced by `?`. Otherwise the invalid cell "2,4" would be read back as two valid cells.
 * @param {string} word
 */
const wordInAddress = (word) => word.trim().replace(/[,/]/g, "?") || "0";

/**
 * Loads the tab, the board and the settings from an address. A link to the real game leaves the
 * puzzle's board unchanged, and a link to the puzzle leaves the game unchanged.
 * @param {string} hash
 */
function followAddress(hash) {
  knownHash = hash;
  markHistoryEntry();
  const parts = new URLSearchParams(hash.slice(1));
  const given = (/** @type {keyof typeof DEFAULT_SETTINGS} */ name) => {
    const value = parts.get(name);
    const isValid = value !== null && (SETTING_CHOICES[name]?.includes(value) ?? true);
    return isValid ? value : DEFAULT_SETTINGS[name];
  };
  state.mode = given("mode");

  const text = parts.get("text");
  const board = parts.get("board") ?? (isGame() ? EXAMPLE_GAME : EXAMPLE_PUZZLE);
  const posted = parts.get("posted") ?? "";
  setPosition(newPosition(text === null ? { words: wordsInAddress(board), posted } : { text }));
  workspace().moves = parts.get("k") ?? (isGame() ? "" : "5");
  for (const name of SETTINGS_OF_TAB[state.mode]) state[name] = given(name);
}

function markHistoryEntry() {
  historyEntryId = randomSeed();
  history.replaceState(historyEntryId, "");
}

/**
 * Saves the state. If the previous save was less than SAVE_INTERVAL_MS ago, this save is delayed
 * until that time has passed.
 */
function saveSoon() {
  isSaveDue = true;
  if (saveTimer) return;
  isSaveDue = false;
  save();
  saveTimer = setTimeout(() => {
    saveTimer = 0;
    if (isSaveDue) saveSoon();
  }, SAVE_INTERVAL_MS);
}

function save() {
  const hash = hashOfState();
  // If the address differs from `knownHash`, the user has just edited the address and the
  // hashchange event has not arrived yet. The page must not overwrite that edit.
  if (location.hash === knownHash && hash !== knownHash) {
    history.replaceState(historyEntryId, "", hash);
    knownHash = location.hash;
  }
  const { puzzle, game, placesTiles } = state;
  const settings = Object.fromEntries(SETTING_NAMES.map((name) => [name, state[name]]));
  const kept = { ...settings, puzzle, game, placesTiles };
  store("sessionStorage", { hash: knownHash, historyEntryId, kept });
}

/** Remembers the language and the theme for all later visits. */
function saveLook() {
  store("localStorage", { kept: { language: state.language, theme: state.theme } });
}

/**
 * Restores the state from the browser's storage when the page opens. If the user has opened a link
 * to another board, the board and the settings are then loaded from the address.
 *
 * After a reload the page ignores the address. The page updates its address with a delay, so the
 * reloaded address can be older than the stored state.
 */
function restore() {
  const session = stored("sessionStorage");
  Object.assign(state, stored("localStorage")?.kept, session?.kept);
  const isReload = session !== null && session.historyEntryId === history.state;
  if (isReload || session?.hash === location.hash) {
    markHistoryEntry();
    return;
  }
  followAddress(location.hash);
  // On a first visit, loading the address has put the built-in example into the Undo history. The
  // user never saw that example, so Undo should not bring it back.
  if (!session) workspace().history = [];
}

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {object} content
 */
function store(storage, content) {
  try {
    window[storage].setItem(STORAGE_KEY, JSON.stringify({ version: STORAGE_VERSION, ...content }));
  } catch {
    // The browser's storage is blocked or full. The error is ignored, because the address still
    // holds the board and its settings.
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @returns {{hash?: string, historyEntryId?: number, kept: object} | null}
 */
function stored(storage) {
  try {
    const content = JSON.parse(window[storage].getItem(STORAGE_KEY) ?? "null");
    return content?.version === STORAGE_VERSION ? content : null;
  } catch {
    return null;
  }
}
