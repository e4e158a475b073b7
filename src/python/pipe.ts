/** Messages on stdin and stdout. Reads and writes block, because a turn of the event loop would cost more than a step. */

import { readSync, writeFileSync, writevSync } from "node:fs";
import { errorCode } from "../common/errors.js";
import { bytesIn, HEADER, joined, messageParts } from "../gym/messages.js";

export interface Message<Fields = Record<string, unknown>> {
  fields: Fields;
  bytes: Uint8Array;
}

/** Python has closed the pipe, or has ended. */
export class HungUp extends Error {}

export class Pipe {
  /** Python waits for each answer, so a read brings no more than one message. Most take one read. */
  private incoming = Buffer.alloc(2 ** 16);

  constructor() {
    // Node stops the writes to a pipe from blocking once any module has looked at process.stdout.
    (process.stdout as { _handle?: { setBlocking?(on: boolean): void } })._handle?.setBlocking?.(true);
  }

  /** The message's bytes hold until the next is received. */
  receive<Fields>(): Message<Fields> {
    const first = this.readUpTo(0, HEADER);
    const textEnd = HEADER + this.incoming.readUInt32LE(0);
    const end = textEnd + this.incoming.readUInt32LE(4);
    if (end > this.incoming.length) this.incoming = Buffer.concat([this.incoming], end);
    this.readUpTo(first, end);
    const fields = textEnd === HEADER ? {} : JSON.parse(this.incoming.toString("utf8", HEADER, textEnd));
    return { fields, bytes: new Uint8Array(this.incoming.buffer, this.incoming.byteOffset + textEnd, end - textEnd) };
  }

  send(fields: object | undefined, ...columns: ArrayBufferView[]): void {
    const parts = messageParts(fields, columns);
    try {
      const written = writevSync(1, parts as Uint8Array[]);
      // A write of more than the pipe holds may end early.
      if (written < bytesIn(parts)) writeFileSync(1, joined(parts).subarray(written));
    } catch (error) {
      throw errorCode(error) === "EPIPE" ? new HungUp() : error;
    }
  }

  /** Reads on from `start` until it has at least `end` bytes, and returns how many it has. */
  private readUpTo(start: number, end: number): number {
    let at = start;
    while (at < end) {
      const count = readSync(0, this.incoming, at, this.incoming.length - at, null);
      if (count === 0) throw new HungUp();
      at += count;
    }
    return at;
  }
}
