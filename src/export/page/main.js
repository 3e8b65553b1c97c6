// Where the user is, and every way to go somewhere else.

const ARROWS = ["↑", "↓", "←", "→"];
const ARROW_KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];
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
  const left = data.horizon === null ? "" : ` · ${movesLeft(place)} left`;
  byId("state").textContent =
    `State ${place.id} · ${place.path.length} played${left} · ${bestLabel(bestOf(place))}`;
  byId("undo").ariaDisabled = byId("reset").ariaDisabled = String(!place.previous);
  say("");
}

/** @param {Place} place */
function showMoves(place) {
  const outcomes = MOVES.map((move) => tryMove(place, move));
  const top = Math.max(...outcomes.map(({ best }) => best ?? -1));
  outcomes.forEach(({ kind, best }, move) => {
    const button = byId("moves").children[move];
    button.className = best === top ? "best" : "";
    button.ariaDisabled = String(kind !== "open");
    button.children[1].textContent = bestLabel(best) || (kind === "idle" ? "no change" : "–");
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
  const [{ kind }, { name }] = [tryMove(place, move), data.moves[move]];
  if (kind === "idle") return `Moving ${name} changes nothing, so it is not a move. Try another.`;
  if (kind === "absent") {
    return `Moving ${name} leads to a state that this page has no room for. To follow it, export again with --keep ${spell([...place.path, move])}.`;
  }
  const remedy = data.complete ? "a higher -k" : "higher limits";
  return `All ${data.horizon} moves are used. Undo one, or export again with ${remedy}.`;
}

/** @param {Move} move */
function makeMove(move) {
  const { next } = tryMove(here, move);
  if (next) go(next);
  else say(whyNot(here, move));
}

function followAddress() {
  stop();
  const path = readAddress();
  const { place, blocked } = play(path ?? []);
  show(place);
  if (!path) say("The address does not end in moves. After #, write U, D, L and R.");
  if (blocked !== null) say(`The address goes further. ${whyNot(place, blocked)}`);
}

function stop() {
  clearInterval(playback);
  playback = 0;
  byId("play").textContent = "Play best";
}

/** Plays the optimal path: on from here if this is on the way, else from the start. */
function togglePlayback() {
  if (playback) return stop();
  if (data.path.length === 0) return say("No move improves on the start.");
  const goesOn = isOptimal(here.path) && here.path.length < data.path.length;
  const next = () => tryMove(here, data.path[here.path.length]).next ?? here;
  go(goesOn ? next() : START);
  if (here.path.length === data.path.length) return;
  byId("play").textContent = "Stop";
  playback = setInterval(() => {
    show(next());
    writeAddress(here.path, true);
    if (here.path.length === data.path.length) stop();
  }, PLAYBACK_MS);
}

/** Names the tile at a point of the stage, which a crowded board has no room to do. @param {Point} at */
function nameTile(at) {
  const [stage, board] = [byId("stage"), byId("board")].map((view) => view.getBoundingClientRect());
  const row = Math.floor(((stage.top + at.y - board.top) / board.height) * data.rows);
  const col = Math.floor(((stage.left + at.x - board.left) / board.width) * data.cols);
  if (!IS_CROWDED || row < 0 || col < 0 || row >= data.rows || col >= data.cols) return;
  say(
    `Row ${row + 1}, column ${col + 1}: ${data.tiles[boardOf(here)[row * data.cols + col]].label || "empty"}`,
  );
}

function enlarge() {
  const [dialog, cell] = [/** @type {HTMLDialogElement} */ (byId("enlarged")), 36];
  const picture = boardPicture(boardOf(here), Math.ceil(cell * devicePixelRatio), true);
  picture.style.width = `${cell * data.cols}px`;
  dialog.lastElementChild?.replaceChildren(picture);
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
showKey(
  "tile-key",
  "tiles",
  data.keyed.map((rank) => data.tiles[rank]),
);
showKey(
  "dot-key",
  "best",
  data.shades.map((shade) => ({ ...shade, label: data.tiles[shade.rank].label || "0" })),
);
for (const move of MOVES) {
  const name = element("span", "", `${ARROWS[move]} ${data.moves[move].name}`);
  byId("moves").appendChild(element("button", "", name, element("span", ""))).onclick = () =>
    makeMove(move);
}
for (const [id, , act] of ACTIONS) byId(id).onclick = act;
watchGestures(byId("stage"), {
  tap: nameTile,
  swipe: (x, y) => makeMove(Math.abs(y) > Math.abs(x) ? (y < 0 ? 0 : 1) : x < 0 ? 2 : 3),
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
addEventListener("keydown", onKey);
addEventListener("hashchange", followAddress);
followAddress();
