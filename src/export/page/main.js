// Where the user is, and every way to go somewhere else.

const PLAYBACK_MS = 700;

const overview = new Overview(/** @type {HTMLCanvasElement} */ (byId("overview")));
let here = START;
/** The timer of the playback, while there is one. */
let playback = 0;

/** @param {string} text */
const say = (text) => void (byId("note").textContent = text);

/** @param {Place} place */
function show(place) {
  showBoard(place, here);
  here = place;
  for (const showPart of [showTrail, showParents, showChildren, showMoves]) showPart(place);
  overview.show(place);
  const parts = [fill(words.state, { id: stateNumber(place.id), played: place.path.length })];
  if (data.horizon !== null) parts.push(fill(words.left, { left: movesLeft(place) }));
  byId("state").textContent = [...parts, bestLabel(bestOf(place))].join(" · ");
  byId("undo").ariaDisabled = byId("reset").ariaDisabled = String(!place.previous);
  say("");
  preview(null);
}

/** Shows a board beside the dots: the one under the pointer, or else the current one if the large
 * board may be out of sight. @param {number | null} id */
function preview(id) {
  const isApart =
    byId("overview").getBoundingClientRect().top > byId("here").getBoundingClientRect().bottom;
  const place = id === null ? here : placeOf(id);
  byId("preview").hidden = id === null && !isApart;
  byId("preview").replaceChildren(thumbnail(place), bestLabel(bestOf(place)));
}

/** @param {Place} place */
function showMoves(place) {
  const outcomes = MOVES.map((move) => tryMove(place, move));
  const top = Math.max(...outcomes.map(({ best }) => best ?? -1));
  outcomes.forEach(({ kind, best }, move) => {
    const button = byId("moves").children[move];
    button.className = best === top ? "best" : "";
    button.ariaDisabled = String(kind !== "open");
    button.children[0].textContent = `${ARROWS[move]} ${words.moves[move]}`;
    button.children[1].textContent = bestLabel(best) || (kind === "idle" ? words.noChange : "–");
  });
}

/** @param {Place} place */
function go(place) {
  stop();
  writeAddress(place.path, false);
  show(place);
}

/** Why `move` cannot be made from `place`, and what to do. @param {Place} place @param {Move} move */
function whyNot(place, move) {
  const { kind } = tryMove(place, move);
  const values = {
    move: words.moves[move],
    path: spell([...place.path, move]),
    moves: data.horizon ?? 0,
  };
  if (data.horizon === 0 && data.complete) return words.noMoves;
  if (MOVES.every((move) => tryMove(place, move).kind === "idle")) return words.stuck;
  if (kind === "idle") return fill(words.whyIdle, values);
  if (kind === "absent") return fill(words.whyAbsent, values);
  return fill(data.complete ? words.whySpent : words.whyStopped, values);
}

/** @param {Move} move */
function makeMove(move) {
  const { next } = tryMove(here, move);
  if (next) go(next);
  else say(whyNot(here, move));
}

/** The headings and keys, which change only with the language. */
function showHeadings() {
  const tile = data.tiles[data.states[0][2]].label || "0";
  const title = fill(data.path.length > 0 ? words.title : words.titleAtStart, {
    tile,
    path: spell(data.path),
  });
  byId("title").textContent = data.complete ? title : `${words.incomplete}: ${title}`;
  const shown = data.states.length;
  const total = data.counts.reduce((sum, count) => sum + count);
  byId("overview-title").textContent =
    shown < total ? fill(words.someStates, { shown, total }) : words.everyState;
  showKey(
    "tile-key",
    words.tiles,
    data.keyed.map((rank) => data.tiles[rank]),
  );
  showKey(
    "dot-key",
    words.best,
    data.shades.map((shade) => ({ ...shade, label: data.tiles[shade.rank].label || "0" })),
  );
}

function followAddress() {
  followHost();
  showHeadings();
  stop();
  const path = readAddress();
  const { place, blocked } = play(path ?? []);
  show(place);
  if (!path) say(words.badAddress);
  if (blocked !== null) say(`${words.goesFurther} ${whyNot(place, blocked)}`);
}

function stop() {
  clearInterval(playback);
  playback = 0;
  byId("play").textContent = words.play;
}

