// Asking the engine, which runs in a worker so that the page never freezes.

/** @typedef {number[][]} Board */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{message?: string, line?: number, excerpt?: string, option?: string, values?: string[], stopped?: string}} Refusal */
/** @typedef {{stage: string, place?: number, done: number}} Progress */

/** A worker that has not stopped by then is ended. */
const STOP_MS = 4000;
/** What a question ends with once a newer one has taken its place. */
const SUPERSEDED = Symbol("superseded");

class Engine {
  /** @type {Promise<WebAssembly.Module>} */
  module = unpackEngine();
  /** @type {Worker | null} */
  worker = null;
  /** Questions are asked one at a time. @type {Promise<unknown>} */
  queue = Promise.resolve();
  /** Counts up when all earlier questions lose their point. */
  round = 0;
  /** Ends the work in hand, which then gives what it has finished. */
  stop = () => {};

  /** @param {(progress: Progress | null) => void} onProgress Gets null when the work ends. */
  constructor(onProgress) {
    this.onProgress = onProgress;
  }

  supersede() {
    this.round += 1;
    this.stop();
  }

  /** @param {object} question @returns {Promise<any>} */
  async ask(question) {
    return JSON.parse(new TextDecoder().decode(await this.askForBytes(question)));
  }

  /** @param {object} question @returns {Promise<Uint8Array<ArrayBuffer>>} */
  async askForBytes(question) {
    const { round } = this;
    const answer = this.queue.then(() => (round === this.round ? this.send(question) : null));
    this.queue = answer.catch(() => null);
    await this.queue;
    if (round !== this.round) throw SUPERSEDED;
    return /** @type {Promise<Uint8Array<ArrayBuffer>>} */ (answer);
  }

  async start() {
    const module = await this.module;
    const script = new Blob([byId("worker").textContent ?? ""], { type: "text/javascript" });
    const worker = new Worker(URL.createObjectURL(script));
    worker.postMessage({ module });
    return worker;
  }

  /** @param {object} question */
  async send(question) {
    const worker = (this.worker ??= await this.start());
    const leash = URL.createObjectURL(new Blob([]));
    let timer = 0;
    try {
      return await new Promise((resolve, reject) => {
        const abandon = (/** @type {string} */ stopped) => {
          worker.terminate();
          this.worker = null;
          reject({ stopped });
        };
        this.stop = () => {
          URL.revokeObjectURL(leash);
          timer ||= setTimeout(abandon, STOP_MS, "cancelled");
        };
        worker.onerror = () => abandon("memory");
        worker.onmessage = ({ data }) => {
          if (data.progress) {
            // A worker that is writing what it found has heard the Stop.
            if (data.progress.stage === "writing") clearTimeout(timer);
            this.onProgress(data.progress);
          } else if (data.isBroken) abandon("memory");
          else if (data.refusal) reject(data.refusal);
          else resolve(data.bytes);
        };
        worker.postMessage({ question: JSON.stringify(question), leash });
      });
    } finally {
      this.stop = () => {};
      clearTimeout(timer);
      URL.revokeObjectURL(leash);
      this.onProgress(null);
    }
  }
}

async function unpackEngine() {
  const packed = Uint8Array.from(atob(byId("engine").textContent ?? ""), (byte) =>
    byte.charCodeAt(0),
  );
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
