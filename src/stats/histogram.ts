/** A weight for each whole number from 0: counts, or chances. */
export type Histogram = number[];

export interface Bin {
  value: number;
  weight: number;
  share: number;
  /** The share of this value and all below it. */
  cumulative: number;
}

function makeRoom(histogram: Histogram, value: number): void {
  while (histogram.length <= value) histogram.push(0);
}

export function countValues(histogram: Histogram, values: ArrayLike<number>): void {
  for (let at = 0; at < values.length; at++) {
    makeRoom(histogram, values[at]);
    histogram[values[at]]++;
  }
}

export function addHistogram(total: Histogram, more: Histogram): void {
  makeRoom(total, more.length - 1);
  for (const [value, weight] of more.entries()) total[value] += weight;
}

/** The values that occur, ascending. */
export function binsOf(histogram: Histogram): Bin[] {
  const total = histogram.reduce((sum, weight) => sum + weight, 0);
  let soFar = 0;
  return histogram.flatMap((weight, value) => {
    soFar += weight;
    return weight > 0 ? [{ value, weight, share: weight / total, cumulative: soFar / total }] : [];
  });
}

/** The lowest value that, with all below it, makes up at least this share. */
export const quantile = (bins: readonly Bin[], share: number): number =>
  (bins.find(({ cumulative }) => cumulative >= share) ?? bins[bins.length - 1]).value;

/** The mean and the variance of the histogram itself, with no correction for sampling. */
export function spreadOf(bins: readonly Bin[]): { mean: number; variance: number } {
  const total = bins.reduce((sum, { weight }) => sum + weight, 0);
  const mean = bins.reduce((sum, { value, weight }) => sum + value * weight, 0) / total;
  return { mean, variance: bins.reduce((sum, { value, share }) => sum + share * (value - mean) ** 2, 0) };
}
