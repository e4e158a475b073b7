import { runCommand } from "../job/commands.js";
import type { Job } from "../job/job.js";
import { isTable } from "../job/job.js";
import type { PerfectPlay } from "../solver/perfect-play.js";
import { benchComparisons, benchResult } from "./bench.js";
import { matchResult, pairResults } from "./match.js";
import type { BenchResult, Result } from "./record.js";
import type { Tally } from "./tally.js";
import { judgeSequentially, makeSequential } from "./until-decided.js";
import { tableComparisons } from "./wins/table-shares.js";

/** The record of a run. A review needs `perfect`. */
export function resultOf(job: Job, tally: Tally, seconds: number, perfect?: PerfectPlay): Result {
  const result = job.kind === "match" ? matchResult(job, tally, seconds) : benchResult(job, tally, seconds, perfect);
  for (const row of result.kind === "match" && job.forgive ? result.ranking : [])
    row.forgiven = result.agents.find(({ name }) => name === row.name)?.forgiven;
  if (job.margin !== undefined) makeSequential(job, result, tally.deals);
  return result;
}

/** Whether a run under `--until-decided` has nothing left to decide. */
export function isDecided(job: Job, tally: Tally, perfect?: PerfectPlay): boolean {
  if (isTable(job)) return judgeSequentially(job, tableComparisons(job, tally.moments), tally.deals);
  const pairs = job.kind === "match" ? pairResults(job, tally) : benchComparisons(job, tally, perfect?.mean);
  return judgeSequentially(job, pairs, tally.deals);
}

/** For each agent, the record of a bench as it would be with nobody else in it. */
export const resultsAlone = (job: Job, result: Result): BenchResult[] =>
  result.agents.map(({ rank, levelWithLeader, ...agent }, at) => ({
    ...result,
    kind: "bench",
    command: runCommand({
      ...job,
      agents: [job.agents[at]],
      perAgent: false,
      perGame: false,
      perMove: false,
      margin: undefined,
      games: result.games || job.games,
    }),
    untilDecided: undefined,
    saved: undefined,
    stopped: undefined,
    warnings: agent.warnings,
    agents: [agent],
    comparisons: [],
  }));
