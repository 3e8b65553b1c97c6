// Wiring the page: every change ends in `refresh`, which answers the question anew.

const TYPING_MS = 350;
/** The fields that hold a part of the question, by their ids. */
const FIELDS = /** @type {const} */ (["k", "dedup", "symmetry", "goal"]);

const engine = new Engine(showProgress);
let language = BROWSER_LANGUAGE;
let words = ENGLISH;
let theme = DARK_SCHEME.matches ? "dark" : "light";
let typing = 0;

/** @param {Progress | null} progress */
function showProgress(progress) {
  byId("working").hidden = !progress;
  if (!progress) return;
  const { stage, place, done } = progress;
  const message =
    stage === "trying" ? words.trying : stage === "writing" ? words.writing : words.exploring;
  byId("progress").textContent = fill(message, { place: place ?? 0, done: grouped(done) });
}

/** @param {string | undefined} stopped */
const whyStopped = (stopped) =>
  stopped === "cancelled" || stopped === "time" ? words.cancelled : words.outOfMemory;

/** Does `work`, and shows why if it is refused. @param {() => Promise<void>} work
 * @param {object} how How the pasted text was being read. */
async function attempt(work, how = {}) {
  byId("error").hidden = true;
  try {
    await work();
  } catch (error) {
    if (error === SUPERSEDED) return;
    const refusal = /** @type {Refusal} */ (error);
    const { message, line, excerpt, stopped } = refusal;
    const place = line ? `${fill(words.line, { line })}: ` : "";
    /** @type {HTMLElement[]} */
    const parts = [element("p", "", stopped ? whyStopped(stopped) : place + message)];
    if (excerpt) parts.push(element("pre", "", excerpt));
    byId("error").replaceChildren(...parts, ...readingButtons(refusal, how));
    byId("error").hidden = false;
    if (line) [clearPuzzle, clearGame].forEach((clear) => clear());
  }
}

function refresh() {
  const isGame = question.mode === "game";
  engine.supersede();
  writeAddress();
  clearPuzzle();
  clearGame();
  for (const id of FIELDS) field(id).value = question[id];
  document.body.dataset.mode = isGame ? "game" : "puzzle";
  byId("to-puzzle").ariaPressed = String(!isGame);
  byId("to-game").ariaPressed = String(isGame);
  return attempt(async () => {
    if (!palette[0]) Object.assign(palette, await engine.ask({ ask: "palette" }));
    const board = await readBoard();
    question.board = spellBoard(board);
    showCells(board);
    await (isGame ? showGame(board) : showPuzzle(board));
  });
}

function showLook() {
  words = language === "ko" ? KOREAN : ENGLISH;
  document.documentElement.lang = language;
  document.documentElement.dataset.theme = theme;
  translate(words);
  byId("theme").textContent = theme === "dark" ? words.light : words.dark;
  tellViewer();
}

function followAddress() {
  readAddress();
  showText();
  beginGame();
  void refresh();
}

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    byId("copy").textContent = words.copied;
    setTimeout(() => (byId("copy").textContent = words.copy), 2000);
  } catch {
    prompt(words.copy, location.href);
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isTyping = /** @type {Element} */ (event.target).matches("input, textarea, select");
  const move = ARROW_KEYS.indexOf(event.key);
  if (
    question.mode !== "game" ||
    isTyping ||
    move < 0 ||
    event.altKey ||
    event.ctrlKey ||
    event.metaKey
  )
    return;
  event.preventDefault();
  makeMove(LETTERS[move]);
}

/** @param {string} mode */
function setMode(mode) {
  question.mode = mode;
  void refresh();
}

/** What each button does. @type {Record<string, () => unknown>} */
const ACTIONS = {
  "to-puzzle": () => setMode("puzzle"),
  "to-game": () => setMode("game"),
  language() {
    language = language === "ko" ? "en" : "ko";
    showLook();
    return refresh();
  },
  theme() {
    theme = theme === "dark" ? "light" : "dark";
    showLook();
  },
  copy: copyLink,
  stop: () => engine.stop(),
  random: () => makeBoard(false),
  demanding: () => makeBoard(true),
  svg: () => download("svg"),
  dot: () => download("dot"),
  json: () => download("json"),
  undo,
  "best-move": () => makeMove(bestMove),
  "new-2x3": () => newGame(2, 3),
  "new-2x4": () => newGame(2, 4),
  "new-4x4": () => newGame(4, 4),
};

for (const [id, act] of Object.entries(ACTIONS)) byId(id).onclick = act;
for (const id of FIELDS) {
  byId(id).onchange = () => {
    Object.assign(question, { [id]: field(id).value.trim(), path: "" });
    void refresh();
  };
}
for (const id of ["cells", "rows", "cols"]) byId(id).onchange = takeCells;
byId("text").oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(takeText, TYPING_MS);
};
LETTERS.forEach((letter, move) => {
  byId("options").appendChild(element("button", "", ARROWS[move])).onclick = () => makeMove(letter);
});
watchGestures(byId("game-board"), {
  tap: () => byId("game-board").focus(),
  swipe: (move) => makeMove(LETTERS[move]),
});
addEventListener("keydown", onKey);
addEventListener("message", hearViewer);
addEventListener("hashchange", followAddress);
showLook();
followAddress();
