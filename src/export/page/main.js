// This file starts the viewer. It keeps track of the state that the user is looking at, and it
// handles the keys, buttons and gestures that lead to another state.

/** How long each board is shown while the optimal path plays, in milliseconds. */
const PLAYBACK_MS = 700;
/** One press of a zoom button multiplies or divides the overview's zoom by this factor. */
const ZOOM_STEP = 1.6;
/** How far Shift+arrow pans the overview, in pixels. The order is up, down, left, right. */
const PAN_STEPS = [
  { x: 0, y: 60 },
  { x: 0, y: -60 },
  { x: 60, y: 0 },
  { x: -60, y: 0 },
];

const overview = new Overview(/** @type {HTMLCanvasElement} */ (byId("overview")));
const valuesDialog = /** @type {HTMLDialogElement} */ (byId("enlarged"));
/** The state that is shown on the large board, with the path that the user took to reach it. */
let current = START;
/** The timer that plays the optimal path, or 0 while the path is not playing. */
let playbackTimer = 0;

/**
 * Shows a message below the buttons. An empty text removes the message.
 * @param {string} text
 */
function showNote(text) {
  byId("note").textContent = text;
}

/**
 * Makes `visit` the current visit, and redraws every part of the page that depends on it.
 * @param {Visit} visit
 */
function show(visit) {
  showBoard(visit, current);
  current = visit;
  showTrail(visit);
  showParents(visit);
  showChildren(visit);
  showMoveButtons(visit);
  overview.show(visit);
  const parts = [fill(words.state, { id: stateOf(visit.id).number, played: visit.path.length })];
  if (data.horizon !== null) parts.push(fill(words.left, { left: movesLeft(visit) }));
  byId("state").textContent = [...parts, bestLabel(bestOf(visit))].join(" · ");
  for (const id of ["undo", "reset"]) byId(id).ariaDisabled = String(!visit.previous);
  showNote("");
  showPreview(null);
}

/**
 * Shows a small board in the corner of the overview, for the state that the mouse points at. If
 * the mouse points at no state, the preview shows the current board, but only on a narrow screen,
 * where the large board may have scrolled out of sight.
 * @param {number | null} hoveredId
 */
function showPreview(hoveredId) {
  const isOverviewBelowBoard =
    byId("overview").getBoundingClientRect().top > byId("here").getBoundingClientRect().bottom;
  const visit = hoveredId === null ? current : firstVisitOf(hoveredId);
  byId("preview").hidden = hoveredId === null && !isOverviewBelowBoard;
  byId("preview").replaceChildren(thumbnail(visit), bestLabel(bestOf(visit)));
}

/**
 * Writes on each move's button the largest tile that can still be made after that move, and
 * highlights the buttons with the largest such tile.
 * @param {Visit} visit
 */
function showMoveButtons(visit) {
  const attempts = MOVES.map((move) => tryMove(visit, move));
  const bestOfAll = Math.max(...attempts.map(({ best }) => best ?? -1));
  for (const [move, { kind, best }] of attempts.entries()) {
    const button = byId("moves").children[move];
    button.className = best === bestOfAll ? "best" : "";
    button.ariaDisabled = String(kind !== "open");
    button.children[0].textContent = `${ARROWS[move]} ${words.moves[move]}`;
    button.children[1].textContent = bestLabel(best) || (kind === "idle" ? words.noChange : "–");
  }
}

/**
 * Goes to a state that the user has chosen. This ends any playback, and adds an entry to the
 * browser's history.
 * @param {Visit} visit
 */
function goTo(visit) {
  stopPlayback();
  writeAddress(visit.path, false);
  show(visit);
}

/**
 * Returns a message that says why `move` cannot be made, and what the user can do instead.
 * @param {Visit} visit
 * @param {Move} move
 */
function explainBlockedMove(visit, move) {
  if (data.horizon === 0 && data.complete) return words.noMoves;
  if (MOVES.every((anyMove) => tryMove(visit, anyMove).kind === "idle")) return words.stuck;
  const { kind } = tryMove(visit, move);
  const facts = {
    move: words.moves[move],
    path: spell([...visit.path, move]),
    moves: data.horizon ?? 0,
  };
  if (kind === "idle") return fill(words.whyIdle, facts);
  if (kind === "absent") return fill(words.whyAbsent, facts);
  return fill(data.complete ? words.whySpent : words.whyStopped, facts);
}

