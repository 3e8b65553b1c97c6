// The worker: it runs the engine, and looks now and then whether it is to stop.

const TICK_MS = 80;
/** The page revokes this address to stop the work. A busy worker gets no messages, and a file on
 * a disk may share no memory with one. */
let leash = "";
let lastTick = 0;

function isLeashCut() {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", leash, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

/** The engine calls this. @param {string} stage @param {number | undefined} place @param {number} done */
function tick(stage, place, done) {
  if (performance.now() - lastTick < TICK_MS) return false;
  lastTick = performance.now();
  postMessage({ progress: { stage, place, done } });
  if (!leash || !isLeashCut()) return false;
  // It is said once, so that what was found can still be written.
  leash = "";
  return true;
}
Object.assign(self, { tick });

onmessage = ({ data }) => {
  if (data.module) return void wasm_bindgen.initSync({ module: data.module });
  leash = data.leash;
  // Where a worker cannot see the page's addresses, the page ends the worker instead.
  if (isLeashCut()) leash = "";
  lastTick = performance.now();
  try {
    const bytes = wasm_bindgen.ask(data.question);
    postMessage({ bytes }, { transfer: [bytes.buffer] });
  } catch (error) {
    // Anything but a refusal has left the engine unusable, which only a lack of memory does.
    postMessage(typeof error === "string" ? { refusal: JSON.parse(error) } : { isBroken: true });
  }
};
