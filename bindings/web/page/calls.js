// This file calls the WebAssembly engine, and turns an error or a crash into a `Problem`. The main
// thread and the worker both use this file.

/**
 * A problem says why a question has no answer. `kind` names a message in problems.js, and the other
 * keys are the facts that the message mentions.
 * @typedef {{kind: string, [fact: string]: any}} Problem
 */

/** The message of the engine's latest panic, or "" if the engine has not panicked. */
let panicMessage = "";
Object.assign(self, { notePanic: (/** @type {string} */ message) => (panicMessage = message) });

/**
 * Asks the engine on the current thread. If the reply has `hasCrashed` set, the engine's memory may
 * be corrupt, so the caller must start a new instance of the engine for the next search.
 * @param {string} question The question as JSON.
 * @param {boolean} isHurried Whether the search must end after half a second with a partial result.
 * @returns {{bytes?: Uint8Array<ArrayBuffer>, problem?: Problem, hasCrashed?: boolean}}
 */
function callEngine(question, isHurried) {
  panicMessage = "";
  try {
    return { bytes: wasm_bindgen.ask(question, isHurried) };
  } catch (error) {
    if (typeof error === "string") return { problem: JSON.parse(error) };
    // When the browser has no more memory to give, Rust aborts without a panic message. So a crash
    // without a message means a lack of memory, and a crash with a message means a bug.
    const isOutOfMemory = !panicMessage && error instanceof WebAssembly.RuntimeError;
    const bug = { kind: "bug", message: panicMessage || String(error) };
    return { problem: isOutOfMemory ? { kind: "memory" } : bug, hasCrashed: true };
  }
}
