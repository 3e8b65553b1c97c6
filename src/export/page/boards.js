// This file draws boards. The current board is made of HTML elements, so that its tiles can slide.
// Every other board is a small picture on a canvas.

/** Whether the board has so many cells that its tiles show only colours, and no numbers. */
const IS_CROWDED = data.keyed.length > 0;
/** How long a tile takes to slide, in milliseconds. */
const SLIDE_MS = 140;
/**
 * A board with more cells than this is not animated. On such a board, a browser needs more time to
 * prepare the animation than the animation lasts.
 */
const MAX_ANIMATED_CELLS = 400;
/** The longer side of a small picture of a board, in CSS pixels. */
const THUMBNAIL_PIXELS = 128;

/** @param {number} cell */
const rowOf = (cell) => Math.floor(cell / data.cols);
/** @param {number} cell */
const colOf = (cell) => cell % data.cols;

/**
 * Returns the numbers from 0 to `length - 1`.
 * @param {number} length
 */
const range = (length) => Array.from({ length }, (_, index) => index);

/**
 * Returns the text of the tile with this rank. An empty cell is written as "0".
 * @param {number} rank
 */
const tileText = (rank) => data.tiles[rank].label || "0";

/**
 * Returns the font size of a tile's number, as a fraction of the cell's side. A longer number gets
 * a smaller font.
 * @param {number} rank
 */
const fontSizeOf = (rank) => [0.5, 0.5, 0.5, 0.42, 0.33][data.tiles[rank].label.length];

/**
 * Writes a board as text for screen readers, such as "2 2 / 4 0".
 * @param {Board} board
 */
function describeBoard(board) {
  const rows = range(data.rows).map((row) => board.slice(row * data.cols, (row + 1) * data.cols));
  return rows.map((ranks) => ranks.map(tileText).join(" ")).join(" / ");
}

/**
 * Paints a board on a new canvas.
 * @param {Board} board
 * @param {number} side The side of one cell, in pixels.
 * @param {boolean} hasNumbers Whether each tile shows its number.
 */
