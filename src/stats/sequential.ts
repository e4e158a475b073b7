/**
 * Intervals and p-values that stay valid however often they are looked at: Robbins's normal mixture, with the
 * sample's own spread in place of the true one.
 */

/** The precision of the mixture's prior, in observations. It makes intervals tightest near a thousand of them. */
const PRIOR = 125;

/** How many standard errors an interval needs, for the chance that it ever misses to be `level`. */
export function sequentialZ(count: number, level: number): number {
  const growth = 1 + count / PRIOR;
  return Math.sqrt((growth / (growth - 1)) * Math.log(growth / level ** 2));
}

/** The lowest level at which the interval leaves out a value that is `z` standard errors away. */
export function sequentialP(count: number, z: number): number {
  const growth = 1 + count / PRIOR;
  return Math.min(1, Math.sqrt(growth) * Math.exp((-(z ** 2) * (growth - 1)) / growth / 2));
}
