// Moving about in the graph: pan, zoom, fit and pick.
/* exported GraphView */

const MAX_SCALE = 4;

class GraphView {
  /** @type {Step[]} */
  #steps = [];
  #scale = 1;
  /** The point of the graph that is at the middle of the canvas. */
  #focus = { x: 0, y: 0 };
  #redrawing = false;
  /** Whether the view still shows everything, and so should go on doing so in a resized window. */
  #fitted = true;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Model} model
   * @param {(state: State) => void} onPick
   */
  constructor(canvas, model, onPick) {
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.model = model;
    this.layout = new GraphLayout(model);
    this.painter = new GraphPainter(this.pen, model, this.layout);
    this.#listen(onPick);
    new ResizeObserver(() => (this.#fitted ? this.fit() : this.#redraw())).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#redraw());
    this.fit();
  }

  /**
   * Shows the player's path, and brings its end into view.
   * @param {Step[]} steps
   */
  show(steps) {
    this.#steps = steps;
    const centre = this.layout.centres[steps[steps.length - 1].state.id];
    if (!this.#fitted && !this.#inView(centre, -0.5)) this.#focus = { ...centre };
    this.#redraw();
  }

  fit() {
    const { width, top, bottom } = this.layout;
    this.#scale = this.#fitScale();
    this.#focus = { x: width / 2, y: (top + bottom) / 2 };
    this.#fitted = true;
    this.#redraw();
  }

  /**
   * Zooms about a point of the canvas, or else about the selected state.
   * @param {number} factor
   * @param {Point} [about]
   */
  zoom(factor, about) {
    const fixed = about
      ? this.#toGraph(about)
      : this.layout.centres[this.#steps[this.#steps.length - 1].state.id];
    const scale = Math.min(MAX_SCALE, Math.max(this.#fitScale() / 2, this.#scale * factor));
    const kept = this.#scale / scale;
    this.#focus = {
      x: fixed.x + (this.#focus.x - fixed.x) * kept,
      y: fixed.y + (this.#focus.y - fixed.y) * kept,
    };
    this.#scale = scale;
    this.pan(0, 0);
  }

  /**
   * Drags the graph by this many pixels.
   * @param {number} x
   * @param {number} y
   */
  pan(x, y) {
    this.#focus = { x: this.#focus.x - x / this.#scale, y: this.#focus.y - y / this.#scale };
    this.#fitted = false;
    this.#redraw();
  }

  #fitScale() {
    const { width, top, bottom } = this.layout;
    const fitting = Math.min(
      (this.canvas.clientWidth - 16) / width,
      (this.canvas.clientHeight - 56) / (bottom - top),
    );
    return Math.max(1e-6, Math.min(1.5, fitting));
  }

  /** @param {Point} point On the canvas. */
  #toGraph({ x, y }) {
    return {
      x: this.#focus.x + (x - this.canvas.clientWidth / 2) / this.#scale,
      y: this.#focus.y + (y - this.canvas.clientHeight / 2) / this.#scale,
    };
  }

  /**
   * @param {Point} centre
   * @param {number} margin In boards.
   */
  #inView({ x, y }, margin) {
    const reach = 2 * this.#scale * devicePixelRatio;
    return (
      Math.abs(x - this.#focus.x) < this.canvas.width / reach + margin * BOARD_SIZE &&
      Math.abs(y - this.#focus.y) < this.canvas.height / reach + margin * BOARD_SIZE
    );
  }

  /** @param {(state: State) => void} onPick */
  #listen(onPick) {
    /** @type {Map<number, Point>} */
    const pointers = new Map();
    let travelled = 0;
    /** @param {MouseEvent} event */
    const place = (event) => ({ x: event.offsetX, y: event.offsetY });
    this.canvas.addEventListener("pointerdown", (event) => {
      this.canvas.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, place(event));
      travelled = pointers.size > 1 ? Infinity : 0;
    });
    this.canvas.addEventListener("pointermove", (event) => {
      const [from, to] = [pointers.get(event.pointerId), place(event)];
      if (!from) return;
      pointers.set(event.pointerId, to);
      travelled += Math.hypot(to.x - from.x, to.y - from.y);
      const other = [...pointers.values()].find((point) => point !== to);
      if (!other) return this.pan(to.x - from.x, to.y - from.y);
      /** @param {Point} point */
      const span = (point) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
      this.zoom(span(to) / span(from), other);
    });
    this.canvas.addEventListener("pointerup", (event) => {
      pointers.delete(event.pointerId);
      const id =
        travelled < 5 ? this.layout.stateAt(this.#toGraph(place(event)), 10 / this.#scale) : -1;
      if (id >= 0) onPick(this.model.states[id]);
    });
    this.canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
    this.canvas.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), place(event));
      },
      { passive: false },
    );
  }

  #redraw() {
    if (this.#redrawing) return;
    this.#redrawing = true;
    requestAnimationFrame(() => {
      this.#redrawing = false;
      const { canvas, pen } = this;
      const size = [canvas.clientWidth, canvas.clientHeight].map((length) =>
        Math.round(length * devicePixelRatio),
      );
      if (canvas.width !== size[0] || canvas.height !== size[1])
        [canvas.width, canvas.height] = size;
      pen.resetTransform();
      pen.clearRect(0, 0, canvas.width, canvas.height);
      pen.translate(canvas.width / 2, canvas.height / 2);
      pen.scale(this.#scale * devicePixelRatio, this.#scale * devicePixelRatio);
      pen.translate(-this.#focus.x, -this.#focus.y);
      const visible = this.model.states.filter(({ id }) =>
        this.#inView(this.layout.centres[id], 1),
      );
      const corner = this.#toGraph({ x: 0, y: 0 });
      const opposite = this.#toGraph({ x: canvas.clientWidth, y: canvas.clientHeight });
      this.painter.paint(visible, this.#steps, { scale: this.#scale, corner, opposite });
    });
  }
}
