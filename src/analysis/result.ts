import type { PerfectPlay } from "../solver/perfect-play.js";
import { benchResult } from "./bench.js";
import { runCommand } from "./commands.js";
import type { Job } from "./job.js";
import { matchResult } from "./match.js";
import type { BenchResult, Result } from "./record.js";
import type { Tally } from "./tally.js";

/** The record of a run. A review needs `perfect`. */
export function resultOf(job: Job, tally: Tally, seconds: number, perfect?: PerfectPlay): Result {
  return job.kind === "match" ? matchResult(job, tally, seconds) : benchResult(job, tally, seconds, perfect);
}

/** For each agent, the record of a bench as it would be with nobody else in it. */
export const resultsAlone = (job: Job, result: Result): BenchResult[] =>
  result.agents.map(({ rank, levelWithLeader, ...agent }, at) => ({
    ...result,
    kind: "bench",
    command: runCommand({ ...job, agents: [job.agents[at]], perAgent: false, perGame: false }),
    agents: [agent],
    comparisons: [],
  }));
