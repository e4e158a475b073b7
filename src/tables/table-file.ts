/**
 * A table as a file: the length of a header, the header, the bytes of each array, and a CRC-32 of all that. The header
 * is JSON, with the table's key and its fields. In those, each array is replaced by its type and length.
 */

import { closeSync, fstatSync, openSync, readSync, writeFileSync } from "node:fs";
import { type Allocator, type Arena, newArena } from "../solver/allocator.js";

const VERSION = 1;
const ARRAYS = { Int32Array, Float32Array, Float64Array };
const WORD = 4;
const PIECE_BYTES = 2 ** 20;
/** An arena that is read gets this much room to spare, for each thread's scratch space. */
const SPARE_BYTES = 2 ** 20;

type Blank = { array: keyof typeof ARRAYS; length: number } | { arenaCells: number; mostBytes: number };

/** zlib takes milliseconds to load, and most commands read no table. */
const crc32 = (bytes: Uint8Array, soFar: number): number => process.getBuiltinModule("node:zlib").crc32(bytes, soFar);

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

const isArena = (value: unknown): value is Arena => (value as Arena | undefined)?.memory instanceof WebAssembly.Memory;

function* piecesOf(arrays: readonly Uint8Array[]): Generator<Uint8Array> {
  for (const bytes of arrays) {
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES);
  }
}

/** A table that is ready to be written, and whose size is known. */
export class TableFile {
  private readonly arrays: Uint8Array[] = [];

  constructor(key: string, table: object) {
    const text = JSON.stringify({ version: VERSION, key, table }, (_, value) => this.blankFor(value));
    const header = Buffer.from(text);
    this.arrays.unshift(bytesOf(Uint32Array.of(header.length)), header);
  }

  get bytes(): number {
    return this.arrays.reduce((total, { length }) => total + length, WORD);
  }

  write(path: string): void {
    const file = openSync(path, "wx");
    try {
      let checksum = 0;
      // Other threads may be filling other parts of the table, so the checksum is taken of a copy.
      const copy = new Uint8Array(PIECE_BYTES);
      for (const piece of piecesOf(this.arrays)) {
        copy.set(piece);
        checksum = crc32(copy.subarray(0, piece.length), checksum);
        writeFileSync(file, copy.subarray(0, piece.length));
      }
      writeFileSync(file, Uint32Array.of(checksum));
    } finally {
      closeSync(file);
    }
  }

  private blankFor(value: unknown): unknown {
    if (isArena(value)) {
      const arenaCells = Atomics.load(value.next, 0);
      this.arrays.push(new Uint8Array(value.memory.buffer, 0, arenaCells * WORD));
      return { arenaCells, mostBytes: value.mostBytes } satisfies Blank;
    }
    if (!ArrayBuffer.isView(value)) return value;
    this.arrays.push(bytesOf(value));
    return { array: value.constructor.name, length: (value as Int32Array).length };
  }
}

/** Sets memory aside for each blank of a header, and lists its bytes in the order of the file. */
function reviver(from: Allocator, fileBytes: number, arrays: Uint8Array[]): (key: string, value: Blank) => unknown {
  const checkSize = (cells: number): void => {
    if (!(cells * WORD <= fileBytes)) throw new Error("The header is damaged.");
  };
  return (_, value) => {
    if (typeof value !== "object" || value === null) return value;
    if ("arenaCells" in value) {
      checkSize(value.arenaCells);
      const arena = newArena(from, value.mostBytes, value.arenaCells * WORD + SPARE_BYTES);
      arena.next[0] = value.arenaCells;
      arrays.push(new Uint8Array(arena.memory.buffer, 0, value.arenaCells * WORD));
      return arena;
    }
    if (!("array" in value)) return value;
    checkSize(value.length);
    const Type = ARRAYS[value.array];
    const array = new Type(from.bytes(value.length * Type.BYTES_PER_ELEMENT) as ArrayBuffer);
    arrays.push(bytesOf(array));
    return array;
  };
}

/** Throws unless the file is whole, and holds the table of this key. */
export function readTable<Table>(path: string, key: string, from: Allocator): Table {
  const file = openSync(path, "r");
  try {
    let checksum = 0;
    const fill = (bytes: Uint8Array): void => {
      for (const piece of piecesOf([bytes])) {
        if (readSync(file, piece) < piece.length) throw new Error("The file is cut short.");
        checksum = crc32(piece, checksum);
      }
    };
    const readWord = (): number => {
      const word = new Uint32Array(1);
      fill(bytesOf(word));
      return word[0];
    };
    const header = Buffer.alloc(Math.min(readWord(), PIECE_BYTES));
    fill(header);
    const arrays: Uint8Array[] = [];
    const stored = JSON.parse(header.toString(), reviver(from, fstatSync(file).size, arrays));
    if (stored.version !== VERSION || stored.key !== key) throw new Error("The file holds another table.");
    arrays.forEach(fill);
    const found = checksum;
    if (readWord() !== found) throw new Error("The file is damaged.");
    return stored.table;
  } finally {
    closeSync(file);
  }
}
