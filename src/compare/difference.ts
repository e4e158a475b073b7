/** The best estimate that two saved runs allow of the difference between a figure of each. */

import type { Estimate, Interval } from "../stats/estimate.js";
import { estimate, minus, t95, unpaired, withError } from "../stats/estimate.js";
import { emptyMoments, meanOf, observe } from "../stats/moments.js";
import { MANY, unseenError } from "../stats/rare-events.js";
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
  /** Its result in each deal, if the run kept them. Each whole number there is worth `unit`. */
  byDeal?(): Promise<Uint16Array>;
  unit: number;
  /** What a rare deal that goes otherwise may change. */
  large(mean: number): number;
}

export interface Difference {
  method: RunComparison["method"];
  estimate: Estimate;
  means: number[];
  identical: boolean;
}

/** The error is read back from the longer side of the interval, which has every allowance in it. */
function estimateOf({ deals }: Measure, { mean, ci95 }: Figure): Estimate {
  if (deals === null) return { mean, error: 0, freedom: Number.POSITIVE_INFINITY };
  const freedom = ci95 ? deals - 1 : 0;
  return { mean, error: ci95 && freedom > 0 ? Math.max(mean - ci95[0], ci95[1] - mean) / t95(freedom) : 0, freedom };
}

/** Over the deals that both runs have. */
function paired({ unit, large }: Measure, first: Uint16Array, second: Uint16Array): Difference {
  const deals = Math.min(first.length, second.length);
  const moments = emptyMoments(2);
  observe(moments, deals, [first.subarray(0, deals), second.subarray(0, deals)]);
  let differing = 0;
  for (let deal = 0; deal < deals && differing < MANY; deal++) if (first[deal] !== second[deal]) differing++;
  const means = [meanOf(moments, 0) * unit, meanOf(moments, 1) * unit];
  const unseen = unseenError(differing, deals, large(Math.max(...means)));
  return {
    method: "paired",
    estimate: withError(estimate(moments, minus([[0, unit]], [[1, unit]])), unseen),
    means,
    identical: differing === 0,
  };
}

export async function differenceOf(a: Measure, b: Measure): Promise<Difference> {
  const both = [a, b];
  const luckFree = both.every((each) => each.deals === null || each.luckFree);
  const [first, second] = both.map((each) => estimateOf(each, (luckFree && each.luckFree) || each));
  const method = both.every(({ deals }) => deals === null) ? "exact" : luckFree ? "luck-free" : "unpaired";
  const apart: Difference = {
    method,
    estimate: unpaired(first, second),
    means: [first.mean, second.mean],
    identical: false,
  };
  if (!a.byDeal || !b.byDeal || a.seed !== b.seed) return apart;
  const together = paired(a, await a.byDeal(), await b.byDeal());
  const sameGames = together.identical && a.deals === b.deals;
  return !luckFree || sameGames || together.estimate.error < apart.estimate.error ? together : apart;
}
