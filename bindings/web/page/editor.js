// This file draws the board editor and handles its events. The editor consists of the cells, the
// menus for the size, the text box for pasting, and the buttons around them.

/** The largest number of rows or columns that the size menus offer. */
const MAX_SIDE = 32;
/**
 * A board with more rows or columns than this gets an Enlarge button, because its cells are too
 * small to tap.
 */
const MAX_COMFORTABLE_SIDE = 6;
/** If a pasted text holds several boards, a menu lists them, up to this number of boards. */
const MAX_BOARDS_LISTED = 500;
/**
 * The button "Needs every move" makes a board whose optimal path uses all the allowed moves. If the
 * number of moves is "all", the button asks for a path of this many moves.
 */
const MOVES_NEEDED_FOR_ALL = 20;
/**
 * Matches a pasted text that is a single number. Such a paste changes one cell, and not the whole
 * board.
 */
const ONE_NUMBER = /^\s*[1-9]?\d{1,7}\s*$/;

const cellInputs = () => [...byId("cells").querySelectorAll("input")];

/**
 * Returns the text in each cell. If a pasted text could not be split into cells, the editor shows
 * an empty 4×4 board.
 */
const shownWords = (reading = readState()) => reading.words ?? emptyWords(4, 4);

/** @param {Reading} reading */
function drawEditor(reading) {
  const { position, history, moves } = workspace();
  const [rows, cols] = [shownWords(reading).length, shownWords(reading)[0].length];
  drawCells(reading);
  setValue(field("rows"), String(rows));
  setValue(field("cols"), String(cols));
  setValue(field("text"), reading.text);
  setValue(field(isGame() ? "lookahead" : "k"), moves);
  drawProblem(isGame() ? "lookahead-problem" : "moves-problem", reading.moves.problem);

  // An error in a pasted text is shown below the text box, and an error in a cell is shown below
  // the cells. An empty text box gets no error, because the user is probably about to type.
  const isFromText = !position.source.words || !reading.words;
  drawProblem(
    "text-problem",
    isFromText && reading.text.trim() ? reading.problem : null,
    readingButtons,
  );
  drawProblem("cells-problem", isFromText ? null : reading.problem);

  const lines = reading.lines.slice(0, MAX_BOARDS_LISTED);
  byId("choice").hidden = lines.length < 2;
  setChildren("choice", reading.lines, () =>
    lines.map((line, index) => {
      const facts = { number: index + 1, count: reading.lines.length, line };
      return new Option(fill(words().boardOf, facts), String(index));
    }),
  );
  setValue(field("choice"), String(position.source.index ?? 0));

  const isLarge = Math.max(rows, cols) > MAX_COMFORTABLE_SIDE;
  document.body.classList.toggle("enlarged", isLarge && state.isEnlarged);
  byId("enlarge").hidden = !isLarge;
  setText("enlarge", state.isEnlarged ? words().shrink : words().enlarge);
  setEnabled(byId("undo"), history.length > 0);
  setEnabled(byId("demanding"), !reading.moves.problem);
  drawProblem("task-problem", state.task?.fileName ? null : taskResult()?.problem);
}

/** @param {Reading} reading */
function drawCells(reading) {
  const cellWords = shownWords(reading);
  const cols = cellWords[0].length;
  const { newCell, awaitsTile } = workspace().position;
  setShape(byId("board-frame"), cellWords);
  setChildren("cells", [cellWords.length, cols], () =>
    cellWords.flatMap((rowWords, row) => rowWords.map((_, col) => newCellInput(row, col))),
  );
  cellInputs().forEach((input, index) => {
    const [row, col] = [Math.floor(index / cols), index % cols];
    const tile = reading.words ? reading.tiles[row][col] : 0;
    setValue(input, cellWords[row][col]);
    paintCell(input, tile, cellWords[row][col]);
    // The cells are disabled while a pasted text cannot be split into cells. Otherwise one
    // keystroke in a cell would replace that text before the user could correct it.
    input.disabled = !reading.words;
    input.ariaInvalid = String(tile === null);
    input.classList.toggle("marked", String(newCell) === String([row, col]));
    input.placeholder = awaitsTile && tile === 0 ? "+" : "";
  });
}

/**
 * @param {number} row
 * @param {number} col
 */
function newCellInput(row, col) {
  const input = element("input", "");
  Object.assign(input, { inputMode: "numeric", autocomplete: "off", enterKeyHint: "next" });
  input.ariaLabel = fill(words().cell, { row: row + 1, col: col + 1 });
  input.onfocus = input.onclick = () => input.select();
  input.oninput = redrawing(() => editCell(row, col, input.value));
  input.onkeydown = (event) => moveAmongCells(event, row, col);
  return input;
}

/**
 * Puts `word` into one cell. In the real game the score is kept, because editing a cell corrects
 * the current game and does not start a new game.
 * @param {number} row
 * @param {number} col
 * @param {string} word
 */
