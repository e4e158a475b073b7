import { HEADER } from "../gym/messages.js";

const NEWLINE = 0x0a;

/** What a process has printed that is not yet part of a reply. */
export class ProcessOutput {
  private chunks: Buffer[] = [];
  length = 0;

  add(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.length += chunk.length;
  }

  get text(): string {
    return this.all().toString();
  }

  clear(): void {
    this.keep(Buffer.alloc(0));
  }

  /** The first line that is not empty, once it has ended. */
  takeLine(): string | undefined {
    if (!this.chunks.at(-1)?.includes(NEWLINE)) return undefined;
    const all = this.all();
    for (let start = 0, end = all.indexOf(NEWLINE); end >= 0; start = end + 1, end = all.indexOf(NEWLINE, start)) {
      const line = all.toString("utf8", start, end).trimStart();
      if (line === "") continue;
      this.keep(all.subarray(end + 1));
      return line;
    }
  }

  /** The error that a served process has sent in place of its bytes, once that is whole. */
  takeError(): string | undefined {
    const start = this.length < HEADER ? undefined : Buffer.concat(this.chunks, HEADER);
    const end = HEADER + (start?.readUInt32LE(0) ?? 0);
    if (end === HEADER || this.length < end) return undefined;
    const text = this.all().toString("utf8", HEADER, end);
    this.clear();
    try {
      return String(JSON.parse(text).error);
    } catch {
      return text;
    }
  }

  /** The bytes of a served process's message, once it has so many. */
  takeBytes(count: number): Uint8Array<ArrayBuffer> | undefined {
    if (this.length < HEADER + count) return undefined;
    const all = this.all();
    if (all.readUInt32LE(0) > 0) return undefined;
    this.keep(all.subarray(HEADER + count));
    return new Uint8Array(all.subarray(HEADER, HEADER + count));
  }

  private all(): Buffer {
    return Buffer.concat(this.chunks, this.length);
  }

  private keep(rest: Buffer): void {
    this.chunks = rest.length > 0 ? [rest] : [];
    this.length = rest.length;
  }
}