/** Plays the optimal path: on from here if this is on the way, else from the start. */
function togglePlayback() {
  if (playback) return stop();
  if (data.path.length === 0)
    return say(data.states.length > 1 ? words.noBetter : whyNot(START, 0));
  const goesOn = isOptimal(here.path) && here.path.length < data.path.length;
  const next = () => tryMove(here, data.path[here.path.length]).next ?? here;
  go(goesOn ? next() : START);
  if (here.path.length === data.path.length) return;
  byId("play").textContent = words.stop;
  playback = setInterval(() => {
    show(next());
    writeAddress(here.path, true);
    if (here.path.length === data.path.length) stop();
  }, PLAYBACK_MS);
}

/** Names the tile at a point of the stage, which a crowded board has no room to do. @param {Point} at */
function nameTile(at) {
  const stage = byId("stage").getBoundingClientRect();
  const board = byId("board").getBoundingClientRect();
  const row = Math.floor(((stage.top + at.y - board.top) / board.height) * data.rows);
  const col = Math.floor(((stage.left + at.x - board.left) / board.width) * data.cols);
  if (!IS_CROWDED || row < 0 || col < 0 || row >= data.rows || col >= data.cols) return;
  const tile = data.tiles[boardOf(here)[row * data.cols + col]].label || words.empty;
  say(fill(words.cell, { row: row + 1, col: col + 1, tile }));
}

function enlarge() {
  const dialog = /** @type {HTMLDialogElement} */ (byId("enlarged"));
  dialog.lastElementChild?.replaceChildren(valueTable(here));
  dialog.showModal();
}

/** Each button, its keys, and what they do. @type {[string, string[], () => void][]} */
const ACTIONS = [
  ["undo", ["Backspace"], () => go(here.previous ?? here)],
  ["reset", ["Home"], () => go(START)],
  ["play", ["p", "P"], togglePlayback],
  ["enlarge", ["v", "V"], enlarge],
  ["zoom-in", ["+", "="], () => overview.zoom(1.6)],
  ["zoom-out", ["-"], () => overview.zoom(1 / 1.6)],
  ["fit", ["f", "F"], () => overview.zoom(0)],
];

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || byId("enlarged").hasAttribute("open"))
    return;
  if (event.target === overview.canvas && ["Escape", "Enter"].includes(event.key))
    return byId("board").focus();
  const move = MOVES.find((move) => ARROW_KEYS[move] === event.key);
  const action = ACTIONS.find(([, keys]) => keys.includes(event.key));
  if (move === undefined && !action) return;
  event.preventDefault();
  if (move === undefined) action?.[2]();
  else if (event.shiftKey) overview.pan([0, 0, 60, -60][move], [60, -60, 0, 0][move]);
  else if (event.target === overview.canvas) go(placeOf(overview.stateToward(move)));
  else makeMove(move);
  // A board that had the focus may have been replaced.
  if (document.activeElement === document.body) byId("board").focus({ preventScroll: true });
}

document.body.style.cssText = `--rows: ${data.rows}; --cols: ${data.cols}`;
byId("board").classList.toggle("crowded", IS_CROWDED);
byId("enlarge").hidden = !IS_CROWDED;
document.body.classList.toggle("crowded-page", IS_CROWDED);
for (const move of MOVES) {
  const button = element("button", "", element("span", ""), element("span", ""));
  byId("moves").appendChild(button).onclick = () => makeMove(move);
}
for (const [id, , act] of ACTIONS) byId(id).onclick = act;
// The playground's frame may not submit a form, so a `<form method="dialog">` would not close it.
byId("close").onclick = () => /** @type {HTMLDialogElement} */ (byId("enlarged")).close();
watchGestures(byId("stage"), {
  tap: nameTile,
  swipe: makeMove,
});
watchGestures(overview.canvas, {
  tap(at) {
    const id = overview.stateAt(at);
    if (id !== null) go(placeOf(id));
  },
  drag: (x, y) => overview.pan(x, y),
  pinch: (factor, at) => overview.zoom(factor, at),
});
// A click on the overview should leave the arrow keys playing moves.
byId("overview").onmousedown = (event) => event.preventDefault();
addEventListener("pointerup", () => {
  if ((IS_EMBEDDED && !document.hasFocus()) || document.activeElement === overview.canvas)
    byId("board").focus({ preventScroll: true });
});
byId("overview").onmousemove = (event) =>
  preview(event.buttons ? null : overview.stateAt({ x: event.offsetX, y: event.offsetY }));
overview.canvas.onmouseleave = () => preview(null);
addEventListener("keydown", onKey);
watchHost(followAddress);
followAddress();
