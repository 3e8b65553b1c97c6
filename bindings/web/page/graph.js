// The graph of states: the viewer, which is an exported page in a frame, and the downloads.

/** The viewer gets at most this many states, so that it opens at once even on a phone. */
const VIEWER_NODES = 3000;
/** How long the bytes of a download are kept, to give the browser time to save them. */
const DOWNLOAD_LIFETIME_MS = 60_000;

/**
 * The downloads, by the id of their buttons. `settings` override those of the question, and
 * `suffix` ends the file's name.
 * @type {Record<string, {settings: () => Record<string, string>, suffix: string}>}
 */
const DOWNLOADS = {
  "tree-dots": {
    settings: () => ({ format: "svg", nodes: "dots", dedup: "none" }),
    suffix: "-dots.svg",
  },
  "dag-dots": {
    settings: () => ({
      format: "svg",
      nodes: "dots",
      dedup: state.dedup === "global" ? "global" : "depth",
    }),
    suffix: "-dots.svg",
  },
  svg: { settings: () => ({ format: "svg" }), suffix: "-boards-near-optimal-path.svg" },
  dot: { settings: () => ({ format: "dot" }), suffix: "-boards-near-optimal-path.dot" },
  json: { settings: () => ({ format: "json" }), suffix: "-all-states.json" },
};

/** The result that the viewer's frame was made from. @type {Result | undefined} */
let viewerResult;
/** The settings that the viewer has, as JSON. They are sent again only when they change. */
let viewerKnows = "";

const viewerFrame = () => byId("viewer").querySelector("iframe");

/** See `host` in the viewer's host.js. */
function viewerSettings() {
  return { language: state.language, theme: currentTheme(), screen: innerHeight, path: state.path };
}

/** @param {Reading} reading */
function drawGraph(reading) {
  const question = puzzleQuestions(reading).viewer;
  const result = searches.resultOf(question);
  byId("graph").ariaBusy = String(question !== null && !result);
  setText("graph-title", state.dedup === "none" ? words().treeTitle : words().dagTitle);
  setText("graph-note", result?.problem ? describeProblem(result.problem) : waitingText(question));
  for (const id of Object.keys(DOWNLOADS)) setEnabled(byId(id), question !== null);
  drawProblem("download-problem", state.task?.fileName ? taskResult()?.problem : null);

  if (result !== viewerResult) {
    viewerResult = result;
    viewerFrame()?.remove();
    if (result?.value) byId("viewer").append(newViewer(result.value));
  }
  if (viewerKnows !== JSON.stringify(viewerSettings())) tellViewer();
}

/** @param {Uint8Array} page */
function newViewer(page) {
  const frame = element("iframe", "");
  const firstSettings = JSON.stringify(viewerSettings());
  viewerKnows = firstSettings;
  frame.sandbox.add("allow-scripts");
  Object.assign(frame, {
    title: words().graph,
    name: firstSettings,
    srcdoc: new TextDecoder().decode(page),
  });
  // The viewer does not hear a message that is sent while it loads.
  frame.onload = () => {
    if (viewerKnows !== firstSettings) tellViewer();
  };
  return frame;
}

function tellViewer() {
  viewerKnows = JSON.stringify(viewerSettings());
  viewerFrame()?.contentWindow?.postMessage(viewerSettings(), "*");
}

/** The viewer reports its height, the path that is played in it, and the Escape key.
 * @param {MessageEvent} event */
function hearViewer({ source, data }) {
  if (!source || source !== viewerFrame()?.contentWindow) return;
  // The box keeps this height while it has no viewer, so the page does not jump between questions.
  if (data.height) byId("viewer").style.height = `${Number(data.height)}px`;
  if (data.escape) stopWork();
  if (data.path !== undefined) {
    state.path = String(data.path);
    viewerKnows = JSON.stringify(viewerSettings());
  }
  draw();
}

/** Starts a download, whose name says what it shows: `2048-4x4-5-moves-tree-dots.svg`, for example.
 * @param {string} id */
function askForDownload(id) {
  const reading = readState();
  const question = { ask: "export", ...graphSettings(reading), ...DOWNLOADS[id].settings() };
  const size = `${reading.tiles.length}x${reading.tiles[0].length}`;
  const moves = fill("{moves}-{moves:move|moves}", { moves: question.moves ?? "all" });
  const kind = question.dedup === "none" ? "tree" : "dag";
  state.task = { question, fileName: `2048-${size}-${moves}-${kind}${DOWNLOADS[id].suffix}` };
}

/** @param {Uint8Array<ArrayBuffer>} bytes @param {string} fileName */
function saveFile(bytes, fileName) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(element("a", ""), { href, download: fileName }).click();
  setTimeout(URL.revokeObjectURL, DOWNLOAD_LIFETIME_MS, href);
}

function wireGraph() {
  for (const id of Object.keys(DOWNLOADS)) onPress(byId(id), () => askForDownload(id));
  addEventListener("message", hearViewer);
}
