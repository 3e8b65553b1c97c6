// The overview is a picture that shows every state as a dot. This file lays out the dots and
// handles zooming and panning. overview-painter.js paints them.
//
// The states of one depth form a horizontal band. The width of a band grows with the square root
// of its number of states, so that the small depths stay visible beside the large ones.
//
// The code uses two kinds of coordinates. *Picture* coordinates run from 0 to 1 across the whole
// picture, whatever the zoom. *Screen* coordinates are pixels from the canvas's top left corner.

/** The width, in pixels, of the column on the left that labels the depths. */
const LABEL_WIDTH = 44;
/** The empty margin above, below and to the right of the dots, in pixels. */
const PADDING = 10;
/** The side, in pixels, of the smallest area that a finger can tap reliably. */
const FINGER_SIZE = 44;
/** Before any zooming, neighbouring dots in a band are at most this many pixels apart. */
const MAX_DOT_SPACING = 40;
/** The dots fill this fraction of a band's height. The rest is a gap between the bands. */
const BAND_FILL = 0.6;

/**
 * The centre of a state's dot, and the size of the space that is reserved for the dot. All four
 * numbers are in picture coordinates.
 * @typedef {{x: number, y: number, width: number, height: number}} Dot
 */

/**
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
const clamp = (value, min, max) => Math.min(Math.max(value, min), max);

class Overview {
  /**
   * The index of the first state of each depth. One more entry at the end holds the number of
   * states, so depth `d` has `firstIds[d + 1] - firstIds[d]` states.
   * @type {number[]}
   */
  firstIds = [];
  /**
   * The dot of each state, in the order of `data.states`.
   * @type {Dot[]}
   */
  dots = [];
  /** The zoom factor, and the point of the picture that is shown in the middle of the canvas. */
  view = { zoom: 1, x: 0.5, y: 0.5 };
  /** The visit whose state is marked as the current state. */
  visit = START;
  /** The size, in pixels, of the part of the canvas that shows dots. */
  size = { width: 1, height: 1 };
  /**
   * The largest horizontal and vertical zoom factors. At these factors every dot has room for a
   * finger, so more zoom would only move the dots further apart.
   */
  maxZoom = { x: 1, y: 1 };
  isPaintScheduled = false;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    for (const id of data.states.keys()) this.firstIds[stateOf(id).depth] ??= id;
    this.firstIds.push(data.states.length);
    new ResizeObserver(() => this.arrange()).observe(canvas);
  }

  /** Lays out all the dots for the current size of the canvas. */
  arrange() {
    const width = Math.max(this.canvas.clientWidth - LABEL_WIDTH - PADDING, 1);
    const height = Math.max(this.canvas.clientHeight - 2 * PADDING, 1);
    this.size = { width, height };
    const counts = this.firstIds.slice(1).map((end, depth) => end - this.firstIds[depth]);
    const largestCount = counts.reduce((a, b) => Math.max(a, b));
    const bands = counts.map((count, depth) => this.arrangeBand(depth, count, largestCount));
    this.dots = bands.flat();
    this.maxZoom = { x: 1, y: 1 };
    for (const [dot] of bands) {
      this.maxZoom.x = Math.max(this.maxZoom.x, FINGER_SIZE / (dot.width * width));
      this.maxZoom.y = Math.max(this.maxZoom.y, FINGER_SIZE / (dot.height * height));
    }
    this.schedulePaint();
  }

  /**
   * Lays out the dots of one depth in a grid, column by column.
   * @param {number} depth
   * @param {number} count The number of states at this depth.
   * @param {number} largestCount The number of states at the depth that has the most states.
   * @returns {Dot[]}
   */
  arrangeBand(depth, count, largestCount) {
    const bandHeight = 1 / (this.firstIds.length - 1);
    const gridHeight = BAND_FILL * bandHeight;
    const gridWidth = Math.min(
      Math.sqrt(count / largestCount),
      (count * MAX_DOT_SPACING) / this.size.width,
    );
    const left = (1 - gridWidth) / 2;
    const top = depth * bandHeight + (bandHeight - gridHeight) / 2;
    // The number of rows is chosen so that each dot gets a space that is about square on the screen.
    const heightPerWidth = (gridHeight * this.size.height) / (gridWidth * this.size.width);
    const rows = Math.max(1, Math.floor(Math.sqrt(count * heightPerWidth)));
    const width = gridWidth / Math.ceil(count / rows);
    const height = gridHeight / rows;
    return range(count).map((index) => ({
      x: left + (Math.floor(index / rows) + 0.5) * width,
      y: top + ((index % rows) + 0.5) * height,
      width,
      height,
    }));
  }

  /** The width (`x`) and height (`y`) of the whole picture at the current zoom, in pixels. */
  get scale() {
    const { zoom } = this.view;
    return {
      x: this.size.width * Math.min(zoom, this.maxZoom.x),
      y: this.size.height * Math.min(zoom, this.maxZoom.y),
    };
  }

  /** The middle of the area that shows dots, in screen coordinates. */
  get middle() {
    return { x: LABEL_WIDTH + this.size.width / 2, y: PADDING + this.size.height / 2 };
  }

  /**
   * Returns a function that converts picture coordinates to screen coordinates at the current zoom.
   * @returns {(point: Point) => Point}
   */
  projection() {
    const { scale, middle, view } = this;
    return ({ x, y }) => ({
      x: middle.x + (x - view.x) * scale.x,
      y: middle.y + (y - view.y) * scale.y,
    });
  }

  /** The centre of the current state's dot, in screen coordinates. */
  get currentPoint() {
    return this.projection()(this.dots[this.visit.id]);
  }

  /**
   * Moves the picture `x` pixels to the right and `y` pixels down. The picture stops when one of
   * its sides reaches the side of the canvas.
   * @param {number} x
   * @param {number} y
   */
  pan(x, y) {
    const { scale, size, view } = this;
    const halfShownWidth = size.width / scale.x / 2;
    const halfShownHeight = size.height / scale.y / 2;
    view.x = clamp(view.x - x / scale.x, halfShownWidth, 1 - halfShownWidth);
    view.y = clamp(view.y - y / scale.y, halfShownHeight, 1 - halfShownHeight);
    this.schedulePaint();
  }

  /**
   * Multiplies the zoom by `factor`. A factor of 0 zooms out to the whole picture.
   * @param {number} factor
   * @param {Point} fixed The point of the screen that stays still while the picture grows or shrinks.
   */
  zoom(factor, fixed = this.currentPoint) {
    const before = this.scale;
    this.view.zoom = clamp(this.view.zoom * factor, 1, Math.max(this.maxZoom.x, this.maxZoom.y));
    const after = this.scale;
    this.pan(
      (fixed.x - this.middle.x) * (1 - after.x / before.x),
      (fixed.y - this.middle.y) * (1 - after.y / before.y),
    );
  }

  /**
   * Returns the state whose dot is nearest to a point of the screen. Returns null if no dot is
   * close enough to be under a finger at that point.
   * @param {Point} point
   */
  stateAt(point) {
    let nearest = null;
    let leastDistance = FINGER_SIZE / 2;
    for (const [id, centre] of this.dots.map(this.projection()).entries()) {
      const distance = distanceBetween(centre, point);
      if (distance < leastDistance) {
        nearest = id;
        leastDistance = distance;
      }
    }
    return nearest;
  }

  /**
   * Returns the state that an arrow key selects: the nearest dot in that direction from the current
   * dot. Left and right stay at the same depth. If there is no such dot, the current state stays.
   * @param {Move} direction
   */
  stateToward(direction) {
    const start = this.currentPoint;
    const currentDepth = stateOf(this.visit.id).depth;
    const sign = isDownOrRight(direction) ? 1 : -1;
    let nearest = this.visit.id;
    let leastDistance = Infinity;
    for (const [id, { x, y }] of this.dots.map(this.projection()).entries()) {
      if (!isVertical(direction) && stateOf(id).depth !== currentDepth) continue;
      const ahead = sign * (isVertical(direction) ? y - start.y : x - start.x);
      const sideways = Math.abs(isVertical(direction) ? x - start.x : y - start.y);
      // The sideways distance counts twice, so that a dot straight ahead is preferred.
      const distance = ahead + 2 * sideways;
      if (ahead > 1e-6 && distance < leastDistance) {
        nearest = id;
        leastDistance = distance;
      }
    }
    return nearest;
  }

  /**
   * Marks the state of `visit` as the current state, and pans to its dot if the dot is out of view.
   * @param {Visit} visit
   */
  show(visit) {
    this.visit = visit;
    if (this.dots.length === 0) return;
    const x = this.middle.x - this.currentPoint.x;
    const y = this.middle.y - this.currentPoint.y;
    const isOutOfView = Math.abs(x) > this.size.width / 2 || Math.abs(y) > this.size.height / 2;
    if (isOutOfView) this.pan(x, y);
    this.schedulePaint();
  }

  /** Paints the overview before the browser's next frame. Several requests cause only one paint. */
  schedulePaint() {
    if (this.isPaintScheduled) return;
    this.isPaintScheduled = true;
    requestAnimationFrame(() => {
      this.isPaintScheduled = false;
      new OverviewPainter(this).paint();
    });
  }
}
