// Asking the engine, which runs in a worker so that the page never freezes.

/** @typedef {number[][]} Board */
/** @typedef {{message?: string, line?: number, excerpt?: string, option?: string, values?: string[], stopped?: string}} Refusal */
/** @typedef {{stage: string, place?: number, done: number}} Progress */

/** Work that has lost its point gets so long to end by itself, which keeps a solved game. */
const PATIENCE_MS = 200;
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
  /** Ends the work in hand, and its worker with it: a busy one hears no message, and a file on a
   * disk may share no memory with one. */
  stop = () => {};
  /** The layers that the work in hand has counted. @type {{depth: number, states: number}[]} */
  layers = [];

  /** @param {(progress: Progress | null) => void} onProgress Gets null when the work ends. */
  constructor(onProgress) {
    this.onProgress = onProgress;
  }

  supersede() {
    this.round += 1;
    setTimeout(this.stop, PATIENCE_MS);
  }

  /** @param {object} question @returns {Promise<any>} */
  async ask(question, isHurried = false) {
    return JSON.parse(new TextDecoder().decode(await this.askForBytes(question, isHurried)));
  }

  /** After a Stop, a second's work finds a good part of the answer again.
   * @param {object} question @returns {Promise<any>} */
  async askOrSettle(question) {
    try {
      return await this.ask(question);
    } catch (error) {
      if (!wasStopped(error)) throw error;
      return this.ask(question, true);
    }
  }

  /** @param {object} question @returns {Promise<Uint8Array<ArrayBuffer>>} */
  async askForBytes(question, isHurried = false) {
    const { round } = this;
    const answer = this.queue.then(() =>
      round === this.round ? this.send(question, isHurried) : null,
    );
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

  /** @param {object} question @param {boolean} isHurried */
  async send(question, isHurried) {
    const { round } = this;
    const worker = (this.worker ??= await this.start());
    if (round !== this.round) return null;
    let isOver = false;
    this.layers = [];
    try {
      return await new Promise((resolve, reject) => {
        const abandon = (/** @type {string} */ stopped) => {
          if (isOver) return;
          worker.onmessage = null;
          worker.terminate();
          this.worker = null;
          reject({ stopped });
        };
        this.stop = () => abandon("cancelled");
        worker.onerror = () => abandon("memory");
        worker.onmessage = ({ data: { progress, isBroken, refusal, bytes } }) => {
          if (progress?.stage === "counted")
            this.layers.push({ depth: progress.place, states: progress.done });
          else if (progress) this.onProgress(progress);
          else if (isBroken) abandon("memory");
          else if (refusal) reject(refusal);
          else resolve(bytes);
        };
        worker.postMessage({ question: JSON.stringify(question), isHurried });
      });
    } finally {
      isOver = true;
      this.onProgress(null);
    }
  }
}

/** @param {unknown} error */
const wasStopped = (error) => /** @type {Refusal} */ (error).stopped === "cancelled";

async function unpackEngine() {
  const packed = Uint8Array.from(atob(byId("engine").textContent ?? ""), (byte) =>
    byte.charCodeAt(0),
  );
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
