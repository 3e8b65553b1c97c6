// Gets results from the engine. A result is always looked up by the question that it answers, so
// the page cannot show a result beside another question, however late that result arrives.

/** @typedef {number[][]} Board */
/** @typedef {{ask: string, [setting: string]: unknown}} Question See `Question` in src/lib.rs. */
/** @typedef {{value?: any, problem?: Problem}} Result It has either a value or a problem. */
/** @typedef {{stage: string, layer?: number, done: number}} Progress */
/**
 * A question that the worker is answering.
 * @typedef {object} Job
 * @property {Question} question
 * @property {string} key The question as JSON.
 * @property {Progress | null} progress The latest report from the worker.
 * @property {{depth: number, states: number}[]} layers The depths that a count has finished.
 * @property {number} endTimer The timer that ends this job once it is no longer wanted, or 0.
 */

/** A job that is no longer wanted gets this long to finish. Ending it costs a new worker, and the
 * worker may hold a solved game. */
const GRACE_MS = 200;
/** How many results of quick questions are remembered. One drawing of the page needs only a few. */
const QUICK_RESULTS_KEPT = 16;

/** @type {Map<string, Result>} */
const quickResults = new Map();

/** Unpacks and compiles the engine, and starts the copy that runs on the page's own thread. */
async function loadEngine() {
  const base64 = byId("engine").textContent ?? "";
  const packed = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(stream).arrayBuffer());
  await wasm_bindgen({ module_or_path: module });
  return module;
}

/**
 * The answer to an export is the bytes of a file. Every other answer is JSON.
 * @param {Question} question @param {ReturnType<typeof callEngine>} reply @returns {Result}
 */
function decodeReply(question, { bytes, problem }) {
  if (problem) return { problem };
  return { value: question.ask === "export" ? bytes : JSON.parse(new TextDecoder().decode(bytes)) };
}

/**
 * Answers at once a question that needs no search, such as reading a board.
 * @param {Question} question @returns {Result}
 */
function askNow(question) {
  const key = JSON.stringify(question);
  const result = quickResults.get(key) ?? decodeReply(question, callEngine(key, false));
  // A Map keeps the order of insertion, so its first key is the one that was used longest ago.
  quickResults.delete(key);
  quickResults.set(key, result);
  if (quickResults.size > QUICK_RESULTS_KEPT) quickResults.delete([...quickResults.keys()][0]);
  return result;
}

/** Runs the questions that need a search in a worker, one at a time. */
class Searches {
  /** The questions that the page needs answered, the most urgent first. @type {Question[]} */
  wanted = [];
  /** The results of the wanted questions, by the JSON of each question. @type {Map<string, Result>} */
  results = new Map();
  /** The JSON of each wanted question that had no result when the user pressed Stop.
   * @type {Set<string>} */
  stopped = new Set();
  /** @type {Job | null} */
  job = null;
  /** @type {Worker | null} */
  worker = null;

  /**
   * @param {WebAssembly.Module} module
   * @param {{onResult: () => void, onProgress: () => void}} listeners
   */
  constructor(module, listeners) {
    this.module = module;
    this.listeners = listeners;
    const code = ["shared", "worker"].map((id) => byId(id).textContent ?? "");
    this.workerAddress = URL.createObjectURL(new Blob(code, { type: "text/javascript" }));
  }

  /** The result of `question`, or undefined while there is none. @param {Question | null} question */
  resultOf(question) {
    return this.results.get(JSON.stringify(question));
  }

  /** Sets which questions the page needs, and forgets all other results. @param {Question[]} questions */
  want(questions) {
    this.wanted = questions;
    const keys = new Set(questions.map((question) => JSON.stringify(question)));
    for (const store of [this.results, this.stopped]) {
      for (const key of store.keys()) if (!keys.has(key)) store.delete(key);
    }

    const next = questions.find((question) => !this.resultOf(question));
    const { job } = this;
    if (!job) {
      if (next) this.start(next);
    } else if (job.key === JSON.stringify(next)) {
      clearTimeout(job.endTimer);
      job.endTimer = 0;
    } else {
      job.endTimer ||= setTimeout(() => {
        this.endWorker();
        this.listeners.onResult();
      }, GRACE_MS);
    }
  }

  /** Whether a wanted question has no result yet. */
  get isBusy() {
    return this.wanted.some((question) => !this.resultOf(question));
  }

  /**
   * Ends the running search. A count keeps the depths that it has reported. Each other question
   * without a result is asked again in a hurry, which gives a partial result.
   */
  stop() {
    const { job } = this;
    if (!job || this.stopped.has(job.key)) return;
    for (const question of this.wanted) {
      if (!this.resultOf(question)) this.stopped.add(JSON.stringify(question));
    }
    if (job.question.ask === "count") {
      const layers = [{ depth: 0, states: 1 }, ...job.layers];
      const total_states = layers.reduce((sum, { states }) => sum + states, 0);
      const value = { complete: false, stopped: "cancelled", total_states, layers };
      this.results.set(job.key, { value });
    }
    this.endWorker();
  }

  /** Forgets the partial results that Stop left, so that their questions are asked again in full. */
  resume() {
    if (this.job && this.stopped.has(this.job.key)) this.endWorker();
    for (const key of this.stopped) this.results.delete(key);
    this.stopped.clear();
  }

  /** @param {Question} question */
  start(question) {
    const key = JSON.stringify(question);
    /** @type {Job} */
    const job = { question, key, progress: null, layers: [], endTimer: 0 };
    this.job = job;
    if (!this.worker) {
      this.worker = new Worker(this.workerAddress);
      this.worker.postMessage({ module: this.module });
    }
    this.worker.onmessage = ({ data }) => {
      if (data.reply) return this.finish(job, data.reply);
      if (data.counted) job.layers.push(data.counted);
      if (data.progress) job.progress = data.progress;
      this.listeners.onProgress();
    };
    this.worker.onerror = ({ message }) =>
      this.finish(job, { problem: { kind: "bug", message }, hasCrashed: true });
    this.worker.postMessage({ question: key, isHurried: this.stopped.has(key) });
  }

  /** @param {Job} job @param {ReturnType<typeof callEngine>} reply */
  finish(job, reply) {
    clearTimeout(job.endTimer);
    this.results.set(job.key, decodeReply(job.question, reply));
    this.job = null;
    if (reply.hasCrashed) this.endWorker();
    this.listeners.onResult();
  }

  /** Terminates the worker. This is the only way to end a search early: a busy worker hears no
   * message, and a page that is opened from a disk may not share memory with its worker. */
  endWorker() {
    clearTimeout(this.job?.endTimer);
    if (this.worker) {
      Object.assign(this.worker, { onmessage: null, onerror: null });
      this.worker.terminate();
    }
    this.worker = null;
    this.job = null;
  }
}

const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
