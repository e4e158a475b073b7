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

/** The rows of a CSV that grows with the games. */
export interface Rows {
  name: string;
  header: string;
  rowsOf(chunk: Chunk): Iterable<Uint8Array | string>;
  counter(tally: Tally): RowCounter;
}

/** Streams such a CSV. It has another name until the run ends. */
export class RowsFile {
  constructor(
    private readonly path: string,
    readonly rows: Rows,
  ) {}

  /** Starts the file with just the rows that the tally has counted. A killed run may have written more. */
  start(tally: Tally, finishedPath: string): Promise<void> {
    if (tally.deals === 0) return writeAtomically(this.path, this.rows.header);
    const source = [this.path, finishedPath].find((path) => existsSync(path));
    if (!source)
      throw badInput`Cannot resume this run: ${finishedPath} is gone. Restore it, or start again with ${FORCE}.`;
    if (source === this.path && !tally.faults.some(Boolean)) return this.cutBack(tally);
    return writeAtomically(this.path, this.countedRows(source, tally));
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

  /** An agent that failed has no score, so its rows go. */
  async dropFailed(tally: Tally): Promise<void> {
    if (tally.faults.some(Boolean)) await writeAtomically(this.path, this.countedRows(this.path, tally));
  }

  /** The counted rows are the start of the file, and cutting it there needs no room on a full disk. */
  private async cutBack(tally: Tally): Promise<void> {
    let bytes = 0;
    for await (const rows of this.countedRows(this.path, tally)) bytes += Buffer.byteLength(rows);
    await writing(this.path, () => truncate(this.path, bytes));
  }

  private async *countedRows(source: string, tally: Tally): AsyncGenerator<string> {
    const counter = this.rows.counter(tally);
    let rest = "";
    yield this.rows.header;
    for await (const text of createReadStream(source, { encoding: "utf8", highWaterMark: 2 ** 20 })) {
      const lines = `${rest}${text}`.split(/\r?\n/);
      rest = lines.pop() as string;
      yield lines
        .filter(counter.counts)
        .map((line) => `${line}\n`)
        .join("");
    }
    if (!counter.isWhole())
      throw badInput`${source} lacks rows that the run has counted. Restore it, or start again with ${FORCE}.`;
  }
}
