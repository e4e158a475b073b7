import { createReadStream, existsSync } from "node:fs";
import { appendFile, open, truncate } from "node:fs/promises";
import type { Side } from "../analysis/played.js";
import { type Chunk, sidesIn, type Tally } from "../analysis/tally.js";
import { tableGames } from "../analysis/wins/table-games.js";
import { badInput } from "../common/errors.js";
import type { CardColumns } from "../engine/final-cards.js";
import { tablesFor } from "../engine/rule-tables.js";
import { Seating } from "../engine/seating.js";
import type { Job } from "../job/job.js";
import { entriesOf } from "../job/job.js";
import type { RowSource } from "../report/games-csv.js";
import { gameRows, gamesHeader, opponentCells, rowStart } from "../report/games-csv.js";
import { writeAtomically, writing } from "./atomic.js";
import { FORCE } from "./run-files.js";

const ROWS_AT_ONCE = 2 ** 15;

/** A pair's rows are its two games, seat by seat. */
const PAIR_ROWS = [
  [0, 0],
  [1, 1],
  [1, 0],
  [0, 1],
];

/** An entry's rows in one deal, each as a place in the entry and a seat from 0. */
function rowsOf(entry: readonly number[]): number[][] {
  const seating = new Seating(entry);
  return seating.rotations === 2
    ? PAIR_ROWS
    : entry.flatMap((_, place) => seating.seatsOf(place).map((seat) => [place, seat]));
}

/** Streams games.csv, in order of game and then agent. It has another name until the run ends. */
export class GamesFile {
  private readonly header: string;

  constructor(
    private readonly path: string,
    private readonly job: Job,
  ) {
    this.header = gamesHeader(tablesFor(job.rules), job);
  }

  /** Starts the file with just the rows that the tally has counted. A killed run may have written more. */
  start(tally: Tally, finishedPath: string): Promise<void> {
    if (tally.deals === 0) return writeAtomically(this.path, this.header);
    const source = [this.path, finishedPath].find((path) => existsSync(path));
    if (!source)
      throw badInput`Cannot resume this run: ${finishedPath} is gone. Restore it, or start again with ${FORCE}.`;
    if (source === this.path && !tally.faults.some(Boolean)) return this.cutBack(tally);
    return writeAtomically(this.path, this.countedRows(source, tally));
  }

  /** The counted rows are the start of the file, and cutting it there needs no room on a full disk. */
  private async cutBack(tally: Tally): Promise<void> {
    let bytes = 0;
    for await (const rows of this.countedRows(this.path, tally)) bytes += Buffer.byteLength(rows);
    await writing(this.path, () => truncate(this.path, bytes));
  }

  async add(chunk: Chunk): Promise<void> {
    const agents = entriesOf(this.job).flatMap((entry, at) => this.sourcesOf(entry, chunk, sidesIn(chunk, at)));
    const step = Math.ceil(ROWS_AT_ONCE / agents.length);
    for (let from = 0; from < chunk.count; from += step) {
      const rows = gameRows(tablesFor(this.job.rules), agents, chunk.first, from, Math.min(chunk.count, from + step));
      await writing(this.path, () => appendFile(this.path, rows));
    }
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

  private sourcesOf(entry: number[], { first, count }: Chunk, sides: Side[] | undefined): RowSource[] {
    if (!sides) return [];
    const seating = new Seating(entry);
    const details = this.job.seats ? tableGames(seating, first, sides, true).details : undefined;
    return rowsOf(entry).map(([place, seat]) => {
      const offset = seating.runOf(seat) * count;
      const row = { name: this.job.agents[entry[place]].name, cards: sides[place].finalCards as CardColumns, offset };
      const text = this.endOf(entry, place, seat);
      if (details) return { ...row, against: { text, columns: Object.values(details[place]), offset } };
      if (entry.length === 1) return row;
      return { ...row, against: { text, columns: [sides[1 - place].scores], offset: (1 - seat) * count } };
    });
  }

  private endOf(entry: readonly number[], place: number, seat: number): string {
    if (this.job.seats) return opponentCells("", seat + 1);
    return entry.length === 1 ? "" : opponentCells(this.job.agents[entry[1 - place]].name, seat + 1);
  }

  private async *countedRows(source: string, { deals, faults }: Tally): AsyncGenerator<string> {
    const entries = entriesOf(this.job).filter((entry) => entry.every((agent) => !faults[agent]));
    const starts = entries.flatMap((entry) =>
      rowsOf(entry).map(([place]) => rowStart(this.job.agents[entry[place]].name)),
    );
    const ends = entries.flatMap((entry) => rowsOf(entry).map(([place, seat]) => `,${this.endOf(entry, place, seat)}`));
    const wanted = deals * starts.length;
    let found = 0;
    const isNext = (line: string): boolean =>
      found < wanted &&
      line.startsWith(`${starts[found % starts.length]}${Math.floor(found / starts.length) + 1},`) &&
      (this.job.seats !== undefined || line.endsWith(ends[found % starts.length], line.lastIndexOf(",") + 1)) &&
      ++found > 0;
    let rest = "";
    yield this.header;
    for await (const text of createReadStream(source, { encoding: "utf8", highWaterMark: 2 ** 20 })) {
      const lines = `${rest}${text}`.split(/\r?\n/);
      rest = lines.pop() as string;
      yield lines
        .filter(isNext)
        .map((line) => `${line}\n`)
        .join("");
    }
    if (found < wanted)
      throw badInput`${source} lacks rows that the run has counted. Restore it, or start again with ${FORCE}.`;
  }
}
