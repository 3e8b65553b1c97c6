// Ties the parts together: the player's path, the buttons, the keys and the URL.

const PLAYBACK_MILLISECONDS = 600;
const PAN_PIXELS = 80;
const ZOOM_STEP = 1.5;

/** @type {Record<string, [move: Move, x: number, y: number] | undefined>} */
const ARROWS = {
  ArrowUp: ["U", 0, 1],
  ArrowDown: ["D", 0, -1],
  ArrowLeft: ["L", 1, 0],
  ArrowRight: ["R", -1, 0],
};

const model = new Model(JSON.parse(byId("data").textContent ?? ""));
const graphView = new GraphView(/** @type {HTMLCanvasElement} */ (byId("graph")), model, (state) =>
  jump(model.routeTo(state)),
);
const boardView = new BoardView(byId("board"), model);
const panel = new Panel(model, playMove, jump);
let current = [model.start];
let playback = 0;

/**
 * @param {Step[]} steps
 * @param {boolean} animated
 */
function show(steps, animated) {
  current = steps;
  boardView.show(steps, animated);
  graphView.show(steps);
  panel.show(steps);
  history.replaceState(null, "", "#" + steps.map(({ move }) => move).join(""));
}

/** @param {Step[]} steps */
function jump(steps) {
  stopPlayback();
  show(steps, false);
}

/** @param {Move} move */
function playMove(move) {
  stopPlayback();
  const next = model.advance(current[current.length - 1], move);
  if (typeof next === "string") panel.note(`${MOVE_NAMES[move]}: ${next}.`);
  else show([...current, next], true);
}

function stopPlayback() {
  clearInterval(playback);
  playback = 0;
  byId("play").textContent = "Play optimal path";
}

function togglePlayback() {
  if (playback) return stopPlayback();
  const optimal = model.walk(model.summary.path);
  jump([model.start]);
  if (optimal.length === 1) return panel.note("No move improves on the start.");
  byId("play").textContent = "Stop";
  playback = setInterval(() => {
    show(optimal.slice(0, current.length + 1), true);
    if (current.length === optimal.length) stopPlayback();
  }, PLAYBACK_MILLISECONDS);
}

function followUrl() {
  const path = location.hash.slice(1).toUpperCase();
  jump(model.walk(path));
  if (current.length <= path.length)
    panel.note("The rest of the path in the address is not in this graph.");
}

/** @type {[button: string, keys: string[], action: () => void][]} */
const COMMANDS = [
  ["play", ["p"], togglePlayback],
  ["undo", ["backspace"], () => jump(current.slice(0, Math.max(1, current.length - 1)))],
  ["reset", ["home"], () => jump([model.start])],
  ["fit", ["f"], () => graphView.fit()],
  ["zoom-in", ["+", "="], () => graphView.zoom(ZOOM_STEP)],
  ["zoom-out", ["-"], () => graphView.zoom(1 / ZOOM_STEP)],
];

for (const [button, , action] of COMMANDS) byId(button).addEventListener("click", action);

addEventListener("keydown", (event) => {
  const arrow = ARROWS[event.key];
  const command = COMMANDS.find(([, keys]) => keys.includes(event.key.toLowerCase()));
  if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || command)) return;
  event.preventDefault();
  if (!arrow) command?.[2]();
  else if (event.shiftKey) graphView.pan(arrow[1] * PAN_PIXELS, arrow[2] * PAN_PIXELS);
  else playMove(arrow[0]);
});
addEventListener("hashchange", followUrl);
followUrl();
