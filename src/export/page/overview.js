// Every state as a dot. Each depth is a band, as wide as the root of its number of states.

const LABEL_WIDTH = 44;
const PADDING = 10;
/** Half of the 44 pixels that a finger needs. */
const FINGERTIP = 22;

class Overview {
  /** Each depth's first state, and then the number of states. @type {number[]} */
  firsts = [];
  /** Where each state is, and how much room it has, as shares of the whole picture.
   * @type {{x: number, y: number, width: number, height: number}[]} */
  dots = [];
  /** How far the picture is enlarged, and which point of it is in the middle. */
  view = { zoom: 1, x: 0.5, y: 0.5 };
  place = START;
  size = { width: 1, height: 1 };
  /** Past these, zooming would only move the dots apart. */
  most = { x: 1, y: 1 };
  isDue = false;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    data.states.forEach(([depth], id) => (this.firsts[depth] ??= id));
    this.firsts.push(data.states.length);
    new ResizeObserver(() => this.arrange()).observe(canvas);
  }

  arrange() {
    const width = Math.max(this.canvas.clientWidth - LABEL_WIDTH - PADDING, 1);
    const height = Math.max(this.canvas.clientHeight - 2 * PADDING, 1);
    const counts = this.firsts.slice(1).map((end, depth) => end - this.firsts[depth]);
    const widest = counts.reduce((a, b) => Math.max(a, b));
    const band = 1 / counts.length;
    this.size = { width, height };
    this.most = { x: 1, y: 1 };
    this.dots = counts.flatMap((count, depth) => {
      const span = Math.min(Math.sqrt(count / widest), (count * 40) / width);
      const rows = Math.max(
        1,
        Math.floor(Math.sqrt((count * 0.6 * band * height) / (span * width))),
      );
      const cols = Math.ceil(count / rows);
      const room = { width: span / cols, height: (0.6 * band) / rows };
      this.most.x = Math.max(this.most.x, 44 / (room.width * width));
      this.most.y = Math.max(this.most.y, 44 / (room.height * height));
      return Array.from({ length: count }, (_, index) => ({
        x: (1 - span) / 2 + (Math.floor(index / rows) + 0.5) * room.width,
        y: (depth + 0.2) * band + ((index % rows) + 0.5) * room.height,
        ...room,
      }));
    });
    this.redraw();
  }

  /** Pixels for the whole picture, across and down. */
  get scale() {
    const { zoom } = this.view;
    return {
      x: this.size.width * Math.min(zoom, this.most.x),
      y: this.size.height * Math.min(zoom, this.most.y),
    };
  }

  get middle() {
    return { x: LABEL_WIDTH + this.size.width / 2, y: PADDING + this.size.height / 2 };
  }

  /** A function from the picture to the screen, as the view is now.
   * @returns {(point: Point) => Point} */
  projection() {
    const { scale, middle, view } = this;
    return ({ x, y }) => ({
      x: middle.x + (x - view.x) * scale.x,
      y: middle.y + (y - view.y) * scale.y,
    });
  }

  /** Moves the picture by so many pixels, but never out of sight. @param {number} x @param {number} y */
  pan(x, y) {
    /** @param {number} at @param {number} shown */
    const within = (at, shown) => Math.min(Math.max(at, shown / 2), 1 - shown / 2);
    this.view.x = within(this.view.x - x / this.scale.x, this.size.width / this.scale.x);
    this.view.y = within(this.view.y - y / this.scale.y, this.size.height / this.scale.y);
    this.redraw();
  }

  /** Keeps what is at `fixed` where it is: by default, the current state.
   * @param {number} factor @param {Point} fixed */
  zoom(factor, fixed = this.projection()(this.dots[this.place.id])) {
    const before = this.scale;
    const [x, y] = [fixed.x - this.middle.x, fixed.y - this.middle.y];
    this.view.zoom = Math.min(
      Math.max(this.view.zoom * factor, 1),
      Math.max(this.most.x, this.most.y),
    );
    this.pan(x * (1 - this.scale.x / before.x), y * (1 - this.scale.y / before.y));
  }

  /** The state nearest to `point`, if it is within a fingertip. @param {Point} point */
  stateAt(point) {
    const project = this.projection();
    let nearest = -1;
    let distance = FINGERTIP;
    this.dots.map(project).forEach(({ x, y }, id) => {
      const away = Math.hypot(x - point.x, y - point.y);
      if (away < distance) [nearest, distance] = [id, away];
    });
    return nearest < 0 ? null : nearest;
  }

  /** The nearest state that lies in the direction of `move` in the picture. @param {Move} move */
  stateToward(move) {
    const project = this.projection();
    const from = project(this.dots[this.place.id]);
    const sign = move % 2 === 0 ? -1 : 1;
    let nearest = this.place.id;
    let least = Infinity;
    this.dots.map(project).forEach(({ x, y }, id) => {
      const [along, aside] = move < 2 ? [y - from.y, x - from.x] : [x - from.x, y - from.y];
      const isInLine = move < 2 || data.states[id][0] === data.states[this.place.id][0];
      const distance = sign * along + 2 * Math.abs(aside);
      if (isInLine && sign * along > 1e-6 && distance < least) [nearest, least] = [id, distance];
    });
    return nearest;
  }

  /** Marks `place`, and brings it into view. @param {Place} place */
  show(place) {
    this.place = place;
    if (this.dots.length === 0) return;
    const at = this.projection()(this.dots[place.id]);
    const [x, y] = [this.middle.x - at.x, this.middle.y - at.y];
    if (Math.abs(x) > this.size.width / 2 || Math.abs(y) > this.size.height / 2) this.pan(x, y);
    this.redraw();
  }

  redraw() {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      this.isDue = false;
      paintOverview(this);
    });
  }
}
