import { runCommand } from "../job/commands.js";
import type { Job } from "../job/job.js";
import type { PerfectPlay } from "../solver/perfect-play.js";
import { benchComparisons, benchResult } from "./bench.js";
import { capAtOptimal } from "./luck-free.js";
import { matchResult, matchVerdicts } from "./match.js";
import type { BenchResult, Result } from "./record.js";
import type { Tally } from "./tally.js";
import { judgeSequentially, makeSequential } from "./until-decided.js";

/** The record of a run. A review needs `perfect`. */
export function resultOf(job: Job, tally: Tally, seconds: number, perfect?: PerfectPlay): Result {
  const result = job.kind === "match" ? matchResult(job, tally, seconds) : benchResult(job, tally, seconds, perfect);
  for (const row of result.kind === "match" && job.forgive ? result.ranking : [])
    row.forgiven = result.agents.find(({ name }) => name === row.name)?.forgiven;
  if (job.untilDecided) makeSequential(job, result, tally.deals);
  if (result.kind !== "match") for (const { review } of result.agents) if (review) capAtOptimal(review);
  return result;
}

/** Whether a run under `--until-decided` has nothing left to decide. */
export function isDecided(job: Job, tally: Tally, perfect?: PerfectPlay): boolean {
  const pairs = job.kind === "match" ? matchVerdicts(job, tally) : benchComparisons(job, tally, perfect?.mean);
  return judgeSequentially(job, pairs, tally.deals);
}

/** For each agent, the record of a bench as it would be with nobody else in it. */
export const resultsAlone = (job: Job, result: Result): BenchResult[] =>
  result.agents.map(({ rank, levelWithLeader, levelWithAbove, ...agent }, at) => ({
    ...result,
    kind: "bench",
    command: runCommand({
      ...job,
      agents: [job.agents[at]],
      perAgent: false,
      perGame: false,
      perMove: false,
      untilDecided: false,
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
