import { type Chunk, sidesIn, type Tally } from "../analysis/tally.js";
import { range } from "../common/numbers.js";
import { entriesOf, entriesPlaying, type Job } from "../job/job.js";
import { rowStart } from "../report/games-csv.js";
import { movesHeader } from "../report/moves-csv.js";
import { withMadeBy } from "./older-runs.js";
import type { RowCounter, Rows } from "./rows-file.js";
import { MOVES } from "./run-files.js";

/** The rows of moves.csv, in order of game and then agent. */
export class MoveRows implements Rows {
  readonly name = MOVES;
  readonly header: string;

  constructor(private readonly job: Job) {
    this.header = movesHeader(job);
  }

  *rowsOf(chunk: Chunk): Generator<string> {
    const sides = entriesOf(this.job).flatMap((_, entry) => sidesIn(chunk, entry) ?? []);
    yield range(chunk.count)
      .flatMap((deal) => sides.map(({ moveRows = [] }) => moveRows[deal]))
      .join("");
  }

  updateFor(header: string): ((rows: string) => string) | undefined {
    return header.includes("made_by") ? undefined : (rows) => withMadeBy(this.job, rows);
  }

  /** A game has no fixed number of rows, so the file is whole if each agent has rows in every deal. */
  counter({ deals, faults }: Tally): RowCounter {
    const cells = this.job.agents.map(({ name }) => rowStart(name));
    const playing = [...new Set(entriesPlaying(this.job, faults).flat())];
    const failedEnds =
      this.job.kind === "match" ? cells.filter((_, agent) => faults[agent]).map((cell) => `,${cell.slice(0, -1)}`) : [];
    const lastDeals = playing.map(() => 0);
    const counts = (line: string): boolean => {
      const at = playing.findIndex((agent) => line.startsWith(cells[agent]));
      if (at < 0 || failedEnds.some((end) => line.endsWith(end, line.lastIndexOf(",")))) return false;
      const deal = Number.parseInt(line.slice(cells[playing[at]].length), 10);
      if (!(deal <= deals)) return false;
      if (deal === lastDeals[at] + 1) lastDeals[at] = deal;
      return true;
    };
    return { counts, isWhole: () => lastDeals.every((deal) => deal === deals) };
  }
}
