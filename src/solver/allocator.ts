import { RunError } from "../common/errors.js";

const PAGE = 65536;
export const MOST_WASM_BYTES = PAGE * PAGE;

/** Where a solver's tables come from. The system backs a page only when it is first written. */
export interface Allocator {
  bytes(length: number): ArrayBufferLike;
  wasm(bytes: number): WebAssembly.Memory;
}

export function wasmMemory(bytes: number, shared: boolean): WebAssembly.Memory {
  const pages = Math.min(Math.ceil(bytes / PAGE), PAGE);
  return reserving(() => new WebAssembly.Memory({ initial: pages, maximum: pages, shared }));
}

/** Each WebAssembly memory reserves 10 GB of addresses, unless Node is told to check bounds itself. */
export function reserving<T>(make: () => T): T {
  try {
    return make();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new RunError(
      "Cannot reserve memory for WebAssembly. Where ulimit -v limits it, set NODE_OPTIONS=--disable-wasm-trap-handler.",
    );
  }
}

export const PRIVATE: Allocator = {
  bytes: (length) => new ArrayBuffer(length),
  wasm: (bytes) => wasmMemory(bytes, false),
};

export const ints = (from: Allocator, length: number): Int32Array => new Int32Array(from.bytes(length * 4));
export const floats = (from: Allocator, length: number): Float32Array => new Float32Array(from.bytes(length * 4));
