// This file turns what the user has typed or pasted into a board. The Rust engine parses the text
// synchronously, so the cells, the text box and the address always show the same board.

/**
 * The board and the number of moves that the user has entered, or what is wrong with them.
 * @typedef {object} Reading
 * @property {string[][] | null} words The text in each cell. The value is null if a pasted text
 *   could not be split into cells.
 * @property {(number | null)[][]} tiles The tile in each cell, or null where a word is not a tile.
 * @property {Board | null} board The board, or null if the entry is not a valid board.
 * @property {string} text What the text box shows.
 * @property {string[]} allowedMoves The letters of the moves that change the board.
 * @property {string} posted The answers that were pasted together with the board, with commas
 *   between them, or "".
 * @property {number[]} lines For a pasted text, the line on which each of its boards starts.
 * @property {Problem | null} problem What is wrong with the board.
 * @property {Result} moves The parsed number of moves. `moves.value` is null if the user typed
 *   "all".
 */

/** @returns {Reading} */
function readState() {
  const { position, moves } = workspace();
  const { source } = position;
  const isAutomatic = isGame() && moves.trim() === "";
  return {
    words: null,
    tiles: [],
    board: null,
    text: "",
    allowedMoves: [],
    posted: source.posted ?? "",
    lines: [],
    problem: null,
    moves: isAutomatic ? {} : askNow({ ask: "read_moves", text: moves }),
    ...(source.words ? readWords(source.words) : readText(source)),
  };
}

/**
 * @param {string[][]} words
 * @returns {Partial<Reading>}
 */
function readWords(words) {
  const asTyped = words.map((row) => row.map((word) => word || "0").join(" ")).join("\n");
  const { value, problem } = askNow({ ask: "read_cells", words });
  if (problem) return { text: asTyped, problem };
  if (value.problem) return { words, tiles: value.tiles, text: asTyped, problem: value.problem };
  /** @type {{tiles: number[][], board: Board, text: string, moves: string[]}} */
  const { tiles, board, text, moves } = value;
  return { words, tiles, board, text, allowedMoves: moves };
}

/**
 * @param {Source} source
 * @returns {Partial<Reading>}
 */
function readText({ text = "", how = {}, index = 0 }) {
  const { value, problem } = askNow({ ask: "read_text", text, how });
  if (problem) return { ...cellsOfRefusedText(problem), text, problem };
  /** @type {{board: Board, line: number, posted: number[]}[]} */
  const entries = value;
  const { board, posted } = entries[index] ?? entries[0];
  const lines = entries.map(({ line }) => line);
  return { ...readWords(wordsOf(board)), text, lines, posted: posted.join(",") };
}

/**
 * If a pasted board is complete but has a bad cell, the engine's problem includes the text of every
 * cell. This function returns those cells, so that the user can correct the bad one in the editor.
 * @param {Problem} problem
 * @returns {Partial<Reading>}
 */
function cellsOfRefusedText({ kind, board_words }) {
  // Only the kind "bad_cell" is handled. The editor's cells hold tile values, so the editor cannot
  // show the board of a "bad_exponent" or a "bad_hex_digit".
  if (kind !== "bad_cell" || !board_words) return {};
  const { words, tiles } = readWords(withoutZeros(board_words));
  return words ? { words, tiles } : {};
}

/**
 * Returns whether both the board and the number of moves are valid.
 * @param {Reading} reading
 */
const isAskable = (reading) => reading.board !== null && !reading.moves.problem;
