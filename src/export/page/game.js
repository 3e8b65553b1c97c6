// The rules, as far as the page needs them to show tiles in motion. The browser tests hold them
// against every edge of an exported graph.
/* exported MOVES, slide, images, tileValue, tileLabel */

/** @typedef {"U" | "D" | "L" | "R"} Move */
/** @typedef {{rows: number, cols: number}} Shape */
/** @typedef {number[]} Board Ranks in reading order: 0 for no tile, else the exponent plus one. */

/** @type {Move[]} */
const MOVES = ["U", "D", "L", "R"];

/** @param {number} rank */
function tileValue(rank) {
  return rank === 0 ? 0 : 2 ** (rank - 1);
}

/**
 * A tile in at most four characters.
 * @param {number} rank
 */
function tileLabel(rank) {
  if (tileValue(rank) < 10000) return String(tileValue(rank));
  return "2" + [...String(rank - 1)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("");
}

/**
 * The board after a move, and for each cell of the board before, where its tile went.
 * @param {Shape} shape
 * @param {Board} before
 * @param {Move} move
 * @returns {{board: Board, destinations: Map<number, number>, changed: boolean}}
 */
function slide({ rows, cols }, before, move) {
  const board = before.map(() => 0);
  const destinations = new Map();
  const vertical = move === "U" || move === "D";
  const [lines, length] = vertical ? [cols, rows] : [rows, cols];
  for (let line = 0; line < lines; line++) {
    const cells = Array.from({ length }, (_, i) => (vertical ? i * cols + line : line * cols + i));
    if (move === "D" || move === "R") cells.reverse();
    let landed = -1;
    let mayMerge = false;
    for (const from of cells.filter((cell) => before[cell] > 0)) {
      mayMerge = !(mayMerge && board[cells[landed]] === before[from]);
      if (mayMerge) landed += 1;
      board[cells[landed]] = before[from] + (mayMerge ? 0 : 1);
      destinations.set(from, cells[landed]);
    }
  }
  return { board, destinations, changed: board.some((rank, cell) => rank !== before[cell]) };
}

/**
 * The board's rotations and mirror images that have its shape, the board itself first.
 * @param {Shape} shape
 * @param {Board} board
 * @returns {Board[]}
 */
function images({ rows, cols }, board) {
  return Array.from({ length: rows === cols ? 8 : 4 }, (_, steps) =>
    board.map((_rank, cell) => {
      const [r, c] = [Math.floor(cell / cols), cell % cols];
      const [row, col] = [steps & 2 ? rows - 1 - r : r, steps & 1 ? cols - 1 - c : c];
      return steps & 4 ? board[col * cols + row] : board[row * cols + col];
    }),
  );
}
