/** Judges tries of one agent, with other parameters or other tips, that have all met the same dice. */

import { sum } from "../common/numbers.js";
import type { Job } from "../job/job.js";
import type { Moments } from "../stats/moments.js";
import { covariance, emptyMoments, meanOf, observe } from "../stats/moments.js";
import { benchComparisons } from "./bench.js";
import { luckFree } from "./luck-free.js";
import type { Side } from "./played.js";
import type { Comparison } from "./record.js";
import { addChunk, emptyTally } from "./tally.js";

/** `means` are luck-free, in the order of the comparison. */
export type Confirmation = Comparison & { games: number; means: number[] };

/** The mean of each try with the luck taken out. They met the same dice, so one slope serves them all. */
export function luckFreeMeans(tries: readonly (Moments | undefined)[]): (number | undefined)[] {
  const played = tries.filter((moments) => moments !== undefined);
  const spread = sum(played.map((moments) => covariance(moments, 1, 1)));
  const slope = spread > 0 ? sum(played.map((moments) => covariance(moments, 0, 1))) / spread : 0;
  return tries.map((moments) => moments && meanOf(moments, 0) - slope * meanOf(moments, 1));
}

/** The sums of a try's scores and luck. Tries with equal ones played alike. */
export function scoreAndLuck(sides: readonly Side[]): Moments {
  const moments = emptyMoments(2);
  for (const { scores, review } of sides) observe(moments, scores.length, [scores, review?.luck]);
  return moments;
}

/** The verdict of a reviewed bench of two agents, from each one's results task by task. */
export function confirmationOf(job: Job, [best, start]: Side[][]): Confirmation {
  const tally = emptyTally(job);
  for (const [part, side] of best.entries()) {
    const results = [side, start[part]].map((each) => ({ sides: [each], seconds: 0 }));
    addChunk(job, tally, { first: tally.deals + 1, count: side.scores.length, results });
  }
  // It only sets the size of a large loss, for which the winner's mean will do.
  const nearlyOptimal = meanOf(tally.scores.moments, 0);
  const means = [0, 1].map((agent) => luckFree(job, tally, agent, nearlyOptimal).estimate.mean);
  return { ...benchComparisons(job, tally, nearlyOptimal)[0], games: job.games, means };
}
