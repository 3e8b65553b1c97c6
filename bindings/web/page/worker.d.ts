// This file gives TypeScript the type of the object that wasm-bindgen generates. ../pack/pack.rs puts
// the generated code into the page, before the page's own scripts.
declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  initSync(options: { module: WebAssembly.Module }): unknown;
  ask(question: string, isHurried: boolean): Uint8Array<ArrayBuffer>;
};
