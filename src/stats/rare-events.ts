import type { Estimate } from "./estimate.js";

/** With this many events seen, their spread speaks for those not seen. */
export const MANY = 50;
/** A kind of event that was never seen may still be due about three times. */
const UNSEEN = 3;
const Z_95 = 1.96;

/**
 * The error to add where a mean rests on a few rare events, whose spread understates it. With none seen, the interval
 * has room for three that are `large`. That fades as they become many, or common.
 */
export function unseenError(events: number, count: number, large: number): number {
  const weight = Math.max(0, 1 - (events / MANY) ** 2) * Math.max(0, 1 - (2 * events) / count);
  return (weight * UNSEEN * large) / count / Z_95;
}

/** How many `large` departures from the rule would give an estimate all its spread. */
export const largeEventsIn = ({ error, freedom }: Estimate, large: number): number =>
  error > 0 ? (error ** 2 * (freedom + 1) * freedom) / large ** 2 : 0;
