import { sum } from "../../common/numbers.js";
import type { Job } from "../../job/job.js";
import type { WeightedSum } from "../../stats/estimate.js";
import { estimate, minus } from "../../stats/estimate.js";
import type { Moments } from "../../stats/moments.js";
import { covariance, emptyMoments, meanOf, observe } from "../../stats/moments.js";
import { benchComparisons } from "../bench.js";
import { emptyLeakTally } from "../leaks/tally.js";
import { luckFree } from "../luck-free.js";
import type { Side } from "../played.js";
import { allowingForUnseen, LARGE_WIN_LOSS, luckFreeShare } from "../shares.js";
import { addChunk, emptyTally } from "../tally.js";
import { verdicts } from "../verdicts.js";
import { dealsOf } from "../wins/counter.js";
import type { Confirmation } from "./record.js";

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
  const nearlyOptimal = meanOf(tally.moments[0], 0);
  const means = [0, 1].map((agent) => luckFree(job, tally, agent, nearlyOptimal).estimate.mean);
  return { ...benchComparisons(job, tally, nearlyOptimal)[0], games: job.games, means };
}

/** A pair's games as those of one agent, whose score in a deal is its half-points. */
export function asOneSide(sides: readonly Side[]): Side {
  const { halfPoints, luck = [] } = dealsOf(sides);
  return { ...sides[0], scores: halfPoints, review: { luck, leaks: emptyLeakTally() } };
}

/** As `confirmationOf`, for the shares that the two take from one opponent on the same deals. */
export function shareConfirmationOf([best, start]: Side[][]): Confirmation {
  const moments = emptyMoments(4);
  for (const [part, side] of best.entries())
    observe(moments, side.scores.length, [
      side.scores,
      start[part].scores,
      side.review?.luck,
      start[part].review?.luck,
    ]);
  const [a, b] = [0, 1].map(
    (agent): WeightedSum => luckFreeShare(moments, agent, agent + 2)?.terms ?? [[agent, 1 / 4]],
  );
  const gap = allowingForUnseen(estimate(moments, minus(a, b), a.length + b.length - 2), LARGE_WIN_LOSS);
  const identical =
    [0, 2].every((series) => estimate(moments, minus([[series, 1]], [[series + 1, 1]])).error === 0) && gap.mean === 0;
  const [verdict] = verdicts([{ a: "best", b: "start", estimate: gap, identical }], 0);
  const means = [a, b].map((terms) => estimate(moments, terms).mean);
  return {
    a: "best",
    b: "start",
    difference: gap.mean,
    ...verdict,
    method: "luck-free",
    games: 2 * moments.count,
    means,
  };
}
