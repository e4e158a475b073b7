/** Intervals for a share of games won. */

import { type Estimate, type Interval, interval95, withError } from "../stats/estimate.js";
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
  if (error !== 0 || certain) return ci95 && [Math.max(0, ci95[0]), Math.min(1, ci95[1])];
  // Every deal ended alike, as in a sweep. That still leaves room for this share of deals to end otherwise.
  const unseen = 1 - 0.025 ** (1 / (freedom + 1));
  return [mean * (1 - unseen), mean + unseen * (1 - mean)];
}
