// Keeps the state in the address, so that a link shares the question, and in the browser's
// storage, so that a reload loses nothing.

/** The shortest time between two writes of the address. Browsers ignore or refuse more frequent ones. */
const SAVE_INTERVAL_MS = 150;
/** A text that cannot be read goes into the address only up to this many characters. */
const MAX_TEXT_IN_ADDRESS = 4000;
const STORAGE_KEY = "slidegraph";
/** Change this number whenever the stored state changes its form. A state of another form is ignored. */
const STORAGE_VERSION = 1;
const SETTING_NAMES = /** @type {(keyof typeof DEFAULT_SETTINGS)[]} */ (
  Object.keys(DEFAULT_SETTINGS)
);
/** The values that the address may give for each setting that is a choice.
 * @type {Record<string, string[]>} */
const SETTING_CHOICES = {
  mode: ["puzzle", "game"],
  dedup: ["depth", "global", "none"],
  symmetry: ["full", "none"],
};

/** The address as the page last wrote or read it. */
let knownHash = location.hash;
let saveTimer = 0;
let isSaveDue = false;

/** The part of the address from `#` on that stands for the current question. */
function hashOfState() {
  const { words, text, posted } = readState();
  /** @type {Record<string, string>} */
  const parts = {};
  if (words) parts.board = words.map((row) => row.map(wordInAddress).join(",")).join("/");
  else parts.text = text.length <= MAX_TEXT_IN_ADDRESS ? text : "";
  if (!isGame() || state.game.moves !== "") parts.k = workspace().moves;
  if (posted) parts.posted = posted;
  for (const name of settingsOfMode(state.mode)) {
    if (state[name] !== DEFAULT_SETTINGS[name]) parts[name] = state[name];
  }
  const query = new URLSearchParams(parts).toString();
  return `#${query.replaceAll("%2C", ",").replaceAll("%2F", "/")}`;
}

/** A typed `,` or `/` becomes `?`. Otherwise a bad cell could turn into two good cells.
 * @param {string} word */
const wordInAddress = (word) => word.trim().replace(/[,/]/g, "?") || "0";

/** The settings that belong in the address of a mode. @param {string} mode */
function settingsOfMode(mode) {
  return SETTING_NAMES.filter((name) => name === "mode" || (name === "goal") === (mode === "game"));
}

/** Takes the question from an address. The workspace of the other mode stays as it is.
 * @param {string} hash */
function followAddress(hash) {
  knownHash = hash;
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
  for (const name of settingsOfMode(state.mode)) state[name] = given(name);
}

/** Saves the state now, or shortly if it was saved a moment ago. */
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
  // If the address is not the known one, the user has just changed it, and its event is on the way.
  if (location.hash === knownHash && hash !== knownHash) {
    history.replaceState(null, "", hash);
    knownHash = location.hash;
  }
  const { puzzle, game, placesTiles } = state;
  const settings = Object.fromEntries(SETTING_NAMES.map((name) => [name, state[name]]));
  store("sessionStorage", { hash: knownHash, kept: { ...settings, puzzle, game, placesTiles } });
}

/** Remembers the language and the theme for all later visits. */
function saveLook() {
  store("localStorage", { kept: { language: state.language, theme: state.theme } });
}

/** Restores what was saved, and then follows the address unless that address was saved too. */
function restore() {
  const session = stored("sessionStorage");
  Object.assign(state, stored("localStorage")?.kept, session?.kept);
  if (session?.hash === location.hash) return;
  followAddress(location.hash);
  // The example that the address has replaced is nothing to go back to.
  if (!session) workspace().history = [];
}

/** @param {"localStorage" | "sessionStorage"} storage @param {object} content */
function store(storage, content) {
  try {
    window[storage].setItem(STORAGE_KEY, JSON.stringify({ version: STORAGE_VERSION, ...content }));
  } catch {
    // The storage is blocked or full. The address still holds the question.
  }
}

/** @param {"localStorage" | "sessionStorage"} storage @returns {{hash?: string, kept: object} | null} */
function stored(storage) {
  try {
    const content = JSON.parse(window[storage].getItem(STORAGE_KEY) ?? "null");
    return content?.version === STORAGE_VERSION ? content : null;
  } catch {
    return null;
  }
}
