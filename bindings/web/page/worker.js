// This script runs in a Web Worker. It runs the searches one at a time, and reports their progress
// to the page.

/** The worker reports the progress of a search at most once in this many milliseconds. */
const REPORT_INTERVAL_MS = 100;
let lastReportAt = 0;

/**
 * Passes the progress of a search on to the page. The Rust engine calls this function.
 * @param {string} stage
 * @param {number | undefined} layer
 * @param {number} done
 */
function noteProgress(stage, layer, done) {
  if (stage === "counted") {
    // Every finished depth is reported, because the page shows these if the user stops the count.
    postMessage({ counted: { depth: layer, states: done } });
  } else if (performance.now() - lastReportAt >= REPORT_INTERVAL_MS) {
    lastReportAt = performance.now();
    postMessage({ progress: { stage, layer, done } });
  }
}
Object.assign(self, { noteProgress });

onmessage = ({ data }) => {
  if (data.module) {
    wasm_bindgen.initSync({ module: data.module });
    return;
  }
  lastReportAt = performance.now();
  const reply = callEngine(data.question, data.isHurried);
  postMessage({ reply }, { transfer: reply.bytes ? [reply.bytes.buffer] : [] });
};
