// This folder holds the playground's page. Read this file first: it defines `state`, the one object
// that holds everything that the user has entered or chosen.
//
// Every event changes `state` and then calls `draw` in main.js. `draw` draws the whole page from
// `state` and from the engine's results. The HTML elements never hold a second copy of the board,
// so the cells, the text box, the address and the answer cannot disagree.
//
// The *engine* is the Rust library, compiled to WebAssembly (see ../src/lib.rs). The page sends the
// engine a *question* and gets back either a value or a *problem*, which says what went wrong.

/**
 * The options that tell the engine how to read an ambiguous text, such as `{size: "4x4"}` or
 * `{columns: "3-18"}`.
 * @typedef {{cells?: "tiles" | "exponents" | "hex", size?: string, columns?: string}} ReadOptions
 */
/**
 * What the user has entered as a board: either `words`, one for each cell, or a pasted `text`. The
 * entry is stored exactly as it was typed, even if it is not a valid board.
 * @typedef {object} Source
 * @property {string[][]} [words]
 * @property {string} [posted] The answers that someone gave for this board, with commas between
 *   them. The page checks those answers.
 * @property {string} [text]
 * @property {ReadOptions} [how] How the user chose to read the text, if the text is ambiguous.
 * @property {number} [index] Which board of the text is shown, counted from 0.
 */
/**
 * One step in the history that the Undo button goes through. The puzzle uses only `source`, and the
 * real game uses all the properties.
 * @typedef {object} Position
 * @property {Source} source
 * @property {number} score
 * @property {number} turns How many moves have been made.
 * @property {number[] | null} newCell The row and the column of the newest tile.
 * @property {boolean} awaitsTile Whether the user has moved and has yet to place the new tile.
 */
/**
 * A board with its own number of moves and its own history. The Puzzle and Search tabs share one
 * workspace and the real game has another, so nothing that is done in one changes the other.
 * @typedef {object} Workspace
 * @property {Position} position
 * @property {Position[]} history The earlier positions, the latest last.
 * @property {string} moves The text in the field for the number of moves.
 */
/**
 * A question that the user started with a button. A task with a `fileName` makes a download. A task
 * without a `fileName` makes a random board.
 * @typedef {{question: Question, fileName?: string}} Task
 */

const EXAMPLE_PUZZLE = "2,2,4,8/0,4,4,16/2,0,8,32/2,4,0,64";
const EXAMPLE_GAME = "2,0,0,2/4,0,0,0/16,8,2,0/128,64,16,4";
/**
 * The most steps that Undo can take back. The history is limited because the page copies all of it
 * to the browser's storage after every change.
 */
const MAX_HISTORY = 200;

/** The default value of each setting that a link can carry, as in `index.html#dedup=none`. */
const DEFAULT_SETTINGS = {
  mode: "puzzle",
  dedup: "depth",
  symmetry: "full",
  goal: "score",
  /**
   * The index of the board on the answer's path that is shown. An empty text means the last board.
   */
  step: "",
  /** The moves that the user has played in the graph viewer, such as "LU". */
  path: "",
  /** The techniques that are switched off in the Search tab, separated by commas. */
  without: "",
  /** The number of the call that the Search tab shows. An empty text means the last call. */
  call: "",
};

const state = {
  ...DEFAULT_SETTINGS,
  puzzle: newWorkspace(EXAMPLE_PUZZLE, "5"),
  game: newWorkspace(EXAMPLE_GAME, ""),
  /** Whether the user places each new tile, to follow a game that is played elsewhere. */
  placesTiles: false,
  /**
   * The tile that the user's next tap places in the real game: index 0 is a 2, and index 1 is a 4.
   */
  tileChoice: 0,
  language: BROWSER_LANGUAGE,
  /**
   * The theme is "light" or "dark". An empty text means that the page follows the system's theme.
   */
  theme: "",
  isEnlarged: false,
  /** Whether a timer is stepping through the answer's path, or through the calls of the search. */
  isPlaying: false,
  /** Whether the user has just pressed Copy link. The button then says "Copied" for a moment. */
  hasCopied: false,
  /**
   * The name of the field that the user is typing in, or "". Undo takes back everything that was
   * typed into one field as a single step.
   */
  typingIn: "",
  /** @type {Task | null} */
  task: null,
};

/**
 * @param {Source} source
 * @returns {Position}
 */
function newPosition(source) {
  return { source, score: 0, turns: 0, newCell: null, awaitsTile: false };
}

/**
 * @param {string} board A board in the form that the address uses, such as `2,2/4,0`.
 * @param {string} moves
 * @returns {Workspace}
 */
function newWorkspace(board, moves) {
  return { position: newPosition({ words: wordsInAddress(board) }), history: [], moves };
}

/**
 * Splits a board such as `2,2/4,0` into the words of its cells.
 * @param {string} board
 */
function wordsInAddress(board) {
  return withoutZeros(board.split("/").map((row) => row.split(",")));
}

/**
 * Replaces each "0" by an empty text, which is how the editor shows an empty cell.
 * @param {string[][]} words
 */
function withoutZeros(words) {
  return words.map((row) => row.map((word) => (word === "0" ? "" : word)));
}

const isGame = () => state.mode === "game";
const workspace = () => (isGame() ? state.game : state.puzzle);
const currentTheme = () => state.theme || (DARK_SCHEME.matches ? "dark" : "light");

/**
 * Cancels any download and playback, and forgets which step of the old answer was shown. The page
 * calls this function whenever the board or the number of moves changes.
 */
function leaveQuestion() {
  Object.assign(state, { task: null, isPlaying: false });
  if (!isGame()) Object.assign(state, { step: "", path: "", call: "" });
}

/**
 * Replaces the current position, and remembers the old one for Undo.
 * @param {Position} position
 * @param {string} typingIn The name of the field in which the user typed this change, or "" if the
 *   change was not typed.
 */
function setPosition(position, typingIn = "") {
  const current = workspace();
  const continuesTyping = typingIn !== "" && typingIn === state.typingIn;
  if (!continuesTyping)
    current.history = [...current.history, current.position].slice(-MAX_HISTORY);
  current.position = position;
  state.typingIn = typingIn;
  leaveQuestion();
}

function undo() {
  const previous = workspace().history.pop();
  if (!previous) return;
  workspace().position = previous;
  state.typingIn = "";
  leaveQuestion();
}

/**
 * Returns the text of each cell of `board`. An empty cell has an empty text.
 * @param {Board} board
 */
const wordsOf = (board) => board.map((row) => row.map((tile) => (tile ? String(tile) : "")));

/**
 * @param {number} rows
 * @param {number} cols
 * @returns {string[][]}
 */
const emptyWords = (rows, cols) => Array.from({ length: rows }, () => Array(cols).fill(""));
