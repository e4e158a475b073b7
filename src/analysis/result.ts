import { benchResult } from "./bench.js";
import type { Job } from "./job.js";
import { matchResult } from "./match.js";
import type { Result } from "./record.js";
import type { Tally } from "./tally.js";

/** The record of a run. `optimalMean` is asked only for a review. */
export function resultOf(job: Job, tally: Tally, seconds: number, optimalMean: () => number): Result {
  return job.kind === "match"
    ? matchResult(job, tally, seconds)
    : benchResult(job, tally, seconds, job.review ? optimalMean() : 0);
}