function editCell(row, col, word) {
  const reading = readState();
  const { position } = workspace();
  const name = `cell ${row},${col}`;
  const cellWords = structuredClone(shownWords(reading));
  cellWords[row][col] = word;
  // An answer that was pasted with the board is valid only for that board, so an edit drops the
  // answer. The exception is an edit that corrects an invalid cell. A correction can take several
  // keystrokes, so further typing in the same cell does not drop the answer either.
  const keepsPosted = state.typingIn === name || reading.tiles[row][col] === null;
  const source = { words: cellWords, posted: keepsPosted ? reading.posted : "" };
  const isNewTile = position.awaitsTile && reading.tiles[row][col] === 0;
  const placed = isNewTile ? { awaitsTile: false, newCell: [row, col] } : {};
  setPosition({ ...position, ...placed, source }, name);
}

/**
 * Moves the focus from one cell to another. Enter, space and comma go to the next cell. The arrow
 * keys go to a neighbouring cell, except in the real game, where they make moves.
 * @param {KeyboardEvent} event
 * @param {number} row
 * @param {number} col
 */
function moveAmongCells(event, row, col) {
  const cols = shownWords()[0].length;
  const arrow = isGame() || event.shiftKey ? -1 : ARROW_KEYS.indexOf(event.key);
  const goesToNext = ["Enter", " ", ","].includes(event.key);
  if ((arrow < 0 && !goesToNext) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const offset = goesToNext ? 1 : [-cols, cols, -1, 1][arrow];
  cellInputs()[row * cols + col + offset]?.focus();
}

/** Changes the size of the board, and keeps the cells that still fit. */
function resize() {
  const before = shownWords();
  const cellWords = emptyWords(Number(field("rows").value), Number(field("cols").value)).map(
    (rowWords, row) => rowWords.map((_, col) => before[row]?.[col] ?? ""),
  );
  setPosition(newPosition({ words: cellWords }));
}

/** Shows the board that the user has chosen among those of the pasted text. */
function chooseBoard() {
  const index = Number(field("choice").value);
  setPosition(newPosition({ ...workspace().position.source, index }));
}

/**
 * Makes a button for each way in which a refused text can be read, such as "Read as 3×2".
 * @param {Problem} problem
 */
function readingButtons(problem) {
  /** @type {ReadOptions[]} */
  const choices = problem.readings ?? [];
  return choices.map((choice) =>
    newButton(describeReading(choice), () => {
      const how = { ...workspace().position.source.how, ...choice };
      setPosition(newPosition({ text: readState().text, how }));
    }),
  );
}

/** @param {ReadOptions} choice */
function describeReading({ cells, size, columns }) {
  const parts = [];
  if (cells) parts.push(words().readCellsAs[cells]);
  if (size) parts.push(fill(words().readAsSize, { size: size.replace("x", "×") }));
  if (columns) parts.push(fill(words().readAsColumns, { columns }));
  return parts.join(" · ");
}

/**
 * Replaces the whole board with the pasted text, even if the caret is in one cell. The browser
 * pastes as usual in three cases: the text is blank or a single number, the caret is in an
 * unrelated field, or the user pastes one line while typing in the text box.
 * @param {ClipboardEvent} event
 */
function onPaste(event) {
  // A text box converts every line break to "\n". The pasted text is converted in the same way, so
  // that the text in `state` equals the text in the box.
  const text = (event.clipboardData?.getData("text/plain") ?? "").replace(/\r\n?/g, "\n");
  const target = /** @type {HTMLElement} */ (event.target);
  const isInTextBox = target === byId("text");
  const isInOtherField = target instanceof HTMLInputElement && !byId("cells").contains(target);
  const isWriting = isInTextBox && state.typingIn === "text" && !text.trim().includes("\n");
  if (!text.trim() || ONE_NUMBER.test(text) || isInOtherField || isWriting) return;
  event.preventDefault();
  setPosition(newPosition({ text }));
  draw();
  if (!byId("text-problem").hidden) byId("text-problem").scrollIntoView({ block: "nearest" });
}

/** @param {boolean} needsEveryMove Whether the optimal path should use all the allowed moves. */
function askForRandomBoard(needsEveryMove) {
  const reading = readState();
  const [rows, cols] = [shownWords(reading).length, shownWords(reading)[0].length];
  const needs = needsEveryMove ? (reading.moves.value ?? MOVES_NEEDED_FOR_ALL) : null;
  state.task = { question: { ask: "random", rows, cols, seed: randomSeed(), needs } };
}

function wireEditor() {
  for (const id of ["rows", "cols"]) {
    for (let side = 1; side <= MAX_SIDE; side++) byId(id).append(new Option(String(side)));
    byId(id).onchange = redrawing(resize);
  }
  for (const id of ["k", "lookahead"]) {
    byId(id).oninput = redrawing(() => {
      workspace().moves = field(id).value;
      leaveQuestion();
    });
  }
  byId("text").oninput = redrawing(() =>
    setPosition(newPosition({ text: field("text").value }), "text"),
  );
  byId("choice").onchange = redrawing(chooseBoard);
  addEventListener("focusout", () => (state.typingIn = ""));
  addEventListener("paste", onPaste);

  onPress(byId("undo"), undo);
  onPress(byId("clear"), () => {
    const cleared = shownWords().map((rowWords) => rowWords.map(() => ""));
    setPosition(newPosition({ words: cleared }));
  });
  onPress(byId("random"), () => askForRandomBoard(false));
  onPress(byId("demanding"), () => askForRandomBoard(true));
  onPress(byId("enlarge"), () => (state.isEnlarged = !state.isEnlarged));
}
