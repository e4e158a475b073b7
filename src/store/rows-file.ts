import { createReadStream, existsSync } from "node:fs";
import { appendFile, open, truncate } from "node:fs/promises";
import type { Chunk, Tally } from "../analysis/tally.js";
import { badInput } from "../common/errors.js";
import { writeAtomically, writing } from "./atomic.js";
import { FORCE } from "./run-files.js";

/** Goes through a file's lines in order, and picks those that a tally has counted. */
export interface RowCounter {
  counts(line: string): boolean;
  /** Whether it has seen all that there should be. */
  isWhole(): boolean;
}

/** The rows of a file that grows with the games. */
export interface Rows {
  name: string;
  header: string;
  mayBeMissing?: boolean;
  rowsOf(chunk: Chunk): Iterable<Uint8Array | string>;
  counter(tally: Tally): RowCounter;
  /** Brings rows up to date, if they stand under the header of an earlier release. */
  updateFor?(header: string): ((rows: string) => string) | undefined;
}

/** Streams such a file. It has another name until the run ends. */
export class RowsFile {
  constructor(
    private readonly path: string,
    readonly rows: Rows,
  ) {}

  /** Starts the file with just the rows that the tally has counted. A killed run may have written more. */
  async start(tally: Tally, finishedPath: string): Promise<void> {
    const source = [this.path, finishedPath].find((path) => existsSync(path));
    if (tally.deals === 0 || (!source && this.rows.mayBeMissing)) return writeAtomically(this.path, this.rows.header);
    if (!source)
      throw badInput`Cannot resume this run: ${finishedPath} is gone. Restore it, or start again with ${FORCE}.`;
    if (source !== this.path || !(await this.cutBack(tally)))
      await writeAtomically(this.path, this.counted(tally, source));
  }

  async add(chunk: Chunk): Promise<void> {
    for (const rows of this.rows.rowsOf(chunk)) await writing(this.path, () => appendFile(this.path, rows));
  }

  /** Makes sure that the rows are on the disk before a checkpoint counts them. */
  flush(): Promise<void> {
    return writing(this.path, async () => {
      const file = await open(this.path, "a");
      await file.sync().finally(() => file.close());
    });
  }

  async *counted(tally: Tally, source = this.path): AsyncGenerator<string> {
    yield this.rows.header;
    for await (const { lines, counts } of this.sifted(source, tally))
      yield lines.map((line, at) => (counts[at] ? `${line}\n` : "")).join("");
  }

  /** Ends the file after its last counted row, which needs no room on a full disk. Returns whether that will do. */
  private async cutBack(tally: Tally): Promise<boolean> {
    const bytesIn = (lines: string[]): number => Buffer.byteLength(lines.join("")) + lines.length;
    let [read, end] = [0, 0];
    for await (const { lines, counts, isUpdated } of this.sifted(this.path, tally)) {
      if (isUpdated) return false;
      if (counts.includes(true)) end = read + bytesIn(lines.slice(0, counts.lastIndexOf(true) + 1));
      read += bytesIn(lines);
    }
    await writing(this.path, () => truncate(this.path, end));
    return true;
  }

  /** The file's lines, some at a time, and which of them the tally has counted. */
  private async *sifted(
    source: string,
    tally: Tally,
  ): AsyncGenerator<{ lines: string[]; counts: boolean[]; isUpdated: boolean }> {
    const counter = this.rows.counter(tally);
    let update: ((rows: string) => string) | undefined | null = null;
    let rest = "";
    for await (const text of createReadStream(source, { encoding: "utf8", highWaterMark: 2 ** 20 })) {
      if (update === null) update = this.rows.updateFor?.(text.slice(0, text.indexOf("\n")));
      const whole = `${rest}${text}`.replaceAll("\r\n", "\n");
      rest = whole.slice(whole.lastIndexOf("\n") + 1);
      const lines = (update?.(whole) ?? whole).split("\n").slice(0, -1);
      yield { lines, counts: lines.map(counter.counts), isUpdated: update !== undefined };
    }
    if (!counter.isWhole())
      throw badInput`${source} lacks rows that the run has counted. Restore it, or start again with ${FORCE}.`;
  }
}