/** @param {Move} move */
function makeMove(move) {
  const { next } = tryMove(current, move);
  if (next) goTo(next);
  else showNote(explainBlockedMove(current, move));
}

/** Writes the headings and the colour legends. They change only when the language changes. */
function showHeadings() {
  const facts = { tile: tileText(stateOf(START.id).best), path: spell(data.path) };
  const title = fill(data.path.length > 0 ? words.title : words.titleAtStart, facts);
  byId("title").textContent = data.complete ? title : `${words.incomplete}: ${title}`;

  const shown = data.states.length;
  const total = data.counts.reduce((sum, count) => sum + count);
  byId("overview-title").textContent =
    shown < total ? fill(words.someStates, { shown, total }) : words.everyState;

  const tileColors = data.keyed.map((rank) => data.tiles[rank]);
  const dotColors = data.shades.map((shade) => ({ ...shade, label: tileText(shade.rank) }));
  showColorLegend("tile-key", words.tiles, tileColors);
  showColorLegend("dot-key", words.best, dotColors);
}

/**
 * Fills the element `id` with a heading and one labelled sample of each colour. If there are no
 * colours, the element is left empty.
 * @param {string} id
 * @param {string} heading
 * @param {{label: string, fill: string, ink: string}[]} colors
 */
function showColorLegend(id, heading, colors) {
  const samples = colors.map(({ label, fill, ink }) => {
    const sample = element("span", "", label);
    Object.assign(sample.style, { background: fill, color: ink });
    return sample;
  });
  byId(id).replaceChildren(...samples);
  if (samples.length > 0) byId(id).prepend(element("span", "", heading));
}

/** Redraws the whole page, and shows the state that the moves in the address lead to. */
function followAddress() {
  followHost();
  showHeadings();
  stopPlayback();
  const path = readAddress();
  const { visit, blocked } = play(path ?? []);
  show(visit);
  if (!path) showNote(words.badAddress);
  if (blocked !== null) showNote(`${words.goesFurther} ${explainBlockedMove(visit, blocked)}`);
}

function stopPlayback() {
  clearInterval(playbackTimer);
  playbackTimer = 0;
  byId("play").textContent = words.play;
}

/** Returns the visit after the optimal path's next move. The current visit must be on that path. */
function nextOnOptimalPath() {
  return tryMove(current, data.path[current.path.length]).next ?? current;
}

/**
 * Starts or stops playing the optimal path. If the current state is partway along that path, the
 * playback continues from there. Otherwise the playback begins at the start.
 */
function togglePlayback() {
  if (playbackTimer) {
    stopPlayback();
    return;
  }
  if (data.path.length === 0) {
    showNote(data.states.length > 1 ? words.noBetter : explainBlockedMove(START, MOVES[0]));
    return;
  }
  const isPartway = isOptimal(current.path) && current.path.length < data.path.length;
  goTo(isPartway ? nextOnOptimalPath() : START);
  if (current.path.length === data.path.length) return;
  byId("play").textContent = words.stop;
  playbackTimer = setInterval(() => {
    show(nextOnOptimalPath());
    writeAddress(current.path, true);
    if (current.path.length === data.path.length) stopPlayback();
  }, PLAYBACK_MS);
}

/**
 * Shows the value of the tile that the user has tapped. Only a board that is too large to show
 * numbers on its tiles needs this.
 * @param {Point} at The tap's position, in pixels from the corner of the box around the board.
 */
function nameTappedTile(at) {
  const stage = byId("stage").getBoundingClientRect();
  const board = byId("board").getBoundingClientRect();
  const row = Math.floor(((stage.top + at.y - board.top) / board.height) * data.rows);
  const col = Math.floor(((stage.left + at.x - board.left) / board.width) * data.cols);
  const isOnBoard = row >= 0 && col >= 0 && row < data.rows && col < data.cols;
  if (!IS_CROWDED || !isOnBoard) return;
  const tile = data.tiles[boardOf(current)[row * data.cols + col]].label || words.empty;
  showNote(fill(words.cell, { row: row + 1, col: col + 1, tile }));
}

