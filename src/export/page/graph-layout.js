// Where each state is drawn: a band for each depth, wrapped into columns if it has many states.
/* exported GraphLayout */

/** @typedef {{x: number, y: number}} Point */

/** The longer side of a board, in the graph's own units. */
const BOARD_SIZE = 96;

class GraphLayout {
  /** @param {Model} model */
  constructor({ states, summary }) {
    this.cell = BOARD_SIZE / Math.max(summary.rows, summary.cols, 2);
    this.node = { x: this.cell * summary.cols, y: this.cell * summary.rows };
    const pitch = { x: Math.max(this.node.x, 60) + 16, y: this.node.y + 30 };
    // This many rows make the whole about as wide as a screen is.
    const rows = Math.max(8, Math.ceil(Math.sqrt((states.length * pitch.x) / pitch.y / 1.2)));
    const gap = Math.max(90, (rows * pitch.y) / 25);

    /** @type {State[][]} */
    const layers = [];
    for (const state of states) (layers[state.depth] ??= []).push(state);
    /** @type {Point[]} The centre of each state. */
    this.centres = [];
    /** @type {{left: number, right: number}[]} */
    this.bands = [];
    let left = 0;
    for (const layer of layers) {
      const columns = Math.ceil(layer.length / rows);
      const middle = Math.floor((Math.ceil(layer.length / columns) - 1) / 2);
      // Turning the order round brings the optimal path to the middle and keeps siblings together.
      const optimal = layer.findIndex((state) => state.optimal);
      const turn = optimal < 0 ? 0 : middle * columns - optimal + layer.length;
      layer.forEach((state, index) => {
        const place = (index + turn) % layer.length;
        const x = left + gap / 2 + ((place % columns) + 0.5) * pitch.x;
        this.centres[state.id] = { x, y: (Math.floor(place / columns) - middle) * pitch.y };
      });
      this.bands.push({ left, right: (left += gap + columns * pitch.x) });
    }
    this.width = left;
    this.top = this.centres.reduce((top, { y }) => Math.min(top, y), 0) - pitch.y * 0.6;
    this.bottom = this.centres.reduce((bottom, { y }) => Math.max(bottom, y), 0) + pitch.y * 0.6;
  }

  /**
   * The state at `point`, or the nearest one that is within `slack` of it; -1 if there is none.
   * @param {Point} point
   * @param {number} slack
   */
  stateAt(point, slack) {
    let [found, least] = [-1, slack];
    this.centres.forEach(({ x, y }, id) => {
      const distance = Math.max(
        Math.abs(x - point.x) - this.node.x / 2,
        Math.abs(y - point.y) - this.node.y / 2,
      );
      if (distance < least) [found, least] = [id, distance];
    });
    return found;
  }
}
