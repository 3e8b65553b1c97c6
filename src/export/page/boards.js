// Drawing boards: the current one as tiles that slide, the others as pictures.

/** Whether boards have too many cells for numbers, unless they are enlarged. */
const IS_CROWDED = data.keyed.length > 0;
const SLIDE_MS = 140;
/** Browsers take longer to set up more moving tiles than the slide lasts. */
const MOST_SLIDING_CELLS = 400;

/** The size of a tile's digits, in cells. @param {number} rank */
const fontOf = (rank) => [0.5, 0.5, 0.5, 0.42, 0.33][data.tiles[rank].label.length];

/** @param {Board} board */
function describeBoard(board) {
  const row = (/** @type {number} */ index) =>
    board.slice(index * data.cols, (index + 1) * data.cols);
  return Array.from({ length: data.rows }, (_, index) =>
    row(index)
      .map((rank) => data.tiles[rank].label || "0")
      .join(" "),
  ).join(" / ");
}

/** @param {Board} board @param {number} cell In pixels. @param {boolean} numbered */
function boardPicture(board, cell, numbered) {
  const canvas = element("canvas", "");
  [canvas.width, canvas.height] = [data.cols * cell, data.rows * cell];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(pen, { fillStyle: "#bbada0", textAlign: "center", textBaseline: "middle" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  const gap = numbered ? Math.round(cell * 0.03) : 0;
  board.forEach((rank, index) => {
    const [x, y] = [(index % data.cols) * cell, Math.floor(index / data.cols) * cell];
    pen.fillStyle = data.tiles[rank].fill;
    pen.fillRect(x + gap, y + gap, cell - 2 * gap, cell - 2 * gap);
    if (!numbered) return;
    pen.fillStyle = data.tiles[rank].ink;
    pen.font = `bold ${cell * fontOf(rank) * 1.2}px system-ui, sans-serif`;
    pen.fillText(data.tiles[rank].label, x + cell / 2, y + cell * 0.53, cell * 0.9);
  });
  return canvas;
}

/** A small picture. A crowded board gets a pixel a cell, which the style enlarges. @param {Place} place */
function thumbnail(place) {
  const cell = IS_CROWDED
    ? 1
    : Math.ceil((128 * devicePixelRatio) / Math.max(data.rows, data.cols));
  return boardPicture(boardOf(place), cell, !IS_CROWDED);
}

/** The cells that go into the winning tile. @param {Place} place */
const marksOf = (place) => (isOptimal(place.path) ? data.marks[place.path.length] : []);

/** Every value, with its row and column, and the marked tiles outlined. @param {Place} place */
function valueTable(place) {
  const board = boardOf(place);
  const marks = new Set(marksOf(place));
  const numbers = (/** @type {number} */ length) => Array.from({ length }, (_, index) => index);
  const heading = (/** @type {number} */ index) => element("th", "", String(index + 1));
  const value = (/** @type {number} */ cell) => {
    const { label, fill, ink } = data.tiles[board[cell]];
    const made = element("td", marks.has(cell) ? "marked" : "", label);
    Object.assign(made.style, { background: fill, color: ink });
    return made;
  };
  const rows = numbers(data.rows).map((row) =>
    element(
      "tr",
      "",
      heading(row),
      ...numbers(data.cols).map((col) => value(row * data.cols + col)),
    ),
  );
  return element(
    "table",
    "",
    element("tr", "", element("th", ""), ...numbers(data.cols).map(heading)),
    ...rows,
  );
}

/**
 * For each cell of `before`, where its tile is in `after`. A tile of `after` is the next one or
 * two from the wall, whichever it is worth.
 * @param {Board} before @param {Board} after @param {Move} move
 */
function destinations(before, after, move) {
  const isVertical = move < 2;
  const isTowardEnd = move % 2 === 1;
  const [lines, length] = isVertical ? [data.cols, data.rows] : [data.rows, data.cols];
  const to = before.map((_, cell) => cell);
  for (let line = 0; line < lines; line++) {
    const cells = Array.from({ length }, (_, step) =>
      isVertical ? step * data.cols + line : line * data.cols + step,
    );
    if (isTowardEnd) cells.reverse();
    const tiles = cells.filter((cell) => before[cell] > 0);
    for (const cell of cells.filter((cell) => after[cell] > 0)) {
      for (const from of tiles.splice(0, before[tiles[0]] === after[cell] ? 1 : 2)) to[from] = cell;
    }
  }
  return to;
}

/** @param {number} rank @param {number} cell */
function tileElement(rank, cell) {
  const { label, fill, ink } = data.tiles[rank];
  const tile = element("div", "", IS_CROWDED ? "" : label);
  const place = `--row: ${Math.floor(cell / data.cols)}; --col: ${cell % data.cols}`;
  tile.style.cssText = `${place}; --font: ${fontOf(rank)}; background-color: ${fill}; color: ${ink}`;
  return tile;
}

/** The wait for a slide to end. */
let sliding = 0;

/** Shows the board of `place`, sliding there if `from` is the place before it.
 * @param {Place} place @param {Place} from */
function showBoard(place, from) {
  const view = byId("board");
  const board = boardOf(place);
  const settle = () => {
    const tiles = board.map(tileElement);
    for (const cell of marksOf(place)) tiles[cell].className = "marked";
    view.replaceChildren(...tiles);
  };
  clearTimeout(sliding);
  view.setAttribute("aria-label", describeBoard(board));
  const isOneMove = place.previous !== null && spell(place.previous.path) === spell(from.path);
  const isStill =
    board.length > MOST_SLIDING_CELLS || matchMedia("(prefers-reduced-motion)").matches;
  if (!isOneMove || isStill) return settle();

  const before = boardOf(from);
  const to = destinations(before, board, place.path[from.path.length]);
  const percent = (/** @type {number} */ cell) =>
    `${(cell % data.cols) * 100}% ${Math.floor(cell / data.cols) * 100}%`;
  view.replaceChildren(...before.map((_, cell) => tileElement(0, cell)));
  before.forEach((rank, cell) => {
    if (rank === 0) return;
    const tile = view.appendChild(tileElement(rank, to[cell]));
    if (to[cell] !== cell)
      tile.animate(
        { translate: [percent(cell), percent(to[cell])] },
        { duration: SLIDE_MS, easing: "ease-out" },
      );
  });
  sliding = setTimeout(settle, SLIDE_MS);
}
