// This file shows the graph of states and offers it as downloads. The graph is shown by the
// *viewer*, which is the same HTML page that `slidegraph export` writes, placed in an iframe.

/** The viewer gets at most this many states, so that it opens at once even on a phone. */
const VIEWER_NODES = 3000;
/**
 * A downloaded file stays in memory for this many milliseconds, so that the browser has time to
 * save the file.
 */
const DOWNLOAD_LIFETIME_MS = 60_000;

/**
 * Describes each download, under the id of its button. `settings` returns the export options, which
 * take priority over the user's choices on the page. `suffix` is the end of the file's name.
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

/**
 * The export that the viewer's iframe currently shows. The iframe is replaced only when this export
 * changes.
 * @type {Result | undefined}
 */
let viewerResult;
/**
 * The JSON of the settings that were last sent to the viewer. The page sends settings again only
 * when they differ from these.
 */
let viewerKnows = "";

const viewerFrame = () => byId("viewer").querySelector("iframe");

/**
 * Returns the settings that the playground sends to the viewer. `host` in src/export/page/host.js
 * describes them.
 */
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
  // The viewer misses any message that is sent while it loads. So if the settings changed during
  // that time, they are sent again.
  frame.onload = () => {
    if (viewerKnows !== firstSettings) tellViewer();
  };
  return frame;
}

function tellViewer() {
  viewerKnows = JSON.stringify(viewerSettings());
  viewerFrame()?.contentWindow?.postMessage(viewerSettings(), "*");
}

/**
 * Handles a message from the viewer's iframe. The viewer reports its height, the moves that the
 * user has played, and each press of the Escape key.
 * @param {MessageEvent} event
 */
function hearViewer({ source, data }) {
  if (!source || source !== viewerFrame()?.contentWindow) return;
  // The height is set on the box around the iframe. The box keeps that height while the next graph
  // is computed, so the page does not jump.
  if (data.height) byId("viewer").style.height = `${Number(data.height)}px`;
  if (data.escape) stopWork();
  if (data.path !== undefined) {
    state.path = String(data.path);
    viewerKnows = JSON.stringify(viewerSettings());
  }
  draw();
}

/**
 * Asks the engine for the download that belongs to the button `id`. The file's name describes its
 * content, as in `2048-4x4-5-moves-tree-dots.svg`.
 * @param {string} id
 */
function askForDownload(id) {
  const reading = readState();
  const question = { ask: "export", ...graphSettings(reading), ...DOWNLOADS[id].settings() };
  const size = `${reading.tiles.length}x${reading.tiles[0].length}`;
  const moves = fill("{moves}-{moves:move|moves}", { moves: question.moves ?? "all" });
  const kind = question.dedup === "none" ? "tree" : "dag";
  state.task = { question, fileName: `2048-${size}-${moves}-${kind}${DOWNLOADS[id].suffix}` };
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {string} fileName
 */
function saveFile(bytes, fileName) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(element("a", ""), { href, download: fileName }).click();
  setTimeout(URL.revokeObjectURL, DOWNLOAD_LIFETIME_MS, href);
}

function wireGraph() {
  for (const id of Object.keys(DOWNLOADS)) onPress(byId(id), () => askForDownload(id));
  addEventListener("message", hearViewer);
}
