import { isRecord } from "../../common/text.js";
import { type Allocator, floats, ints, wasmMemory } from "../../solver/allocator.js";

export const SHARED: Allocator = {
  bytes: (length) => new SharedArrayBuffer(length),
  wasm: (bytes) => wasmMemory(bytes, true),
};

/** The same data, with each of its arrays in shared memory. What comes from another process is not. */
export function inSharedMemory<T>(data: T): T {
  if (data instanceof Int32Array || data instanceof Float32Array) {
    if (data.buffer instanceof SharedArrayBuffer) return data;
    const copy = (data instanceof Int32Array ? ints : floats)(SHARED, data.length);
    copy.set(data);
    return copy as T;
  }
  if (!isRecord(data)) return data;
  return Object.fromEntries(Object.entries(data).map(([key, each]) => [key, inSharedMemory(each)])) as T;
}
