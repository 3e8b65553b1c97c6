// The large board, whose tiles slide.
/* exported BoardView */

const SLIDE_MILLISECONDS = 170;

class BoardView {
  /** @type {Map<number, HTMLElement>} The tiles on show, by cell. */
  #tiles = new Map();
  #timer = 0;
  /** @type {(() => void) | undefined} Ends the slide that is under way. */
  #settle;

  /**
   * @param {HTMLElement} element
   * @param {Model} model
   */
  constructor(element, model) {
    this.element = element;
    this.model = model;
    const { rows, cols } = model.summary;
    this.cell = Math.min(60, Math.floor(300 / Math.max(rows, cols)));
    element.style.cssText = `--rows: ${rows}; --cols: ${cols}; --cell: ${this.cell}px`;
  }

  /**
   * Shows the board at the end of `steps`.
   * @param {Step[]} steps
   * @param {boolean} animated Whether the board before it is on show, for its tiles to slide from.
   */
  show(steps, animated) {
    this.#settle?.();
    const { board, move } = steps[steps.length - 1];
    const onPath = steps.every(
      (step, i) => i === 0 || step.move === this.model.summary.path[i - 1],
    );
    this.#settle = () => {
      clearTimeout(this.#timer);
      this.#settle = undefined;
      this.#lay(board, onPath ? this.model.marks[steps.length - 1] : new Set());
    };
    const { cols } = this.model.summary;
    const values = board.map(
      (rank, cell) => (cell > 0 && cell % cols === 0 ? "/ " : "") + tileValue(rank),
    );
    this.element.setAttribute("aria-label", values.join(" "));
    if (!animated || !move) return this.#settle();
    // The tiles slide only from where the browser has already placed them.
    this.element.getBoundingClientRect();
    const { destinations } = slide(this.model.summary, steps[steps.length - 2].board, move);
    this.#tiles.forEach((tile, from) => this.#place(tile, destinations.get(from) ?? from));
    this.#timer = setTimeout(this.#settle, SLIDE_MILLISECONDS);
  }

  /**
   * @param {Board} board
   * @param {Set<number>} marks
   */
  #lay(board, marks) {
    this.#tiles = new Map(
      board.flatMap((rank, cell) => (rank ? [[cell, this.#square(rank, cell)]] : [])),
    );
    this.#tiles.forEach((tile, cell) => tile.classList.toggle("marked", marks.has(cell)));
    this.element.replaceChildren(
      ...board.map((_, cell) => this.#square(0, cell)),
      ...this.#tiles.values(),
    );
  }

  /**
   * @param {number} rank
   * @param {number} cell
   */
  #square(rank, cell) {
    const square = document.createElement("div");
    square.style.background = this.model.fills[rank];
    if (rank > 0) square.title = String(tileValue(rank));
    if (rank > 0 && this.cell >= 18) {
      square.textContent = tileLabel(rank);
      square.style.fontSize = `${this.cell * Math.min(0.45, 1.15 / square.textContent.length)}px`;
    }
    this.#place(square, cell);
    return square;
  }

  /**
   * @param {HTMLElement} square
   * @param {number} cell
   */
  #place(square, cell) {
    square.style.setProperty("--row", String(Math.floor(cell / this.model.summary.cols)));
    square.style.setProperty("--col", String(cell % this.model.summary.cols));
  }
}
