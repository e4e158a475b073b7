import jstat from "jstat";
import { covariance, type Moments, meanOf } from "./moments.js";

const { studentt, normal } = jstat;

/** Beyond this, t is the normal to six digits, and jstat's t starts to drift. */
const MOST_FREEDOM = 1e6;

/** With less freedom than this, observations may well all be alike by chance, and then they give no interval. */
const FEWEST_ALIKE = 5;

export type Interval = [low: number, high: number];

/** Series with weights, such as one series, or one minus another. */
export type WeightedSum = readonly (readonly [series: number, weight: number])[];

export interface Estimate {
  mean: number;
  /** The standard error, and its degrees of freedom. With no freedom there is no error to give. */
  error: number;
  freedom: number;
}

export const minus = (a: WeightedSum, b: WeightedSum): WeightedSum => [
  ...a,
  ...b.map(([series, weight]) => [series, -weight] as const),
];

/** The mean of a weighted sum, in which `fitted` weights were chosen from these same observations. */
export function estimate(moments: Moments, terms: WeightedSum, fitted = 0): Estimate {
  const { count } = moments;
  let mean = 0;
  let variance = 0;
  for (const [a, first] of terms) {
    mean += first * meanOf(moments, a);
    for (const [b, second] of terms) variance += first * second * covariance(moments, a, b);
  }
  const freedom = count - 1 - fitted;
  return { mean, error: Math.sqrt((Math.max(0, variance) * (count - 1)) / freedom / count), freedom };
}

/** The standard errors on each side of a 95% interval. */
export const t95 = (freedom: number): number =>
  freedom > MOST_FREEDOM ? normal.inv(0.975, 0, 1) : studentt.inv(0.975, freedom);

/** The difference of two estimates from separate samples, by Welch's method. */
export function unpaired(a: Estimate, b: Estimate): Estimate {
  const error = Math.hypot(a.error, b.error);
  const welch = error ** 4 / (a.error ** 4 / a.freedom + b.error ** 4 / b.freedom);
  return { mean: a.mean - b.mean, error, freedom: welch >= 1 ? welch : Math.min(a.freedom, b.freedom) };
}

export function interval95({ mean, error, freedom }: Estimate): Interval | null {
  if (freedom < (error === 0 ? FEWEST_ALIKE : 1)) return null;
  const margin = error * t95(freedom);
  return [mean - margin, mean + margin];
}

/** The two-sided p-value against a true mean of `expected`. */
export function pValue({ mean, error, freedom }: Estimate, expected = 0): number {
  if (freedom < 1 || mean === expected) return 1;
  // With no spread there is no t, and all that can be said is that every observation fell on one side.
  if (error === 0) return 2 ** -freedom;
  const t = -Math.abs(mean - expected) / error;
  return Math.min(1, 2 * (freedom > MOST_FREEDOM ? normal.cdf(t, 0, 1) : studentt.cdf(t, freedom)));
}

/** Widens an estimate by an error that sampling does not show. */
export const withError = (of: Estimate, error: number): Estimate => ({ ...of, error: Math.hypot(of.error, error) });

/** A slope fitted to fewer observations than this gives intervals that are too narrow. */
export const FEWEST_TO_FIT = 10;

/**
 * Estimates a series' mean with the help of a control, whose true mean is zero, by regression. `bias` is how far the
 * estimate may be off for reasons that its spread does not show.
 * Where that would not narrow the interval, it gives the plain estimate.
 */
export function controlled(
  moments: Moments,
  series: number,
  control: number,
  bias: number,
): { terms: WeightedSum; estimate: Estimate } {
  const plainTerms: WeightedSum = [[series, 1]];
  const plain = { terms: plainTerms, estimate: estimate(moments, plainTerms) };
  const spread = covariance(moments, control, control);
  if (moments.count < FEWEST_TO_FIT || spread === 0) return plain;
  const terms: WeightedSum = [...plainTerms, [control, -covariance(moments, series, control) / spread]];
  const fitted = estimate(moments, terms, 1);
  // The slope's own error counts for more, the further the control's mean fell from zero.
  fitted.error *= Math.sqrt(1 + (moments.count * meanOf(moments, control) ** 2) / ((moments.count - 1) * spread));
  const top = (of: Estimate): number => interval95({ ...of, mean: 0 })?.[1] ?? 0;
  const honest = withError(fitted, bias);
  return top(honest) < top(plain.estimate) ? { terms, estimate: honest } : plain;
}

/** Holm's adjustment of p-values, which holds the chance of any false verdict among them to the level used. */
export function holm(pValues: readonly number[]): number[] {
  const order = [...pValues.keys()].sort((a, b) => pValues[a] - pValues[b]);
  const adjusted = [...pValues];
  let highest = 0;
  for (const [rank, index] of order.entries()) {
    highest = Math.max(highest, Math.min(1, pValues[index] * (pValues.length - rank)));
    adjusted[index] = highest;
  }
  return adjusted;
}

/** Wilson's 95% interval for a rate, which stays honest at none or all of the trials. */
export function wilson(hits: number, trials: number): Interval {
  const z = t95(Number.POSITIVE_INFINITY);
  const centre = (hits + z ** 2 / 2) / (trials + z ** 2);
  const half = (z * Math.sqrt((hits * (trials - hits)) / trials + z ** 2 / 4)) / (trials + z ** 2);
  return [hits === 0 ? 0 : centre - half, hits === trials ? 1 : centre + half];
}
