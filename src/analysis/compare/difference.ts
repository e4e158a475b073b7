/** The best estimate that two saved runs allow of the difference between an agent of each. */

import type { Estimate } from "../../stats/estimate.js";
import { estimate, minus, t95, unpaired, withError } from "../../stats/estimate.js";
import { emptyMoments, meanOf, observe } from "../../stats/moments.js";
import { MANY, unseenError } from "../../stats/rare-events.js";
import { LARGE } from "../luck-free.js";
import type { ScoredAgent } from "../record.js";
import type { RunComparison, SavedRun } from "./record.js";

export interface Entrant {
  run: SavedRun;
  agent: ScoredAgent;
}

export interface Difference {
  method: RunComparison["method"];
  estimate: Estimate;
  means: number[];
  identical: boolean;
}

const isExact = ({ run }: Entrant): boolean => run.result.kind === "exact";

/** The error is read back from the interval, which has every allowance in it. */
function estimateOf(entrant: Entrant, { mean, ci95 }: Pick<ScoredAgent, "mean" | "ci95">): Estimate {
  if (isExact(entrant)) return { mean, error: 0, freedom: Number.POSITIVE_INFINITY };
  const freedom = ci95 ? (entrant.run.result.games ?? 1) - 1 : 0;
  return { mean, error: ci95 && freedom > 0 ? (ci95[1] - ci95[0]) / 2 / t95(freedom) : 0, freedom };
}

/** Over the games that both runs have. */
function paired(first: Uint16Array, second: Uint16Array): Difference {
  const games = Math.min(first.length, second.length);
  const moments = emptyMoments(2);
  observe(moments, games, [first.subarray(0, games), second.subarray(0, games)]);
  let differing = 0;
  for (let game = 0; game < games && differing < MANY; game++) if (first[game] !== second[game]) differing++;
  const means = [meanOf(moments, 0), meanOf(moments, 1)];
  const unseen = unseenError(differing, games, LARGE * Math.max(...means));
  return {
    method: "paired",
    estimate: withError(estimate(moments, minus([[0, 1]], [[1, 1]])), unseen),
    means,
    identical: differing === 0,
  };
}

export async function differenceOf(a: Entrant, b: Entrant): Promise<Difference> {
  const both = [a, b];
  const luckFree = both.every((each) => isExact(each) || each.agent.review);
  const [first, second] = both.map((each) => estimateOf(each, (luckFree && each.agent.review) || each.agent));
  const method = both.every(isExact) ? "exact" : luckFree ? "luck-free" : "unpaired";
  const apart: Difference = {
    method,
    estimate: unpaired(first, second),
    means: [first.mean, second.mean],
    identical: false,
  };
  if (!a.run.totalsOf || !b.run.totalsOf || a.run.result.seed !== b.run.result.seed) return apart;
  const together = paired(await a.run.totalsOf(a.agent.name), await b.run.totalsOf(b.agent.name));
  const sameGames = together.identical && a.run.result.games === b.run.result.games;
  return !luckFree || sameGames || together.estimate.error < apart.estimate.error ? together : apart;
}
