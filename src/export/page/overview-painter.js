// This file paints the overview, which is the picture that shows every state as a dot. overview.js
// decides where each dot is.

/** The states on the optimal path, from the start to the end. */
const OPTIMAL_IDS = trailOf(play(data.path).visit).map(({ id }) => id);
/** The states grouped by the colour of their dots, so that painting sets each colour only once. */
const STATES_BY_COLOR = data.shades.map(({ rank, fill }) => ({
  fill,
  ids: [...data.states.keys()].filter((id) => stateOf(id).best === rank),
}));
/** The height of a depth's label, in pixels. */
const LABEL_HEIGHT = 18;
/** The possible intervals between labelled depths. With 5, the depths 0, 5, 10... get labels. */
const LABEL_INTERVALS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];

/** Paints one frame of the overview. */
class OverviewPainter {
  /** @param {Overview} overview */
  constructor(overview) {
    const { canvas } = overview;
    this.overview = overview;
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    this.project = overview.projection();
    this.style = getComputedStyle(canvas);
    // Setting the size of a canvas also clears the canvas.
    canvas.width = this.width * devicePixelRatio;
    canvas.height = this.height * devicePixelRatio;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.pen.scale(devicePixelRatio, devicePixelRatio);
  }

  paint() {
    this.paintDots();
    this.paintEdgesOfCurrentState();
    this.paintPaths();
    this.paintDepthLabels();
  }

  /**
   * Returns the colour that theme.css defines under this name.
   * @param {string} name
   */
  color(name) {
    return this.style.getPropertyValue(`--${name}`);
  }

  /**
   * Returns the centre of a state's dot, in pixels from the canvas's top left corner.
   * @param {number} id
   */
  centreOf(id) {
    return this.project(this.overview.dots[id]);
  }

  /** Paints a dot for every state in view, and a ring around each state where paths meet. */
  paintDots() {
    const { pen } = this;
    const { dots, scale } = this.overview;
    Object.assign(pen, { strokeStyle: this.color("meeting"), lineWidth: 1.5 });
    for (const { fill, ids } of STATES_BY_COLOR) {
      pen.fillStyle = fill;
      for (const id of ids) {
        const { x, y } = this.centreOf(id);
        if (x < 0 || y < 0 || x > this.width || y > this.height) continue;
        const space = Math.min(dots[id].width * scale.x, dots[id].height * scale.y);
        const diameter = clamp(0.75 * space, 1.2, 12);
        // A very small square looks the same as a circle, and a square is much faster to paint.
        if (diameter < 4) pen.fillRect(x - diameter / 2, y - diameter / 2, diameter, diameter);
        else pen.fill(circle({ x, y }, diameter / 2));
        if (diameter >= 5 && hasSeveralIncomingEdges(id)) {
          pen.stroke(circle({ x, y }, diameter / 2 + 1));
        }
      }
    }
  }

  /**
   * Paints a line through the dots of the states in `ids`.
   * @param {number[]} ids
   * @param {string} colorName
   * @param {number} lineWidth
   */
  paintLine(ids, colorName, lineWidth) {
    const { pen } = this;
    Object.assign(pen, { strokeStyle: this.color(colorName), lineWidth, lineJoin: "round" });
    pen.beginPath();
    for (const { x, y } of ids.map((id) => this.centreOf(id))) pen.lineTo(x, y);
    pen.stroke();
  }

  paintEdgesOfCurrentState() {
    const { id } = this.overview.visit;
    for (const { source } of incoming[id]) this.paintLine([source, id], "muted", 1);
    for (const edge of stateOf(id).edges) {
      const target = edge?.[0] ?? -1;
      if (target >= 0) this.paintLine([id, target], "muted", 1);
    }
  }

  /** Paints the optimal path, the user's path, and a ring around the current state. */
  paintPaths() {
    const { pen } = this;
    const { visit } = this.overview;
    const playedIds = trailOf(visit).map(({ id }) => id);
    // A wide line in the background colour hides the unrelated dots that each path crosses.
    // Without that line, those dots would seem to be on the path.
    for (const ids of [OPTIMAL_IDS, playedIds]) this.paintLine(ids, "panel", 7);
    this.paintLine(OPTIMAL_IDS, "optimal", 4);
    this.paintLine(playedIds, "yours", 2);
    for (const id of [...OPTIMAL_IDS, ...playedIds]) {
      const dot = circle(this.centreOf(id), 5);
      pen.fillStyle = data.shades.find(({ rank }) => rank === stateOf(id).best)?.fill ?? "";
      pen.strokeStyle = this.color(OPTIMAL_IDS.includes(id) ? "optimal" : "yours");
      pen.fill(dot);
      pen.stroke(dot);
    }
    Object.assign(pen, { strokeStyle: this.color("text"), lineWidth: 2.5 });
    pen.stroke(circle(this.centreOf(visit.id), 9));
  }

  /** Labels the depths in the left column. If the labels would overlap, some depths are skipped. */
  paintDepthLabels() {
    const { pen } = this;
    const depthCount = this.overview.firstIds.length - 1;
    const bandHeight = this.overview.scale.y / depthCount;
    const interval =
      LABEL_INTERVALS.find((depths) => depths * bandHeight >= LABEL_HEIGHT) ??
      Math.max(...LABEL_INTERVALS);
    pen.fillStyle = this.color("panel");
    pen.fillRect(0, 0, LABEL_WIDTH - 8, this.height);
    pen.fillStyle = this.color("muted");
    Object.assign(pen, { textAlign: "right", textBaseline: "middle" });
    for (let depth = 0; depth < depthCount; depth += interval) {
      const { y } = this.project({ x: 0, y: (depth + 0.5) / depthCount });
      if (y >= 0 && y <= this.height) this.paintDepthLabel(depth, y, bandHeight);
    }
  }

  /**
   * Writes a depth at the height `y`. If the depth's band is tall enough, the number of states at
   * that depth is written below.
   * @param {number} depth
   * @param {number} y
   * @param {number} bandHeight
   */
  paintDepthLabel(depth, y, bandHeight) {
    const { pen } = this;
    const { firstIds } = this.overview;
    const right = LABEL_WIDTH - 10;
    const maxWidth = LABEL_WIDTH - 12;
    pen.font = "bold 11px system-ui, sans-serif";
    pen.fillText(String(depth), right, y, maxWidth);

    const shown = firstIds[depth + 1] - firstIds[depth];
    const total = data.counts[depth];
    const lines = shown < total ? [`${shown} /`, `${total}`] : [`×${shown}`];
    if (bandHeight < LABEL_HEIGHT + 12 * lines.length) return;
    pen.font = "9px system-ui, sans-serif";
    lines.forEach((line, index) => pen.fillText(line, right, y + 12 + 10 * index, maxWidth));
  }
}

/**
 * @param {Point} centre
 * @param {number} radius
 */
function circle({ x, y }, radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}
