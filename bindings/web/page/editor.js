// Getting a board: pasted, typed cell by cell, or made up. Only the engine reads text.

/** The style of each tile, by its value. @type {Record<string, object>} */
const palette = {};

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** Colours `cell` as a tile. @param {HTMLElement} cell @param {number} tile */
function paintTile(cell, tile) {
  Object.assign(cell.style, palette[tile]);
  cell.style.setProperty("--digits", String(Math.max(String(tile).length, 2)));
  return cell;
}

/** @param {HTMLElement} grid @param {Board} board @param {HTMLElement[]} cells */
function fillGrid(grid, board, cells) {
  grid.style.cssText = `--rows: ${board.length}; --cols: ${board[0].length}`;
  grid.replaceChildren(...cells);
}

/** @param {string} id @param {Board} board @param {number[][]} marks The cells to outline. */
function drawBoard(id, board, marks) {
  const marked = new Set(marks.map(String));
  const cell = (/** @type {number} */ tile, /** @type {number[]} */ at) =>
    paintTile(
      element("div", marked.has(String(at)) ? "marked" : "", tile ? String(tile) : ""),
      tile,
    );
  fillGrid(
    byId(id),
    board,
    board.flatMap((tiles, row) => tiles.map((tile, col) => cell(tile, [row, col]))),
  );
  byId(id).ariaLabel = board.map((row) => row.join(" ")).join(" / ");
}

/** Shows `board` in the cells, keeping those that are there so that the focus stays. @param {Board} board */
function showCells(board) {
  const grid = byId("cells");
  const cols = board[0].length;
  field("rows").value = String(board.length);
  field("cols").value = String(cols);
  if (grid.dataset.shape !== `${board.length}x${cols}`) {
    grid.dataset.shape = `${board.length}x${cols}`;
    fillGrid(
      grid,
      board,
      board.flat().map(() => Object.assign(element("input", ""), { inputMode: "numeric" })),
    );
  }
  grid.querySelectorAll("input").forEach((cell, index) => {
    const row = Math.floor(index / cols);
    const tile = board[row][index % cols];
    cell.value = tile ? String(tile) : "";
    cell.ariaLabel = fill(words.cell, { row: row + 1, col: (index % cols) + 1 });
    paintTile(cell, tile);
  });
}

function shapeAsked() {
  const [rows, cols] = ["rows", "cols"].map((id) =>
    Math.min(Math.max(Math.trunc(Number(field(id).value)) || 1, 1), 32),
  );
  return { rows, cols };
}

/** Takes the cells as they were typed, in the shape that is asked for. */
function takeCells() {
  const { rows, cols } = shapeAsked();
  const oldCols = Number(byId("cells").dataset.shape?.split("x")[1]);
  const typed = [...byId("cells").querySelectorAll("input")].map((cell) =>
    cell.value.replace(/[\s,/]/g, ""),
  );
  const cell = (/** @type {number} */ row, /** @type {number} */ col) =>
    (col < oldCols && typed[row * oldCols + col]) || "0";
  setBoard(
    Array.from({ length: rows }, (_, row) =>
      Array.from({ length: cols }, (_, col) => cell(row, col)),
    ),
  );
}

/** @param {(number | string)[][]} board */
function setBoard(board) {
  Object.assign(question, { board: spellBoard(board), posted: "", path: "" });
  showText();
  beginGame();
  return refresh();
}

function showText() {
  field("text").value = boardText();
  byId("choice").hidden = true;
}

/** Reads what was pasted. `how` settles a text that has two readings.
 * @param {{cells?: string, size?: number[]}} how */
function takeText(how = {}) {
  engine.supersede();
  return attempt(async () => {
    /** @type {{board: Board, line: number, posted_answer: number | null}[]} */
    const entries = await engine.ask({
      ask: "read",
      text: field("text").value,
      cells: "tiles",
      ...how,
    });
    const take = (/** @type {number} */ index) => {
      const { board, posted_answer } = entries[index];
      Object.assign(question, {
        board: spellBoard(board),
        posted: String(posted_answer ?? ""),
        path: "",
      });
      beginGame();
      return refresh();
    };
    const choice = /** @type {HTMLSelectElement} */ (byId("choice"));
    const name = (/** @type {{line: number}} */ { line }, /** @type {number} */ index) =>
      new Option(fill(words.boardOf, { number: index + 1, count: entries.length, line }));
    choice.replaceChildren(...entries.map(name));
    choice.hidden = entries.length === 1;
    choice.onchange = () => take(choice.selectedIndex);
    await take(0);
  }, how);
}

/** A button for each way in which the refused text could be read. @param {Refusal} refusal @param {object} how */
function readingButtons({ option, values = [] }, how) {
  const { rows, cols } = shapeAsked();
  const choices = values.length === 0 && option === "size" ? [`${rows}x${cols}`] : values;
  return choices.map((value) => {
    const button = element("button", "", fill(words.readAs, { value }));
    button.onclick = () =>
      takeText({
        ...how,
        [String(option)]: option === "size" ? value.split("x").map(Number) : value,
      });
    return button;
  });
}

/** @param {boolean} isDemanding Whether the answer should need every move. */
function makeBoard(isDemanding) {
  engine.supersede();
  return attempt(async () => {
    const needs = isDemanding ? (movesAsked() ?? 20) : null;
    await setBoard(
      await engine.askOrSettle({ ask: "random", ...shapeAsked(), seed: randomSeed(), needs }),
    );
  });
}
