// Helpers for drawing. Each one changes an element only if the element differs from what it should
// show, so drawing the page again never moves the caret or takes the focus.

const LETTERS = ["U", "D", "L", "R"];

/** What each element was last built from, as JSON. @type {WeakMap<HTMLElement, string>} */
const builtFrom = new WeakMap();

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** Writes a number with commas between its thousands. @param {number} count */
const grouped = (count) => count.toLocaleString("en-US");

/** The colours of the tiles, and the tiles that can appear in the real game.
 * @returns {{palette: Record<string, object>, new_tiles: number[]}} */
const constants = () => askNow({ ask: "constants" }).value;

/** @param {string} id @param {string} text */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {HTMLInputElement} input @param {string} value */
function setValue(input, value) {
  if (input.value !== value) input.value = value;
}

/** A button that is switched off can still hold the focus, unlike a `disabled` one.
 * @param {HTMLElement} button @param {boolean} isEnabled */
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

/** Wraps a change of the state as an event listener that also draws the page.
 * @template {unknown[]} Arguments @param {(...args: Arguments) => void} change */
function redrawing(change) {
  return (/** @type {Arguments} */ ...args) => {
    change(...args);
    draw();
  };
}

/** Makes a button change the state. @template {HTMLElement} Button @param {Button} button
 * @param {() => void} change */
function onPress(button, change) {
  button.onclick = redrawing(() => {
    if (button.ariaDisabled !== "true") change();
  });
  return button;
}

/** @param {string} label @param {() => void} change */
const newButton = (label, change) => onPress(element("button", "", label), change);

/** Marks one button in a group as the chosen one. @param {string} id @param {number} chosen */
function markChosen(id, chosen) {
  [...byId(id).children].forEach(
    (button, index) => (button.ariaPressed = String(index === chosen)),
  );
}

/** @param {HTMLElement} grid @param {unknown[][]} rows */
function setShape(grid, rows) {
  grid.style.setProperty("--rows", String(rows.length));
  grid.style.setProperty("--cols", String(rows[0].length));
}

/**
 * Gives a cell the colours of its tile, and digits that fit.
 * @param {HTMLElement} cell @param {number | null} tile It is null for a word that is not a tile.
 * @param {string} word
 */
function paintCell(cell, tile, word) {
  const colors = tile === null ? { background: "", color: "" } : constants().palette[tile];
  Object.assign(cell.style, colors);
  cell.style.setProperty("--digits", String(Math.max(word.length, 2)));
}

/**
 * Draws a board that cannot be edited.
 * @param {string} id @param {Board | null} board @param {number[][]} marks The cells to outline.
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
 * @param {string} id @param {Problem | null | undefined} problem
 * @param {(problem: Problem) => HTMLElement[]} remedies Makes the buttons that would solve it.
 */
function drawProblem(id, problem, remedies = () => []) {
  byId(id).hidden = !problem;
  setChildren(id, problem, () => {
    if (!problem) return [];
    const excerpt = problem.excerpt ? [element("pre", "", problem.excerpt)] : [];
    return [element("p", "", describeProblem(problem)), ...excerpt, ...remedies(problem)];
  });
}

/** Says why a search gave only a partial result. @param {string} stop The library's reason. */
const whyStopped = (stop) =>
  describeProblem({ kind: stop === "cancelled" || stop === "time" ? "stopped" : "memory" });
