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
 * @property {string} posted The answer that was pasted together with the board, or "".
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
  /** @type {{tiles: (number | null)[][], board?: Board, text: string, moves: string[]}} */
  const { tiles, board, text, moves } = value;
  if (board) return { words, tiles, board, text, allowedMoves: moves };

  const row = tiles.findIndex((rowTiles) => rowTiles.includes(null));
  const col = tiles[row].indexOf(null);
  const badCell = { kind: "bad_cell", row: row + 1, col: col + 1, token: words[row][col] };
  return { words, tiles, text: asTyped, problem: badCell };
}

/**
 * @param {Source} source
 * @returns {Partial<Reading>}
 */
function readText({ text = "", how = {}, index = 0 }) {
  const { value, problem } = askNow({ ask: "read_text", text, how });
  // If the text has the shape of a board but some cells are not tiles, the problem includes the
  // text of every cell as `draft`. The cells show that draft, so that the user can correct it.
  if (problem) return { ...(problem.draft ? readDraft(problem.draft) : {}), text, problem };
  /** @type {{board: Board, line: number, posted_answer: number | null}[]} */
  const entries = value;
  const { board, posted_answer } = entries[index] ?? entries[0];
  const lines = entries.map(({ line }) => line);
  return { ...readWords(wordsOf(board)), text, lines, posted: String(posted_answer ?? "") };
}

/**
 * @param {string[][]} draft
 * @returns {Partial<Reading>}
 */
function readDraft(draft) {
  const { words, tiles } = readWords(
    draft.map((row) => row.map((word) => (word === "0" ? "" : word))),
  );
  return words ? { words, tiles } : {};
}

/**
 * Returns whether both the board and the number of moves are valid.
 * @param {Reading} reading
 */
const isAskable = (reading) => reading.board !== null && !reading.moves.problem;