function boardPicture(board, side, hasNumbers) {
  const canvas = element("canvas", "");
  canvas.width = data.cols * side;
  canvas.height = data.rows * side;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(pen, { fillStyle: "#bbada0", textAlign: "center", textBaseline: "middle" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  const gap = hasNumbers ? Math.round(side * 0.03) : 0;
  for (const [cell, rank] of board.entries()) {
    const x = colOf(cell) * side;
    const y = rowOf(cell) * side;
    pen.fillStyle = data.tiles[rank].fill;
    pen.fillRect(x + gap, y + gap, side - 2 * gap, side - 2 * gap);
    if (hasNumbers) {
      pen.fillStyle = data.tiles[rank].ink;
      pen.font = `bold ${side * fontSizeOf(rank) * 1.2}px system-ui, sans-serif`;
      pen.fillText(data.tiles[rank].label, x + side / 2, y + side * 0.53, side * 0.9);
    }
  }
  return canvas;
}

/**
 * Paints a small picture of a visit's board. A board without numbers is painted with one pixel for
 * each cell, and the style sheet scales that picture up.
 * @param {Visit} visit
 */
function thumbnail(visit) {
  if (IS_CROWDED) return boardPicture(boardOf(visit), 1, false);
  const side = Math.ceil((THUMBNAIL_PIXELS * devicePixelRatio) / Math.max(data.rows, data.cols));
  return boardPicture(boardOf(visit), side, true);
}

/**
 * Returns the cells whose tiles end up in the largest tile. These cells are known only for the
 * boards on the optimal path, so the list is empty for any other board.
 * @param {Visit} visit
 */
const markedCells = (visit) => (isOptimal(visit.path) ? data.marks[visit.path.length] : []);

/**
 * Builds the table in the Values dialog. The table shows the number on every tile, and has
 * numbered rows and columns.
 * @param {Visit} visit
 */
function valueTable(visit) {
  const marked = new Set(markedCells(visit));
  const columnHeadings = range(data.cols).map((col) => element("th", "", String(col + 1)));
  const rows = range(data.rows).map((row) => element("tr", "", element("th", "", String(row + 1))));
  for (const [cell, rank] of boardOf(visit).entries()) {
    const { label, fill, ink } = data.tiles[rank];
    const tableCell = element("td", marked.has(cell) ? "marked" : "", label);
    Object.assign(tableCell.style, { background: fill, color: ink });
    rows[rowOf(cell)].append(tableCell);
  }
  return element("table", "", element("tr", "", element("th", ""), ...columnHeadings), ...rows);
}

/**
 * Lists the cells of each row or column along which `move` slides tiles. Each list starts at the
 * wall that the tiles slide toward.
 * @param {Move} move
 */
function linesOf(move) {
  const lines = isVertical(move)
    ? range(data.cols).map((col) => range(data.rows).map((row) => row * data.cols + col))
    : range(data.rows).map((row) => range(data.cols).map((col) => row * data.cols + col));
  return isDownOrRight(move) ? lines.map((cells) => cells.reverse()) : lines;
}

/**
 * Works out where each tile slides, by comparing the boards before and after a move. The result
 * gives, for each cell of `before`, the cell of `after` that receives its tile.
 *
 * For example, moving left turns the row [2, 2, 8] into [4, 8, 0]. The new 4 differs from the first
 * old tile, so the 4 was merged from two old tiles. The new 8 equals the next old tile, so the 8
 * only slid. The result is [0, 0, 1].
 * @param {Board} before
 * @param {Board} after
 * @param {Move} move
 */
function destinations(before, after, move) {
  const destination = range(before.length);
  for (const line of linesOf(move)) {
    const oldTiles = line.filter((cell) => before[cell] > 0);
    const newTiles = line.filter((cell) => after[cell] > 0);
    for (const newCell of newTiles) {
      const isMerged = before[oldTiles[0]] !== after[newCell];
      for (const oldCell of oldTiles.splice(0, isMerged ? 2 : 1)) destination[oldCell] = newCell;
    }
  }
  return destination;
}

/**
 * Makes the element for one tile of the current board.
 * @param {number} rank
 * @param {number} cell
 */
function tileElement(rank, cell) {
  const { label, fill, ink } = data.tiles[rank];
  const tile = element("div", "", IS_CROWDED ? "" : label);
  const position = `--row: ${rowOf(cell)}; --col: ${colOf(cell)}`;
  tile.style.cssText = `${position}; --font: ${fontSizeOf(rank)}; background-color: ${fill}; color: ${ink}`;
  return tile;
}

/** The timer that draws the final board when the tiles have finished sliding. */
let slideTimer = 0;

/**
 * Shows the board of `visit` as the current board. If the user has just made one move from
 * `shownBefore`, the tiles slide into their new cells.
 * @param {Visit} visit
 * @param {Visit} shownBefore
 */
function showBoard(visit, shownBefore) {
  clearTimeout(slideTimer);
  byId("board").setAttribute("aria-label", describeBoard(boardOf(visit)));
  const isOneMoveLater =
    visit.previous !== null && spell(visit.previous.path) === spell(shownBefore.path);
  const mayAnimate =
    data.rows * data.cols <= MAX_ANIMATED_CELLS && !matchMedia("(prefers-reduced-motion)").matches;
  if (isOneMoveLater && mayAnimate) {
    slideTiles(boardOf(shownBefore), boardOf(visit), visit.path[shownBefore.path.length]);
    slideTimer = setTimeout(() => placeTiles(visit), SLIDE_MS);
  } else {
    placeTiles(visit);
  }
}

/**
 * Draws the board of `visit` as the current board, with no animation.
 * @param {Visit} visit
 */
function placeTiles(visit) {
  const tiles = boardOf(visit).map(tileElement);
  for (const cell of markedCells(visit)) tiles[cell].className = "marked";
  byId("board").replaceChildren(...tiles);
}

/**
 * Draws an empty board, and animates each tile of `before` to its cell in `after`.
 * @param {Board} before
 * @param {Board} after
 * @param {Move} move
 */
function slideTiles(before, after, move) {
  const destination = destinations(before, after, move);
  const offsetOf = (/** @type {number} */ cell) => `${colOf(cell) * 100}% ${rowOf(cell) * 100}%`;
  byId("board").replaceChildren(...before.map((_, cell) => tileElement(0, cell)));
  for (const [cell, rank] of before.entries()) {
    if (rank === 0) continue;
    const tile = byId("board").appendChild(tileElement(rank, destination[cell]));
    if (destination[cell] === cell) continue;
    tile.animate(
      { translate: [offsetOf(cell), offsetOf(destination[cell])] },
      { duration: SLIDE_MS, easing: "ease-out" },
    );
  }
}
