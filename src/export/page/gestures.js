// Arrow keys, and taps, drags, swipes and pinches, for a mouse or for fingers.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {0 | 1 | 2 | 3} Move Up, down, left or right. */

const ARROWS = ["↑", "↓", "←", "→"];
const ARROW_KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

/** A finger that drifts less than this has tapped. */
const TAP_DRIFT = 14;

/** @param {number} x @param {number} y @returns {Move} */
function moveToward(x, y) {
  if (Math.abs(y) > Math.abs(x)) return y < 0 ? 0 : 1;
  return x < 0 ? 2 : 3;
}

/**
 * @param {HTMLElement} target
 * @param {object} on
 * @param {(at: Point) => void} on.tap
 * @param {(x: number, y: number) => void} [on.drag] Each part of a movement.
 * @param {(move: Move) => void} [on.swipe] The whole of one.
 * @param {(factor: number, at: Point) => void} [on.pinch]
 */
function watchGestures(target, on) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let start = { x: 0, y: 0 };
  let isTap = false;
  /** Whether no second finger has come down since the first. */
  let isAlone = false;
  const pointOf = (/** @type {MouseEvent} */ event) => {
    const { left, top } = target.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  /** @param {Point} a @param {Point} b */
  const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

  target.onpointerdown = (event) => {
    if (event.button !== 0) return;
    target.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, (start = pointOf(event)));
    isTap = isAlone = event.isPrimary;
  };
  target.onpointermove = (event) => {
    const before = fingers.get(event.pointerId);
    const now = pointOf(event);
    isTap &&= distance(start, now) < TAP_DRIFT;
    if (!before || isTap) return;
    fingers.set(event.pointerId, now);
    const other = [...fingers.values()].find((finger) => finger !== now);
    if (other) on.pinch?.(distance(now, other) / (distance(before, other) || 1), other);
    else on.drag?.(now.x - before.x, now.y - before.y);
  };
  target.onpointerup = (event) => {
    const end = pointOf(event);
    if (!fingers.delete(event.pointerId)) return;
    if (isTap) on.tap(start);
    else if (isAlone) on.swipe?.(moveToward(end.x - start.x, end.y - start.y));
  };
  target.onpointercancel = (event) => fingers.delete(event.pointerId);
  if (!on.pinch) return;
  target.onwheel = (event) => {
    event.preventDefault();
    on.pinch?.(Math.exp(-event.deltaY / (event.deltaMode === 0 ? 400 : 20)), pointOf(event));
  };
}
