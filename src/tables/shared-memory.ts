import { type Allocator, wasmMemory } from "../solver/allocator.js";

export const SHARED: Allocator = {
  bytes: (length) => new SharedArrayBuffer(length),
  wasm: (bytes) => wasmMemory(bytes, true),
};
