/** Intervals for a share of games won. */

import type { WeightedSum } from "../stats/estimate.js";
import { controlled, type Estimate, type Interval, interval95, withError } from "../stats/estimate.js";
import type { Moments } from "../stats/moments.js";
import { largeEventsIn, unseenError } from "../stats/rare-events.js";

/** Widens an estimate whose spread is no more than a few `large` departures from the rule would give. */
export function allowingForUnseen(of: Estimate, large: number): Estimate {
  return withError(of, unseenError(largeEventsIn(of, large), of.freedom + 1, large));
}

/** One game of a deal that ends otherwise moves the deal's share by a half. */
export const widenedShare = (share: Estimate): Estimate => (share.error > 0 ? allowingForUnseen(share, 1 / 2) : share);

/** `certain` means that the share could not have been other than it is. */
export function shareInterval(share: Estimate, certain = false): Interval | null {
  const { mean, error, freedom } = share;
  const ci95 = interval95(widenedShare(share));
  if (error !== 0 || certain) return withinShares(ci95);
  // Every deal ended alike, as in a sweep. That still leaves room for this share of deals to end otherwise.
  const unseen = 1 - 0.025 ** (1 / (freedom + 1));
  return [mean * (1 - unseen), mean + unseen * (1 - mean)];
}

/** A blunder that throws away half a game moves its deal's share by this much. */
export const LARGE_WIN_LOSS = 1 / 4;

/**
 * A share with the luck taken out, from the series of what it won and of its luck, and the weighted sum that has
 * that mean. `unit` is all that can be won in a deal. Undefined where the luck explains nothing.
 */
export function luckFreeShare(
  moments: Moments,
  won: number,
  luck: number,
  unit: number,
): { terms: WeightedSum; estimate: Estimate } | undefined {
  const fitted = controlled(moments, won, luck, 0);
  if (fitted.terms.length === 1) return undefined;
  const { mean, error, freedom } = fitted.estimate;
  return {
    terms: fitted.terms.map(([series, weight]) => [series, weight / unit]),
    estimate: allowingForUnseen(
      { mean: Math.max(0, Math.min(mean / unit, 1)), error: error / unit, freedom },
      LARGE_WIN_LOSS,
    ),
  };
}

export const withinShares = (ci95: Interval | null): Interval | null =>
  ci95 && [Math.max(0, ci95[0]), Math.min(1, ci95[1])];
