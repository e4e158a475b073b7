import { reserving } from "./allocator.js";
import { SHARED_VECTORS, VECTORS } from "./wasm-code.js";

export function compile(code: string): WebAssembly.Module {
  const text = atob(code);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new WebAssembly.Module(bytes);
}

export const instantiate = <Exports>(code: string | WebAssembly.Module, imports?: WebAssembly.Imports): Exports =>
  reserving(() => new WebAssembly.Instance(typeof code === "string" ? compile(code) : code, imports))
    .exports as Exports;

/** The functions of `assembly/vectors.ts`. */
export interface Vectors {
  addScaled32(to: number, from: number, bytes: number, factor: number): void;
  addScaled64(to: number, from: number, bytes: number, factor: number): void;
  dot32(a: number, b: number, bytes: number): number;
  copy(to: number, from: number, bytes: number): void;
  clear(at: number, bytes: number): void;
  winShares(to: number, scores: number, spans: number, count: number): void;
  raceSpans(scores: number, spans: number, count: number, last: number): void;
  chanceOf(spans: number, span: number): number;
}

export const vectorsOn = (memory: WebAssembly.Memory): Vectors =>
  instantiate(memory.buffer instanceof ArrayBuffer ? VECTORS : SHARED_VECTORS, { env: { memory } });
