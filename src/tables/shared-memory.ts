import { type Allocator, wasmMemory } from "../solver/allocator.js";

export const SHARED: Allocator = {
  bytes: (length) => new SharedArrayBuffer(length),
  wasm: (bytes) => wasmMemory(bytes, true),
};

/**
 * Shared memory goes back to the system only when the main thread collects garbage, and V8 does not count it towards
 * the next collection. A buffer that is never written costs nothing, and does count.
 */
export function promptCollection(): void {
  void new ArrayBuffer(2 ** 27);
}
