import { type Chunk, sidesIn, type Tally } from "../analysis/tally.js";
import { range } from "../common/numbers.js";
import { entriesOf, type Job } from "../job/job.js";
import type { RowCounter, Rows } from "./rows-file.js";
import { ANSWERS } from "./run-files.js";

/** The lines of answers.jsonl, in order of game and then agent. Those of an agent that has failed stay, since they were paid for. */
export class AnswerRows implements Rows {
  readonly name = ANSWERS;
  readonly header = "";
  /** A run that an earlier release began has no such file. */
  readonly mayBeMissing = true;

  constructor(private readonly job: Job) {}

  *rowsOf(chunk: Chunk): Generator<string> {
    const sides = entriesOf(this.job).flatMap((_, entry) => sidesIn(chunk, entry) ?? []);
    const asked = sides.flatMap(({ answerRows }) => (answerRows ? [answerRows] : []));
    if (asked.length > 0)
      yield range(chunk.count)
        .flatMap((deal) => asked.map((rows) => rows[deal]))
        .join("");
  }

  counter({ deals }: Tally): RowCounter {
    return { counts: (line) => Number(/,"game":(\d+),/.exec(line)?.[1]) <= deals, isWhole: () => true };
  }
}
