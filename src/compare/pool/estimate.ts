/** A mean over runs, each of which is one sample. */

import { sum } from "../../common/numbers.js";
import { blockEstimate, combined, sharedCount } from "../../stats/blocks.js";
import { type Estimate, unpaired } from "../../stats/estimate.js";
import { estimateOf, type Measure } from "../difference.js";

/** One run's figure, with the error that its dice give it. */
export interface Sample extends Estimate, Pick<Measure, "seed" | "deals"> {
  blocks?: number[];
}

export function sampleOf(measure: Measure, luckFree: boolean): Sample {
  const { seed, deals, byBlock } = measure;
  return { ...estimateOf(measure, luckFree), seed, deals, blocks: byBlock?.[luckFree ? "luckFree" : "plain"] };
}

/** The gap between two agents of one run. */
export function gapOf(a: Sample, b: Sample): Sample {
  const blocks =
    a.blocks &&
    b.blocks &&
    combined([
      [a.blocks, 1],
      [b.blocks, -1],
    ]);
  return {
    ...a,
    ...(blocks ? blockEstimate(blocks, a.deals as number) : unpaired(a, b)),
    mean: a.mean - b.mean,
    blocks,
  };
}

export function spreadOf(samples: readonly Sample[]): number {
  const mean = sum(samples.map((each) => each.mean)) / samples.length;
  return Math.sqrt(sum(samples.map((each) => (each.mean - mean) ** 2)) / (samples.length - 1));
}

/** The sum of the covariances of runs on the same dice. Without their sums by block, it is the most that it could be. */
function covarianceOf(group: readonly Sample[]): { covariance: number; freedom: number } {
  const deals = sharedCount(group.map((each) => each.deals as number));
  const series = group.flatMap(({ blocks }) => (blocks ? [blocks] : []));
  const known = series.length === group.length && deals > 1;
  const parts = known ? series.map((blocks) => blockEstimate(blocks, deals)) : group;
  const errors = parts.map(({ error }) => error);
  const whole = known ? blockEstimate(combined(series.map((blocks) => [blocks, 1])), deals).error : sum(errors);
  return { covariance: whole ** 2 - sum(errors.map((error) => error ** 2)), freedom: parts[0].freedom };
}

/** The spread of the runs hides any luck that they all had, so that of each shared seed is added to their error. */
export function meanOverRuns(samples: readonly Sample[]): Estimate {
  const { length } = samples;
  const mean = sum(samples.map((each) => each.mean)) / length;
  if (length === 1) return { mean, error: 0, freedom: 0 };
  const seeds = new Set(samples.flatMap(({ seed }) => seed ?? []));
  return [...seeds]
    .map((seed) => covarianceOf(samples.filter((each) => each.seed === seed)))
    .filter(({ covariance }) => covariance > 0)
    .reduce<Estimate>(
      (all, { covariance, freedom }) =>
        unpaired(all, { mean: 0, error: Math.sqrt(covariance / length / (length - 1)), freedom }),
      { mean, error: spreadOf(samples) / Math.sqrt(length), freedom: length - 1 },
    );
}
