// What wasm-bindgen's glue, which is packed before `worker.js`, defines.
declare const wasm_bindgen: {
  initSync(options: { module: WebAssembly.Module }): unknown;
  ask(question: string, isHurried: boolean): Uint8Array<ArrayBuffer>;
};
