/** How often agents reach a target score. */

import { sum } from "../common/numbers.js";
import type { Estimate } from "../stats/estimate.js";
import { estimate, minus, wilson, withError } from "../stats/estimate.js";
import type { Moments } from "../stats/moments.js";
import { meanOf } from "../stats/moments.js";
import { unseenError } from "../stats/rare-events.js";
import type { ScoredAgent, TargetFigures } from "./record.js";

export function reachedFigures(reached: Moments, agent: number): TargetFigures {
  return { rate: meanOf(reached, agent), ci95: wilson(Number(reached.sums[agent]), reached.count) };
}

export const chanceOfReaching = ({ distribution }: ScoredAgent, least: number): number =>
  Math.min(1, sum(distribution.filter(({ score }) => score >= least).map(({ probability }) => probability)));

/** The paired difference of two rates. Only the games in which one agent alone reached the target show its spread. */
export function rateDifference(reached: Moments, a: number, b: number, certain: boolean): Estimate {
  const { sums, products, count } = reached;
  const split = Number(sums[a] + sums[b] - 2n * products[b][a]);
  return withError(estimate(reached, minus([[a, 1]], [[b, 1]])), certain ? 0 : unseenError(split, count, 1));
}
