// The worker: it runs the engine, and tells the page how far that has come.

const TICK_MS = 100;
let lastTick = 0;

/** The engine calls this. @param {string} stage @param {number | undefined} place @param {number} done */
function tick(stage, place, done) {
  const isDue = performance.now() - lastTick >= TICK_MS;
  if (isDue && stage !== "counted") lastTick = performance.now();
  if (isDue || stage === "counted") postMessage({ progress: { stage, place, done } });
}
Object.assign(self, { tick });

onmessage = ({ data }) => {
  if (data.module) return void wasm_bindgen.initSync({ module: data.module });
  lastTick = performance.now();
  try {
    const bytes = wasm_bindgen.ask(data.question, data.isHurried);
    postMessage({ bytes }, { transfer: [bytes.buffer] });
  } catch (error) {
    // Anything but a refusal has left the engine unusable, which only a lack of memory does.
    postMessage(typeof error === "string" ? { refusal: JSON.parse(error) } : { isBroken: true });
  }
};
