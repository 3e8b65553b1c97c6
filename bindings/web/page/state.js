// The one state of the page. Read this file first.
//
// An event changes `state` and calls `draw` (main.js), which draws the whole page from `state` and
// from the engine's results (engine.js). No element of the page holds a fact of its own.

/**
 * The options that choose one reading of a text, such as `{size: "4x4"}` or `{columns: "3-18"}`.
 * @typedef {{cells?: "tiles" | "exponents" | "hex", size?: string, columns?: string}} ReadOptions
 */
/**
 * What the user has entered as a board: either `words`, one for each cell, or a pasted `text`.
 * It is stored exactly as it was typed, even if it is wrong.
 * @typedef {object} Source
 * @property {string[][]} [words]
 * @property {string} [posted] An answer that came with the words, to be checked.
 * @property {string} [text]
 * @property {ReadOptions} [how] Which reading of the text the user chose.
 * @property {number} [index] Which board of the text is shown, counted from 0.
 */
/**
 * Everything that Undo takes back. Only the real game uses the properties after `source`.
 * @typedef {object} Position
 * @property {Source} source
 * @property {number} score
 * @property {number} turns How many moves have been made.
 * @property {number[] | null} newCell The row and the column of the newest tile.
 * @property {boolean} awaitsTile Whether the user has moved and has yet to place the new tile.
 */
/**
 * A board with its own number of moves and its own history. The puzzle has one workspace and the
 * real game has another, so nothing that is done in one changes the other.
 * @typedef {object} Workspace
 * @property {Position} position
 * @property {Position[]} history The earlier positions, the latest last.
 * @property {string} moves The text in the field for the number of moves.
 */
/**
 * Work that the user asked for with a button: a download if it has a `fileName`, else a new board.
 * @typedef {{question: Question, fileName?: string}} Task
 */

const EXAMPLE_PUZZLE = "2,2,4,8/0,4,4,16/2,0,8,32/2,4,0,64";
const EXAMPLE_GAME = "2,0,0,2/4,0,0,0/16,8,2,0/128,64,16,4";
/** The most steps that Undo can take back. The history is saved after every change. */
const MAX_HISTORY = 200;

/** The settings that the address holds under the same names, with their defaults. */
const DEFAULT_SETTINGS = {
  mode: "puzzle",
  dedup: "depth",
  symmetry: "full",
  goal: "score",
  /** Which board of the answer's path is shown. It is empty for the last board. */
  step: "",
  /** The moves that are played in the viewer. */
  path: "",
};

const state = {
  ...DEFAULT_SETTINGS,
  puzzle: newWorkspace(EXAMPLE_PUZZLE, "5"),
  game: newWorkspace(EXAMPLE_GAME, ""),
  /** Whether the user places each new tile, to follow a game that is played elsewhere. */
  placesTiles: false,
  /** Which of the possible new tiles the user's next tap places, as an index. */
  tileChoice: 0,
  language: BROWSER_LANGUAGE,
  /** "light" or "dark", or empty to follow the system. */
  theme: "",
  isEnlarged: false,
  /** Whether a timer is stepping through the answer's path. */
  isPlaying: false,
  /** Whether the link has just been copied. */
  hasCopied: false,
  /** The field that the user is typing in. All keys typed into one field are one step for Undo. */
  typingIn: "",
  /** @type {Task | null} */
  task: null,
};

/** @param {Source} source @returns {Position} */
function newPosition(source) {
  return { source, score: 0, turns: 0, newCell: null, awaitsTile: false };
}

/** @param {string} board A board as the address writes it. @param {string} moves @returns {Workspace} */
function newWorkspace(board, moves) {
  return { position: newPosition({ words: wordsInAddress(board) }), history: [], moves };
}

/** Splits a board such as `2,2/4,0` into the words of its cells. @param {string} board */
function wordsInAddress(board) {
  return board.split("/").map((row) => row.split(",").map((word) => (word === "0" ? "" : word)));
}

const isGame = () => state.mode === "game";
const workspace = () => (isGame() ? state.game : state.puzzle);
const currentTheme = () => state.theme || (DARK_SCHEME.matches ? "dark" : "light");

/** Drops everything that belonged to the previous question. */
function leaveQuestion() {
  Object.assign(state, { task: null, isPlaying: false });
  if (!isGame()) Object.assign(state, { step: "", path: "" });
}

/**
 * Replaces the current position, and remembers the old one for Undo.
 * @param {Position} position
 * @param {string} typingIn The field in which the user typed this change, if it was typed.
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

/** The words that show `board` in the cells. @param {Board} board */
const wordsOf = (board) => board.map((row) => row.map((tile) => (tile ? String(tile) : "")));

/** @param {number} rows @param {number} cols @returns {string[][]} */
const emptyWords = (rows, cols) => Array.from({ length: rows }, () => Array(cols).fill(""));
