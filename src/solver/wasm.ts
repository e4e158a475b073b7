import { reserving } from "./allocator.js";
import { WASM_CODE } from "./wasm-code.js";

type Name = keyof typeof WASM_CODE;

export const compile = (name: Name): WebAssembly.Module =>
  new WebAssembly.Module(Uint8Array.from(atob(WASM_CODE[name]), (byte) => byte.charCodeAt(0)));

export const instantiate = <Exports>(name: Name, imports?: WebAssembly.Imports): Exports =>
  reserving(() => new WebAssembly.Instance(compile(name), imports)).exports as Exports;

/** The functions of `assembly/vectors.ts`. */
export interface Vectors {
  addScaled32(to: number, from: number, bytes: number, factor: number): void;
  addScaled64(to: number, from: number, bytes: number, factor: number): void;
  dot32(a: number, b: number, bytes: number): number;
}

export const vectorsOn = (memory: WebAssembly.Memory): Vectors =>
  instantiate(memory.buffer instanceof ArrayBuffer ? "vectors" : "sharedVectors", { env: { memory } });
