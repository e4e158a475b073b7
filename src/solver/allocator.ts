import { RunError } from "../common/errors.js";

const PAGE = 65536;
export const MOST_WASM_BYTES = PAGE * PAGE;

/** Where a solver's tables come from. The system backs a page only when it is first written. */
export interface Allocator {
  bytes(length: number): ArrayBufferLike;
  /** Memory that threads do not share starts with just `bytesAtFirst`, and names no maximum, since a phone may refuse more. */
  wasm(bytes: number, bytesAtFirst?: number): WebAssembly.Memory;
}

const pagesFor = (bytes: number): number => Math.min(Math.ceil(bytes / PAGE), PAGE);

export const wasmMemory = (bytes: number, shared: boolean, bytesAtFirst = bytes): WebAssembly.Memory =>
  reserving(
    () =>
      new WebAssembly.Memory({
        initial: pagesFor(bytesAtFirst),
        maximum: shared ? pagesFor(bytes) : undefined,
        shared,
      }),
  );

/** Makes a memory at least this large. Every view of it must then be made again. */
export function grow(memory: WebAssembly.Memory, bytes: number): void {
  const more = pagesFor(bytes) - pagesFor(memory.buffer.byteLength);
  if (more > 0) reserving(() => memory.grow(more));
}

/** Doubles a memory, as far as `mostBytes` allows. Every view of it must then be made again. */
export function double(memory: WebAssembly.Memory, mostBytes: number): void {
  const pages = pagesFor(memory.buffer.byteLength);
  memory.grow(Math.min(pages, pagesFor(mostBytes) - pages));
}

export class NoMemory extends RunError {}

/** Each WebAssembly memory reserves 10 GB of addresses, unless Node is told to check bounds itself. */
export function reserving<T>(make: () => T): T {
  try {
    return make();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new NoMemory(
      "Cannot reserve memory for WebAssembly. Where ulimit -v limits it, set NODE_OPTIONS=--disable-wasm-trap-handler.",
    );
  }
}

export const PRIVATE: Allocator = {
  bytes: (length) => new ArrayBuffer(length),
  wasm: (bytes, bytesAtFirst) => wasmMemory(bytes, false, bytesAtFirst),
};

export const ints = (from: Allocator, length: number): Int32Array => new Int32Array(from.bytes(length * 4));
export const floats = (from: Allocator, length: number): Float32Array => new Float32Array(from.bytes(length * 4));
export const doubles = (from: Allocator, length: number): Float64Array => new Float64Array(from.bytes(length * 8));

/** Memory for WebAssembly that is handed out in order, in cells of four bytes. */
export interface Arena {
  memory: WebAssembly.Memory;
  mostBytes: number;
  /** The next free cell. */
  next: Int32Array;
}

export const newArena = (from: Allocator, mostBytes: number, bytesAtFirst: number): Arena => ({
  memory: from.wasm(mostBytes, Math.min(mostBytes, bytesAtFirst)),
  mostBytes,
  next: ints(from, 1),
});
