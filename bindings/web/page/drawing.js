// These helpers draw parts of the page. Each helper changes an element only if the element differs
// from what it should show. Redrawing the page therefore never moves the caret or the focus.

const LETTERS = ["U", "D", "L", "R"];

/**
 * Maps an element to the data from which `setChildren` last built its children, as JSON.
 * @type {WeakMap<HTMLElement, string>}
 */
const builtFrom = new WeakMap();

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * Writes a number with commas between its thousands.
 * @param {number} count
 */
const grouped = (count) => count.toLocaleString("en-US");

/**
 * Returns the colours of each tile, and the tiles that can appear after a move in the real game.
 * @returns {{palette: Record<string, object>, new_tiles: number[]}}
 */
const constants = () => askNow({ ask: "constants" }).value;

/**
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * @param {HTMLInputElement} input
 * @param {string} value
 */
function setValue(input, value) {
  if (input.value !== value) input.value = value;
}

/**
 * Enables or disables a button. The function sets `aria-disabled` and not `disabled`, because a
 * `disabled` button would lose the keyboard focus.
 * @param {HTMLElement} button
 * @param {boolean} isEnabled
 */
function setEnabled(button, isEnabled) {
  button.ariaDisabled = String(!isEnabled);
}

/**
 * Replaces the children of an element, but only if `facts` or the language has changed.
 * @param {string} id
 * @param {unknown} facts Everything that `build` depends on.
 * @param {() => (Node | string)[]} build
 */
function setChildren(id, facts, build) {
  const key = JSON.stringify([state.language, facts]);
  if (builtFrom.get(byId(id)) === key) return;
  builtFrom.set(byId(id), key);
  byId(id).replaceChildren(...build());
}

/**
 * Returns an event listener that calls `change` and then redraws the page.
 * @template {unknown[]} Arguments
 * @param {(...args: Arguments) => void} change
 */
function redrawing(change) {
  return (/** @type {Arguments} */ ...args) => {
    change(...args);
    draw();
  };
}

/**
 * Makes a press of `button` call `change` and redraw the page, unless the button is disabled.
 * @template {HTMLElement} Button
 * @param {Button} button
 * @param {() => void} change
 */
function onPress(button, change) {
  button.onclick = redrawing(() => {
    if (button.ariaDisabled !== "true") change();
  });
  return button;
}

/**
 * @param {string} label
 * @param {() => void} change
 */
const newButton = (label, change) => onPress(element("button", "", label), change);

/**
 * Highlights the button at index `chosen` among the children of the element `id`.
 * @param {string} id
 * @param {number} chosen
 */
function markChosen(id, chosen) {
  [...byId(id).children].forEach(
    (button, index) => (button.ariaPressed = String(index === chosen)),
  );
}

/**
 * @param {HTMLElement} grid
 * @param {unknown[][]} rows
 */
function setShape(grid, rows) {
  grid.style.setProperty("--rows", String(rows.length));
  grid.style.setProperty("--cols", String(rows[0].length));
}

/**
 * Gives a cell the colours of its tile, and a font size at which the cell's text fits.
 * @param {HTMLElement} cell
 * @param {number | null} tile The tile's value, or null if the cell's text is not a valid tile.
 * @param {string} word
 */
function paintCell(cell, tile, word) {
  const colors = tile === null ? { background: "", color: "" } : constants().palette[tile];
  Object.assign(cell.style, colors);
  cell.style.setProperty("--digits", String(Math.max(word.length, 2)));
}

/**
 * Draws a board that cannot be edited.
 * @param {string} id
 * @param {Board | null} board
 * @param {number[][]} marks The cells to outline.
 */
function drawBoard(id, board, marks = []) {
  const grid = byId(id);
  grid.hidden = !board;
  grid.ariaLabel = board?.map((row) => row.join(" ")).join(" / ") ?? "";
  if (board) setShape(grid, board);
  setChildren(id, [board, marks], () => {
    const marked = new Set(marks.map(String));
    return wordsOf(board ?? []).flatMap((rowWords, row) =>
      rowWords.map((word, col) => {
        const cell = element("div", marked.has(String([row, col])) ? "marked" : "", word);
        paintCell(cell, Number(word), word);
        return cell;
      }),
    );
  });
}

/**
 * Shows a problem in its box, or hides the box if there is no problem.
 * @param {string} id
 * @param {Problem | null | undefined} problem
 * @param {(problem: Problem) => HTMLElement[]} remedies Makes the buttons that offer ways to fix
 *   the problem.
 */
function drawProblem(id, problem, remedies = () => []) {
  byId(id).hidden = !problem;
  setChildren(id, problem, () => {
    if (!problem) return [];
    const excerpt = problem.excerpt ? [element("pre", "", problem.excerpt)] : [];
    return [element("p", "", describeProblem(problem)), ...excerpt, ...remedies(problem)];
  });
}

/**
 * Returns a sentence that says why a search gave only a partial result.
 * @param {string} stop The reason that the engine gave, such as "time" or "memory".
 */
const whyStopped = (stop) =>
  describeProblem({ kind: stop === "cancelled" || stop === "time" ? "stopped" : "memory" });
