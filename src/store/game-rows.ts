import type { Side } from "../analysis/played.js";
import { type Chunk, sidesIn, type Tally } from "../analysis/tally.js";
import { tableGames } from "../analysis/wins/table-games.js";
import type { CardColumns } from "../engine/final-cards.js";
import { tablesFor } from "../engine/rule-tables.js";
import { Seating } from "../engine/seating.js";
import type { Job } from "../job/job.js";
import { entriesOf, entriesPlaying } from "../job/job.js";
import type { RowSource } from "../report/games-csv.js";
import { gameRows, gamesHeader, opponentCells, rowStart } from "../report/games-csv.js";
import type { RowCounter, Rows } from "./rows-file.js";
import { GAMES } from "./run-files.js";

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

/** The rows of games.csv, in order of game and then agent. */
export class GameRows implements Rows {
  readonly name = GAMES;
  readonly header: string;

  constructor(private readonly job: Job) {
    this.header = gamesHeader(tablesFor(job.rules), job);
  }

  *rowsOf(chunk: Chunk): Generator<Uint8Array> {
    const agents = entriesOf(this.job).flatMap((entry, at) => this.sourcesOf(entry, chunk, sidesIn(chunk, at)));
    const step = Math.ceil(ROWS_AT_ONCE / agents.length);
    for (let from = 0; from < chunk.count; from += step)
      yield gameRows(tablesFor(this.job.rules), agents, chunk.first, from, Math.min(chunk.count, from + step));
  }

  private sourcesOf(entry: number[], { first, count }: Chunk, sides: Side[] | undefined): RowSource[] {
    if (!sides) return [];
    const seating = new Seating(entry);
    const details = entry.length > 1 ? tableGames(seating, first, sides, true).details : undefined;
    return rowsOf(entry).map(([place, seat]) => {
      const offset = seating.runOf(seat) * count;
      const row = { name: this.job.agents[entry[place]].name, cards: sides[place].finalCards as CardColumns, offset };
      if (!details) return row;
      const columns = this.job.seats ? Object.values(details[place]) : [details[place].bestOther];
      return { ...row, against: { text: this.endOf(entry, place, seat), columns } };
    });
  }

  private endOf(entry: readonly number[], place: number, seat: number): string {
    if (this.job.seats) return opponentCells("", seat + 1);
    return entry.length === 1 ? "" : opponentCells(this.job.agents[entry[1 - place]].name, seat + 1);
  }

  counter({ deals, faults }: Tally): RowCounter {
    const entries = entriesPlaying(this.job, faults);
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
    return { counts: isNext, isWhole: () => found === wanted };
  }
}
