/** The record of `odds`: what `--json` prints and `result.json` holds. */

import { range } from "../common/numbers.js";
import type { Rules } from "../engine/rules.js";

export interface Odds {
  kind: "odds";
  version: 1;
  release: string;
  command: string;
  rules: Rules;
  /** The card's points so far, and the boxes that it has open. */
  total: number;
  open: string[];
  seconds: number;
  /** For each final score from 0: the best chance of it or more, and that chance under play for the mean. */
  targets: { score: number; best: number; optimal: number }[];
}

/** By score: the chance of ending on it or more, from the chances of the points to come. */
export function chancesOfAtLeast(toCome: Float64Array, total: number): (score: number) => number {
  const atLeast = new Float64Array(toCome.length + 1);
  for (let points = toCome.length - 1; points >= 0; points--)
    atLeast[points] = Math.min(1, atLeast[points + 1] + toCome[points]);
  const least = total + toCome.findIndex((chance) => chance > 0);
  return (score) => (score <= least ? 1 : (atLeast[score - total] ?? 0));
}

/** Unless told, the list ends at the first round score that play for the mean reaches less often than this. */
const RARE = 0.01;
const ROUND = 10;

export function usualEnd(optimal: (score: number) => number): number {
  let score = ROUND;
  while (optimal(score) >= RARE) score += ROUND;
  return score;
}

/** Rounding in single precision must not put the best chance below one that is known to be possible. */
export const oddsRows = (
  upTo: number,
  best: (score: number) => number,
  optimal: (score: number) => number,
): Odds["targets"] =>
  range(upTo + 1).map((score) => ({ score, best: Math.max(best(score), optimal(score)), optimal: optimal(score) }));
