import { readFileSync } from "node:fs";

/** Starts one of the modules that the build compiles from `assembly/`. */
export function instantiate<Exports>(
  name: "turn" | "doubles" | "vectors" | "lockstep",
  imports?: WebAssembly.Imports,
): Exports {
  const module = new WebAssembly.Module(readFileSync(new URL(`${name}.wasm`, import.meta.url)));
  return new WebAssembly.Instance(module, imports).exports as Exports;
}

const PAGE = 65536;
export const MOST_WASM_BYTES = PAGE * PAGE;

/** Memory that threads can share. The system backs a page only when it is first written. */
export function sharedMemory(bytes: number): WebAssembly.Memory {
  const pages = Math.min(Math.ceil(bytes / PAGE), PAGE);
  return new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
}

/** The functions of `assembly/vectors.ts`. */
export interface Vectors {
  addScaled32(to: number, from: number, bytes: number, factor: number): void;
  addScaled64(to: number, from: number, bytes: number, factor: number): void;
  dot32(a: number, b: number, bytes: number): number;
}

export const vectorsOn = (memory: WebAssembly.Memory): Vectors => instantiate("vectors", { env: { memory } });
