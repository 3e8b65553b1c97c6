// wasm-bindgen generates this object. The packer puts its code before the page's own scripts.
declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  initSync(options: { module: WebAssembly.Module }): unknown;
  ask(question: string, isHurried: boolean): Uint8Array<ArrayBuffer>;
};
