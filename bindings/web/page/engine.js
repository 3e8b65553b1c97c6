// This file gets results from the engine, which is the Rust library compiled to WebAssembly. Each
// result is stored under the JSON of the question that it answers, and the page looks results up by
// its current question. So a result that arrives late is never shown for a different board.

/** @typedef {number[][]} Board */
/**
 * @typedef {{ask: string, [setting: string]: unknown}} Question The enum `Question` in
 *   ../src/lib.rs lists the possible questions.
 */
/**
 * @typedef {{value?: any, problem?: Problem}} Result A result has either a value or a problem, and
 *   never both.
 */
/** @typedef {{stage: string, layer?: number, done: number}} Progress */
/**
 * A question that the worker is answering.
 * @typedef {object} Job
 * @property {Question} question
 * @property {string} key The question as JSON.
 * @property {Progress | null} progress The latest report from the worker.
 * @property {{depth: number, states: number}[]} layers If the question counts states, this list has
 *   the number of states at each depth that is finished so far.
 * @property {number} endTimer The timer that will terminate the job because the page no longer
 *   needs its result. The value is 0 while the page needs the result.
 */

/**
 * When the page no longer needs the result of a running search, the search may still run for this
 * many milliseconds. Ending a search means terminating the worker, which also throws away any
 * solved game that the worker has cached, so a short wait is often cheaper.
 */
const GRACE_MS = 200;
/** The size of the cache of `askNow`. Drawing the page asks the same few questions many times. */
const QUICK_RESULTS_KEPT = 16;

/** @type {Map<string, Result>} */
const quickResults = new Map();

/**
 * Decompresses and compiles the engine's WebAssembly, and starts one instance of the engine on the
 * main thread. The function returns the compiled module, from which a worker starts its own
 * instance.
 */
async function loadEngine() {
  const base64 = byId("engine").textContent ?? "";
  const packed = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(stream).arrayBuffer());
  await wasm_bindgen({ module_or_path: module });
  return module;
}

/**
 * Turns the engine's reply into a result. The reply to an `export` question is the bytes of a file,
 * and the reply to every other question is JSON.
 * @param {Question} question
 * @param {ReturnType<typeof callEngine>} reply
 * @returns {Result}
 */
function decodeReply(question, { bytes, problem }) {
  if (problem) return { problem };
  return { value: question.ask === "export" ? bytes : JSON.parse(new TextDecoder().decode(bytes)) };
}

/**
 * Asks the engine on the main thread, and returns the result immediately. Use this function only
 * for questions that need no search, such as reading a board.
 * @param {Question} question
 * @returns {Result}
 */
function askNow(question) {
  const key = JSON.stringify(question);
  const result = quickResults.get(key) ?? decodeReply(question, callEngine(key, false));
  // The cache drops the result that was used longest ago. A Map keeps its keys in the order of
  // insertion, so each result is inserted again when it is used, and the first key is the oldest.
  quickResults.delete(key);
  quickResults.set(key, result);
  if (quickResults.size > QUICK_RESULTS_KEPT) quickResults.delete([...quickResults.keys()][0]);
  return result;
}

/**
 * Sends the slow questions to a Web Worker, one at a time, and keeps their results. The worker has
 * its own thread, so a long search never freezes the page.
 */
class Searches {
  /**
   * The questions that the page needs answered, the most urgent first.
   * @type {Question[]}
   */
  wanted = [];
  /**
   * The results of the wanted questions, by the JSON of each question.
   * @type {Map<string, Result>}
   */
  results = new Map();
  /**
   * The JSON of each question that was still unanswered when the user pressed Stop.
   * @type {Set<string>}
   */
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

  /**
   * Returns the result of `question`, or undefined if the result has not arrived yet.
   * @param {Question | null} question
   */
  resultOf(question) {
    return this.results.get(JSON.stringify(question));
  }

  /**
   * Sets the questions that the page needs answered, and forgets the results of all other
   * questions. The worker starts on the first question that has no result. If the worker is busy
   * with a different question, that work is ended after a short wait.
   * @param {Question[]} questions
   */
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

  /** Whether the page is still waiting for the result of any question. */
  get isBusy() {
    return this.wanted.some((question) => !this.resultOf(question));
  }

  /**
   * Ends the running search, because the user pressed Stop. If that search was counting states, the
   * depths that it finished become its result. Every other unanswered question is asked again with
   * a time limit of half a second, so that the page has a partial result to show.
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

  /**
   * Forgets the partial results that the Stop button produced. The next drawing of the page then
   * asks those questions again, with no time limit.
   */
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

  /**
   * @param {Job} job
   * @param {ReturnType<typeof callEngine>} reply
   */
  finish(job, reply) {
    clearTimeout(job.endTimer);
    this.results.set(job.key, decodeReply(job.question, reply));
    this.job = null;
    if (reply.hasCrashed) this.endWorker();
    this.listeners.onResult();
  }

  /**
   * Terminates the worker, which is the only way to end a search early. A busy worker cannot
   * receive messages, and a page that is opened from a disk is not allowed to share a flag in
   * memory with its worker.
   */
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
