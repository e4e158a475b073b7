/** The best estimate that two saved runs allow of the difference between a figure of each. */

import type { ByBlock } from "../analysis/record.js";
import { FEW_GAMES } from "../job/job.js";
import { blockEstimate, blockOf, combined, sharedCount } from "../stats/blocks.js";
import type { Estimate, Interval } from "../stats/estimate.js";
import { t95, unpaired, withError } from "../stats/estimate.js";
import { unseenError } from "../stats/rare-events.js";
import type { RunComparison } from "./record.js";

export interface Figure {
  mean: number;
  ci95: Interval | null;
}

/** An agent's mean in one run, or its share against some opponents. */
export interface Measure extends Figure {
  luckFree?: Figure;
  /** How many deals it rests on. Null if it is exact. */
  deals: number | null;
  seed: string | null;
  byBlock?: ByBlock;
  /** Figures that two runs of one seed and length share only if they had the same games. */
  trace: string;
  /** What a rare deal that goes otherwise may change. */
  large(mean: number): number;
}

export interface Difference {
  method: RunComparison["method"];
  estimate: Estimate;
  means: number[];
  identical: boolean;
}

export const areLuckFree = (measures: readonly Measure[]): boolean =>
  measures.every(({ deals, luckFree }) => deals === null || luckFree);

/** The error is read back from the longer side of the interval, which has every allowance in it. */
export function estimateOf(measure: Measure, luckFree: boolean): Estimate {
  const { mean, ci95 } = (luckFree && measure.luckFree) || measure;
  if (measure.deals === null) return { mean, error: 0, freedom: Number.POSITIVE_INFINITY };
  const freedom = ci95 ? measure.deals - 1 : 0;
  return { mean, error: ci95 && freedom > 0 ? Math.max(mean - ci95[0], ci95[1] - mean) / t95(freedom) : 0, freedom };
}

/** Over the deals that both runs have. Undefined unless they met the same dice, and kept such sums. */
function paired(a: Measure, b: Measure, luckFree: boolean): Difference | undefined {
  const [first, second] = [a, b].map(({ byBlock }) => byBlock?.[luckFree ? "luckFree" : "plain"]);
  if (!first || !second || a.seed !== b.seed) return undefined;
  const deals = sharedCount([a.deals as number, b.deals as number]);
  // In a few games, the losses that were not seen count for more than the dice that were shared.
  if (luckFree && deals < FEW_GAMES) return undefined;
  const shared = a.byBlock?.plain.slice(0, blockOf(deals - 1) + 1) ?? [];
  const differing = shared.filter((points, block) => points !== b.byBlock?.plain[block]).length;
  const isSame = differing === 0;
  const whole = isSame ? Array(2).fill((a.deals as number) <= (b.deals as number) ? a : b) : [a, b];
  const means =
    isSame || a.deals === b.deals
      ? whole.map((each) => estimateOf(each, luckFree).mean)
      : [first, second].map((sums) => blockEstimate(sums, deals).mean);
  const gaps = combined([
    [first, 1],
    [second, -1],
  ]);
  const unseen = unseenError(differing, deals, a.large(Math.max(...means)));
  return {
    method: luckFree ? "luck-free" : "paired",
    estimate: { ...withError(blockEstimate(gaps, deals), unseen), mean: means[0] - means[1] },
    means,
    identical: isSame,
  };
}

export function differenceOf(a: Measure, b: Measure): Difference {
  const luckFree = areLuckFree([a, b]);
  const [first, second] = [a, b].map((each) => estimateOf(each, luckFree));
  const apart: Difference = {
    method: a.deals === null && b.deals === null ? "exact" : luckFree ? "luck-free" : "unpaired",
    estimate: unpaired(first, second),
    means: [first.mean, second.mean],
    identical: a.seed === b.seed && a.deals === b.deals && a.trace === b.trace,
  };
  const plain = paired(a, b, false);
  if (!luckFree) return plain ?? apart;
  const together = paired(a, b, true) ?? (apart.identical ? undefined : plain);
  return together && (together.identical || together.estimate.error < apart.estimate.error) ? together : apart;
}