function openValuesDialog() {
  valuesDialog.lastElementChild?.replaceChildren(valueTable(current));
  valuesDialog.showModal();
}

/** The actions that the user can run either with the button `id` or with one of the `keys`. */
const ACTIONS = [
  { id: "undo", keys: ["Backspace"], run: () => goTo(current.previous ?? current) },
  { id: "reset", keys: ["Home"], run: () => goTo(START) },
  { id: "play", keys: ["p", "P"], run: togglePlayback },
  { id: "enlarge", keys: ["v", "V"], run: openValuesDialog },
  { id: "zoom-in", keys: ["+", "="], run: () => overview.zoom(ZOOM_STEP) },
  { id: "zoom-out", keys: ["-"], run: () => overview.zoom(1 / ZOOM_STEP) },
  { id: "fit", keys: ["f", "F"], run: () => overview.zoom(0) },
];

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || valuesDialog.open) return;
  if (event.target === overview.canvas && ["Escape", "Enter"].includes(event.key)) {
    byId("board").focus();
    return;
  }
  const direction = MOVES.find((move) => ARROW_KEYS[move] === event.key);
  const action = ACTIONS.find(({ keys }) => keys.includes(event.key));
  if (direction !== undefined) onArrowKey(event, direction);
  else if (action) action.run();
  else return;
  event.preventDefault();
  // Redrawing may have removed the button that had the focus. The large board then takes the focus.
  if (document.activeElement === document.body) byId("board").focus({ preventScroll: true });
}

/**
 * An arrow key normally makes a move. With Shift it pans the overview, and while the overview has
 * the focus it selects a neighbouring dot.
 * @param {KeyboardEvent} event
 * @param {Move} direction
 */
function onArrowKey(event, direction) {
  if (event.shiftKey) overview.pan(PAN_STEPS[direction].x, PAN_STEPS[direction].y);
  else if (event.target === overview.canvas) goTo(firstVisitOf(overview.stateToward(direction)));
  else makeMove(direction);
}

function setUpBoard() {
  document.body.style.cssText = `--rows: ${data.rows}; --cols: ${data.cols}`;
  document.body.classList.toggle("crowded-page", IS_CROWDED);
  byId("board").classList.toggle("crowded", IS_CROWDED);
  watchGestures(byId("stage"), { tap: nameTappedTile, swipe: makeMove });
}

function setUpButtons() {
  for (const move of MOVES) {
    const button = element("button", "", element("span", ""), element("span", ""));
    button.onclick = () => makeMove(move);
    byId("moves").append(button);
  }
  for (const { id, run } of ACTIONS) byId(id).onclick = run;
  byId("enlarge").hidden = !IS_CROWDED;
  // A script closes the dialog, because the playground's sandboxed frame blocks the usual
  // `<form method="dialog">`.
  byId("close").onclick = () => valuesDialog.close();
}

function setUpOverview() {
  const { canvas } = overview;
  watchGestures(canvas, {
    tap(at) {
      const id = overview.stateAt(at);
      if (id !== null) goTo(firstVisitOf(id));
    },
    drag: (x, y) => overview.pan(x, y),
    pinch: (factor, at) => overview.zoom(factor, at),
  });
  // A click must not give the focus to the overview, because the arrow keys would then select dots
  // and no longer make moves.
  canvas.onmousedown = (event) => event.preventDefault();
  addEventListener("pointerup", () => {
    const lacksFocus = IS_EMBEDDED && !document.hasFocus();
    if (lacksFocus || document.activeElement === canvas) {
      byId("board").focus({ preventScroll: true });
    }
  });
  canvas.onmousemove = (event) => {
    const isDragging = event.buttons !== 0;
    showPreview(isDragging ? null : overview.stateAt({ x: event.offsetX, y: event.offsetY }));
  };
  canvas.onmouseleave = () => showPreview(null);
}

setUpBoard();
setUpButtons();
setUpOverview();
addEventListener("keydown", onKey);
watchHost(followAddress);
followAddress();
