// Drawing one frame of the graph.
/* exported GraphPainter */

/** What one frame may draw. Past these, detail gives way so that panning stays smooth. */
const MOST_CELLS = 12000;
const MOST_EDGES = 1200;
const MOST_LABELS = 200;

/** @typedef {{scale: number, corner: Point, opposite: Point}} Viewport */

class GraphPainter {
  /** The size of a screen pixel in the graph's units. */
  #pixel = 1;

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Model} model
   * @param {GraphLayout} layout
   */
  constructor(pen, model, layout) {
    this.pen = pen;
    this.model = model;
    this.layout = layout;
    this.theme = getComputedStyle(document.documentElement);
    this.optimal = model.summary.path_nodes.map((id) => model.states[id]);
  }

  /**
   * @param {State[]} visible
   * @param {Step[]} steps The player's path.
   * @param {Viewport} viewport
   */
  paint(visible, steps, viewport) {
    const { pen } = this;
    this.#pixel = 1 / viewport.scale;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    const yours = steps.map(({ state }) => state);
    const selected = yours[yours.length - 1];
    const near = [...selected.parents, ...selected.children];
    const edges = visible.length > MOST_EDGES ? [] : visible.flatMap((state) => state.parents);
    const detailed =
      visible.length * selected.cells.length <= MOST_CELLS && this.layout.cell > 1.5 * this.#pixel;

    this.#bands(viewport);
    this.#lines(edges.length > MOST_EDGES ? [] : edges, "edge", Math.min(1, 2.5 * viewport.scale));
    if (detailed) visible.forEach((state) => this.#board(state));
    else this.#blocks(visible);
    this.#lines(near, "text", 1.5);
    this.#path(this.optimal, "optimal", 4, []);
    this.#path(yours, "yours", 2, [6, 4]);
    this.#frame(selected, "yours", 3, 5);
    if (viewport.scale > 0.45) this.#moveLabels(edges.length > MOST_LABELS ? near : edges);
    this.#depthLabels(viewport);
  }

  /** @param {string} name A variable of the style sheet. */
  #color(name) {
    return this.theme.getPropertyValue(`--${name}`);
  }

  /** @param {Viewport} viewport */
  #bands({ corner, opposite }) {
    this.pen.fillStyle = this.#color("band");
    this.layout.bands.forEach(({ left, right }, depth) => {
      if (depth % 2) this.pen.fillRect(left, corner.y, right - left, opposite.y - corner.y);
    });
  }

  /** @param {Viewport} viewport */
  #depthLabels({ corner, opposite }) {
    this.pen.font = `${12 * this.#pixel}px system-ui, sans-serif`;
    this.pen.fillStyle = this.#color("page");
    this.pen.fillRect(corner.x, corner.y, opposite.x - corner.x, 26 * this.#pixel);
    this.pen.fillStyle = this.#color("muted");
    let free = -Infinity;
    this.layout.bands.forEach((band, depth) => {
      const [left, right] = [Math.max(band.left, corner.x), Math.min(band.right, opposite.x)];
      if (right <= left || (left + right) / 2 < free) return;
      const label = right - left > 60 * this.#pixel ? `depth ${depth}` : String(depth);
      this.pen.fillText(label, (left + right) / 2, corner.y + 14 * this.#pixel);
      free = (left + right) / 2 + 20 * this.#pixel;
    });
  }

  /**
   * The ends of a line from one state's right side to another's left.
   * @param {{source: State, target: State}} edge
   */
  #ends({ source, target }) {
    const [from, to, half] = [
      this.layout.centres[source.id],
      this.layout.centres[target.id],
      this.layout.node.x / 2,
    ];
    return [
      { x: from.x + half, y: from.y },
      { x: to.x - half, y: to.y },
    ];
  }

  /**
   * @param {{source: State, target: State}[]} edges
   * @param {string} color
   * @param {number} width In pixels.
   */
  #lines(edges, color, width) {
    const { pen } = this;
    pen.strokeStyle = this.#color(color);
    pen.lineWidth = width * this.#pixel;
    for (const [from, to] of edges.map((edge) => this.#ends(edge))) {
      pen.beginPath();
      pen.moveTo(from.x, from.y);
      pen.lineTo(to.x, to.y);
      pen.stroke();
    }
  }

  /**
   * @param {State[]} states
   * @param {string} color
   * @param {number} width
   * @param {number[]} dashes
   */
  #path(states, color, width, dashes) {
    this.pen.setLineDash(dashes.map((length) => length * this.#pixel));
    this.#lines(
      states.slice(1).map((target, i) => ({ source: states[i], target })),
      color,
      width,
    );
    this.pen.setLineDash([]);
    if (dashes.length === 0) states.forEach((state) => this.#frame(state, color, width - 1, 1.5));
  }

  /**
   * @param {State} state
   * @param {string} color
   * @param {number} width
   * @param {number} distance From the board, in pixels.
   */
  #frame(state, color, width, distance) {
    const [{ x, y }, { node }, out] = [
      this.layout.centres[state.id],
      this.layout,
      distance * this.#pixel,
    ];
    this.pen.strokeStyle = this.#color(color);
    this.pen.lineWidth = width * this.#pixel;
    this.pen.strokeRect(
      x - node.x / 2 - out,
      y - node.y / 2 - out,
      node.x + 2 * out,
      node.y + 2 * out,
    );
  }

  /**
   * From afar a state is a block in the colour of the best tile that it can still reach.
   * @param {State[]} states
   */
  #blocks(states) {
    const { node, centres } = this.layout;
    let painting = -1;
    for (const { id, best } of states) {
      if (best !== painting) this.pen.fillStyle = this.model.fills[best && Math.log2(best) + 1];
      painting = best;
      this.pen.fillRect(centres[id].x - node.x / 2, centres[id].y - node.y / 2, node.x, node.y);
    }
  }

  /** @param {State} state */
  #board(state) {
    const { pen, model } = this;
    const { node, cell, centres } = this.layout;
    const [left, top] = [centres[state.id].x - node.x / 2, centres[state.id].y - node.y / 2];
    const numbered = cell > 13 * this.#pixel;
    const inset = numbered ? cell * 0.04 : 0;
    pen.fillStyle = model.fills[0];
    pen.fillRect(left, top, node.x, node.y);
    model.boardOf(state).forEach((rank, index) => {
      if (rank === 0) return;
      const [x, y] = [
        left + (index % model.summary.cols) * cell,
        top + Math.floor(index / model.summary.cols) * cell,
      ];
      pen.fillStyle = model.fills[rank];
      pen.fillRect(x + inset, y + inset, cell - 2 * inset, cell - 2 * inset);
      if (!numbered) return;
      pen.fillStyle = "#2b2620";
      pen.font = `bold ${cell * 0.5}px system-ui, sans-serif`;
      pen.fillText(tileLabel(rank), x + cell / 2, y + cell / 2, cell * 0.85);
    });
    if (this.#pixel > 1.6) return;
    pen.fillStyle = this.#color("muted");
    pen.font = "12px system-ui, sans-serif";
    const omitted = state.omitted ? ` · +${state.omitted}` : "";
    pen.fillText(
      `best ${state.best}${omitted}`,
      left + node.x / 2,
      top + node.y + 16,
      Math.max(node.x, 70),
    );
  }

  /** @param {Transition[]} edges */
  #moveLabels(edges) {
    const { pen } = this;
    pen.font = `bold ${11 * this.#pixel}px system-ui, sans-serif`;
    pen.fillStyle = this.#color("text");
    pen.strokeStyle = this.#color("page");
    pen.lineWidth = 4 * this.#pixel;
    for (const edge of edges) {
      const twins = edge.source.children.filter(({ target }) => target === edge.target);
      const label = twins
        .map(({ move, transform }) => (transform === "identity" ? move : `${move}↻`))
        .join(" ");
      const [from, to] = this.#ends(edge);
      const [x, y] = [from.x + (to.x - from.x) * 0.4, from.y + (to.y - from.y) * 0.4];
      pen.strokeText(label, x, y);
      pen.fillText(label, x, y);
    }
  }
}
