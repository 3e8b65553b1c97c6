// This file recognises taps, drags, swipes and pinches, whether they are made with a mouse or with
// fingers. It also names the four moves. The viewer and the playground both use this file.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {0 | 1 | 2 | 3} Move A move is 0 for up, 1 for down, 2 for left or 3 for right. */

const ARROWS = ["↑", "↓", "←", "→"];
const ARROW_KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

/** A touch counts as a tap if the finger moves fewer than this many pixels. */
const MAX_TAP_DISTANCE = 14;

/** @param {Move} move */
const isVertical = (move) => move < 2;
/** @param {Move} move */
const isDownOrRight = (move) => move % 2 === 1;

/**
 * @param {Point} a
 * @param {Point} b
 */
const distanceBetween = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * Returns the move whose direction is closest to that of a swipe from `start` to `end`.
 * @param {Point} start
 * @param {Point} end
 * @returns {Move}
 */
function moveOfSwipe(start, end) {
  const right = end.x - start.x;
  const down = end.y - start.y;
  if (Math.abs(down) > Math.abs(right)) return down < 0 ? 0 : 1;
  return right < 0 ? 2 : 3;
}

/**
 * Returns the position of a pointer, in pixels from the top left corner of `target`.
 * @param {HTMLElement} target
 * @param {MouseEvent} event
 */
function pointIn(target, event) {
  const { left, top } = target.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/**
 * Calls one of the listeners in `on` whenever the user makes a gesture on `target`.
 * @param {HTMLElement} target
 * @param {object} on
 * @param {(at: Point) => void} on.tap
 * @param {(x: number, y: number) => void} [on.drag] Is called many times while one finger moves.
 *   Its arguments are the pixels that the finger has moved since the previous call.
 * @param {(move: Move) => void} [on.swipe] Is called once, when a single finger lifts after moving.
 * @param {(factor: number, at: Point) => void} [on.pinch] Is called when two fingers or the mouse
 *   wheel ask to zoom by `factor` around the point `at`.
 */
function watchGestures(target, on) {
  /**
   * The latest position of each finger that touches the target, by the finger's pointer id.
   * @type {Map<number, Point>}
   */
  const fingers = new Map();
  let start = { x: 0, y: 0 };
  let isTap = false;
  let usesOneFinger = false;

  target.onpointerdown = (event) => {
    if (event.button !== 0) return;
    target.setPointerCapture(event.pointerId);
    start = pointIn(target, event);
    fingers.set(event.pointerId, start);
    // Only the first finger is primary, so a second finger rules out both a tap and a swipe.
    usesOneFinger = event.isPrimary;
    isTap = event.isPrimary;
  };
  target.onpointermove = (event) => {
    const before = fingers.get(event.pointerId);
    const now = pointIn(target, event);
    if (distanceBetween(start, now) >= MAX_TAP_DISTANCE) isTap = false;
    if (!before || isTap) return;
    fingers.set(event.pointerId, now);
    const otherFinger = [...fingers.values()].find((finger) => finger !== now);
    if (otherFinger) {
      const spreadBefore = distanceBetween(before, otherFinger) || 1;
      on.pinch?.(distanceBetween(now, otherFinger) / spreadBefore, otherFinger);
    } else {
      on.drag?.(now.x - before.x, now.y - before.y);
    }
  };
  target.onpointerup = (event) => {
    const wasDown = fingers.delete(event.pointerId);
    if (!wasDown) return;
    if (isTap) on.tap(start);
    else if (usesOneFinger) on.swipe?.(moveOfSwipe(start, pointIn(target, event)));
  };
  target.onpointercancel = (event) => fingers.delete(event.pointerId);

  if (on.pinch) {
    target.onwheel = (event) => {
      event.preventDefault();
      // A wheel reports its movement in pixels or in lines of text. A line is about 20 pixels.
      const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
      const pixels = isInPixels ? event.deltaY : event.deltaY * 20;
      on.pinch?.(Math.exp(-pixels / 400), pointIn(target, event));
    };
  }
}
