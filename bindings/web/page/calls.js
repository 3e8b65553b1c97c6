// Calls the engine and catches its failures. The page and the worker both use this file.

/**
 * Why a question has no answer. `kind` names a message in problems.js, and the other keys are the
 * facts that the message mentions.
 * @typedef {{kind: string, [fact: string]: any}} Problem
 */

/** The message of the engine's latest panic, or "" if the engine has not panicked. */
let panicMessage = "";
Object.assign(self, { notePanic: (/** @type {string} */ message) => (panicMessage = message) });

/**
 * Asks the engine on this thread. `hasCrashed` means that this copy of the engine must not be used
 * for another search.
 * @param {string} question The question as JSON.
 * @param {boolean} isHurried
 * @returns {{bytes?: Uint8Array<ArrayBuffer>, problem?: Problem, hasCrashed?: boolean}}
 */
function callEngine(question, isHurried) {
  panicMessage = "";
  try {
    return { bytes: wasm_bindgen.ask(question, isHurried) };
  } catch (error) {
    if (typeof error === "string") return { problem: JSON.parse(error) };
    // Rust aborts without a panic when the browser gives it no more memory. Any other crash is a bug.
    const isOutOfMemory = !panicMessage && error instanceof WebAssembly.RuntimeError;
    const bug = { kind: "bug", message: panicMessage || String(error) };
    return { problem: isOutOfMemory ? { kind: "memory" } : bug, hasCrashed: true };
  }
}
