const PAGE = 65536;
export const MOST_WASM_BYTES = PAGE * PAGE;

/** Where a solver's tables come from. The system backs a page only when it is first written. */
export interface Allocator {
  bytes(length: number): ArrayBufferLike;
  wasm(bytes: number): WebAssembly.Memory;
}

export function wasmMemory(bytes: number, shared: boolean): WebAssembly.Memory {
  const pages = Math.min(Math.ceil(bytes / PAGE), PAGE);
  return new WebAssembly.Memory({ initial: pages, maximum: pages, shared });
}

export const PRIVATE: Allocator = {
  bytes: (length) => new ArrayBuffer(length),
  wasm: (bytes) => wasmMemory(bytes, false),
};

export const ints = (from: Allocator, length: number): Int32Array => new Int32Array(from.bytes(length * 4));
export const floats = (from: Allocator, length: number): Float32Array => new Float32Array(from.bytes(length * 4));
