// The puzzle: its answer, its counts and its graph.

/** The viewer gets so many states, which it opens at once even on a phone. */
const VIEWER_NODES = 3000;
const STEP_MS = 700;

/** The timer of the path's playback. */
let playback = 0;

const grouped = (/** @type {number | bigint} */ count) => count.toLocaleString("en-US");
const viewerFrame = () => byId("viewer").querySelector("iframe");
const hostSettings = () => ({ language, theme, screen: innerHeight, path: question.path });

function clearPuzzle() {
  clearInterval(playback);
  for (const key of ["maxTile", "path", "totalStates"]) delete byId("answer").dataset[key];
  for (const id of ["answer", "counts", "graph"]) byId(id).ariaBusy = "true";
}

/** What the counts, the graph and a download are of. @param {Board} board */
function puzzleAsked(board) {
  const moves = movesAsked();
  if (moves === null && question.dedup === "none") throw { message: words.endlessTree };
  return { board, moves, symmetry: question.symmetry, dedup: question.dedup };
}

/** @param {Board} board */
async function showPuzzle(board) {
  const puzzle = puzzleAsked(board);
  const { moves } = puzzle;
  const posted = /^\d{1,15}$/.test(question.posted) ? Number(question.posted) : null;
  const answer = await engine.askOrSettle({ ask: "solve", board, moves, posted });
  showAnswer(answer, posted);

  // A Stop is also for the work that would follow.
  if (answer.solution.stopped === "time") return;
  const stats = await engine.ask({ ask: "count", ...puzzle }).catch(countedSoFar);
  showCounts(stats);
  if (stats.stopped === "cancelled") return;

  const page = await engine.askForBytes({
    ask: "export",
    ...puzzle,
    format: "html",
    max_nodes: VIEWER_NODES,
  });
  const frame = element("iframe", "");
  frame.sandbox.add("allow-scripts");
  Object.assign(frame, {
    title: words.graph,
    name: JSON.stringify(hostSettings()),
    srcdoc: new TextDecoder().decode(page),
  });
  frame.style.height = viewerFrame()?.style.height ?? "";
  byId("viewer").replaceChildren(frame);
  byId("graph").ariaBusy = "false";
}

/** What a count had finished when it was stopped. @param {unknown} error */
function countedSoFar(error) {
  if (!wasStopped(error)) throw error;
  const layers = [{ depth: 0, states: 1 }, ...engine.layers];
  const total_states = layers.reduce((sum, { states }) => sum + states, 0);
  return { complete: false, stopped: "cancelled", total_states, layers };
}

/** @param {any} answer @param {number | null} posted */
function showAnswer({ solution, marks, dispute, standstill }, posted) {
  const { max_tile: tile, path, boards, complete } = solution;
  byId("answer").ariaBusy = "false";
  if (complete) Object.assign(byId("answer").dataset, { maxTile: tile, path });
  byId("tile").textContent = complete ? tile : `≥ ${tile}`;
  const remarks = [
    complete
      ? fill(question.k === "all" ? words.largestEver : words.largest, { moves: question.k })
      : `${whyStopped(solution.stopped)} ${fill(words.bounds, { tile, bound: solution.upper_bound })}`,
  ];
  if (standstill === "stuck") remarks.push(words.stuck);
  else if (standstill?.out_of_moves)
    remarks.push(fill(words.needsMore, { moves: standstill.out_of_moves }));
  else if (standstill) remarks.push(words.noBetter);
  byId("claim").textContent = remarks.join(" ");

  const verdict = [fill(dispute ? words.postedWrong : words.postedRight, { posted: posted ?? "" })];
  if (dispute?.right_for) {
    const { start, end } = dispute.right_for;
    verdict.push(fill(words.rightFor, { moves: start === end ? start : `${start}–${end}` }));
  }
  byId("verdict").textContent = complete && posted !== null ? verdict.join(" ") : "";
  byId("verdict").className = dispute ? "wrong" : "";

  const labels = [
    words.start,
    ...[...path].map((letter) => ARROWS[LETTERS.indexOf(letter)] + letter),
  ];
  const steps = labels.map((label) => element("button", "", label));
  const showStep = (/** @type {number} */ step) => {
    drawBoard("step-board", boards[step], marks[step]);
    steps.forEach((button, index) => (button.ariaPressed = String(index === step)));
  };
  steps.forEach((button, step) => {
    button.onclick = () => {
      clearInterval(playback);
      showStep(step);
    };
  });
  byId("steps").replaceChildren(...steps);
  byId("play-path").hidden = path === "";
  byId("play-path").onclick = () => {
    let step = 0;
    clearInterval(playback);
    showStep(step);
    playback = setInterval(
      () => (++step < steps.length ? showStep(step) : clearInterval(playback)),
      STEP_MS,
    );
  };
  showStep(path.length);
}

/** @param {{complete: boolean, stopped?: string, total_states: number, layers: {depth: number, states: number}[]}} stats */
function showCounts({ complete, stopped, total_states, layers }) {
  /** More digits than this say no more than the power does. */
  const MOST_SPELT_OUT = 15;
  byId("counts").ariaBusy = "false";
  if (complete) byId("answer").dataset.totalStates = String(total_states);
  const deepest = layers.length - 1;
  const sequences = (/** @type {number} */ depth) =>
    depth <= MOST_SPELT_OUT ? grouped(4 ** depth) : `4^${depth}`;
  const rows = layers.map(({ depth, states }) => {
    const bar = element("div", "bar", element("div", ""));
    bar.style.cssText = `--all: ${(depth + 0.1) / (deepest + 0.1)}; --kept: ${(Math.log2(states) / 2 + 0.1) / (depth + 0.1)}`;
    const cells = [String(depth), sequences(depth), grouped(states), bar];
    return element("tr", "", ...cells.map((cell) => element("td", "", cell)));
  });
  byId("layers").replaceChildren(...rows);
  const all = deepest <= MOST_SPELT_OUT ? grouped((4 ** (deepest + 1) - 1) / 3) : `> 4^${deepest}`;
  const total = fill(words.total, { states: grouped(total_states), all });
  byId("total").textContent = complete
    ? total
    : `${whyStopped(stopped)} ${fill(words.upTo, { depth: deepest })} ${total}`;
}

/** @param {string} format */
function download(format) {
  return attempt(async () => {
    const puzzle = puzzleAsked(await readBoard());
    const bytes = await engine.askForBytes({ ask: "export", ...puzzle, format });
    const href = URL.createObjectURL(new Blob([bytes]));
    Object.assign(element("a", ""), { href, download: `slidegraph.${format}` }).click();
    setTimeout(URL.revokeObjectURL, 60_000, href);
  });
}

/** The viewer tells its height, and the path that is played in it. @param {MessageEvent} event */
function hearViewer({ source, data }) {
  const frame = viewerFrame();
  if (!frame || source !== frame.contentWindow) return;
  if (data.height) frame.style.height = `${Number(data.height)}px`;
  if (data.path === undefined) return;
  question.path = String(data.path);
  writeAddress();
}

const tellViewer = () => viewerFrame()?.contentWindow?.postMessage(hostSettings(), "*");
