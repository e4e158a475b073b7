import { addToBlocks } from "./blocks.js";

/** Exact sums and cross-products of several integer series observed together. */
export interface Moments {
  count: number;
  sums: bigint[];
  /** The lower triangle: `products[a][b]` for `b <= a`. */
  products: bigint[][];
  /** By series, if they are kept: its sums by block. */
  blocks?: number[][];
}

export function emptyMoments(series: number): Moments {
  const zeros = (length: number): bigint[] => new Array(length).fill(0n);
  return { count: 0, sums: zeros(series), products: zeros(series).map((_, row) => zeros(row + 1)) };
}

export const momentsByBlock = (series: number): Moments => ({
  ...emptyMoments(series),
  blocks: Array.from({ length: series }, () => []),
});

/** A double adds integers exactly while the sum and each term stay below this. */
const EXACT = 2 ** 52;

function sumOfProducts(a: ArrayLike<number>, b: ArrayLike<number>): bigint {
  let total = 0n;
  let part = 0;
  for (let at = 0; at < a.length; at++) {
    part += a[at] * b[at];
    if (Math.abs(part) < EXACT) continue;
    total += BigInt(part);
    part = 0;
  }
  return total + BigInt(part);
}

/** Adds `count` observations. That and their values stay below 2^26. A series that has ended is left undefined. */
export function observe(moments: Moments, count: number, series: readonly (ArrayLike<number> | undefined)[]): void {
  const earlier = moments.count;
  moments.count += count;
  for (const [a, first] of series.entries()) {
    if (!first) continue;
    moments.sums[a] += BigInt(addToBlocks(moments.blocks?.[a] ?? [], earlier, first));
    for (const [b, second] of series.slice(0, a + 1).entries()) {
      if (second) moments.products[a][b] += sumOfProducts(first, second);
    }
  }
}

export const meanOf = ({ sums, count }: Moments, series: number): number => Number(sums[series]) / count;

/** The sample covariance. The subtraction is done in integers, where it loses nothing. */
export function covariance({ count, sums, products }: Moments, a: number, b: number): number {
  const product = products[Math.max(a, b)][Math.min(a, b)];
  return Number(BigInt(count) * product - sums[a] * sums[b]) / (count * (count - 1));
}
