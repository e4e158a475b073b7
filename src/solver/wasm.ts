import { reserving } from "./allocator.js";
import { WASM_CODE } from "./wasm-code.js";

export function instantiate<Exports>(name: keyof typeof WASM_CODE, imports?: WebAssembly.Imports): Exports {
  const code = Uint8Array.from(atob(WASM_CODE[name]), (byte) => byte.charCodeAt(0));
  return reserving(() => new WebAssembly.Instance(new WebAssembly.Module(code), imports)).exports as Exports;
}

/** The functions of `assembly/vectors.ts`. */
export interface Vectors {
  addScaled32(to: number, from: number, bytes: number, factor: number): void;
  addScaled64(to: number, from: number, bytes: number, factor: number): void;
  dot32(a: number, b: number, bytes: number): number;
}

export const vectorsOn = (memory: WebAssembly.Memory): Vectors =>
  instantiate(memory.buffer instanceof ArrayBuffer ? "vectors" : "sharedVectors", { env: { memory } });
