/**
 * Sums by block of observations. The blocks start with one observation each, and double in size after every 16, so a few
 * hundred sums cover any run. Two runs on the same dice share their blocks, whatever their lengths, and so can be paired.
 */

import { sum } from "../common/numbers.js";
import type { Estimate } from "./estimate.js";

const OF_ONE_SIZE = 16;

const doublingsAt = (observation: number): number => Math.max(0, Math.floor(Math.log2(observation / OF_ONE_SIZE)));

/** Both count from 0. */
export function blockOf(observation: number): number {
  const doublings = doublingsAt(observation);
  return OF_ONE_SIZE * doublings + Math.floor(observation / 2 ** doublings);
}

/** The first observation of the next block. */
function blockEnd(observation: number): number {
  const size = 2 ** doublingsAt(observation);
  return observation - (observation % size) + size;
}

/** The last block may be cut short. */
export function blockSizes(count: number): number[] {
  const sizes: number[] = [];
  for (let start = 0; start < count; start = blockEnd(start)) sizes.push(Math.min(blockEnd(start), count) - start);
  return sizes;
}

/** Adds values that follow so many `earlier` ones, and returns their sum. */
export function addToBlocks(sums: number[], earlier: number, values: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < values.length; ) {
    const block = blockOf(earlier + at);
    const end = Math.min(values.length, blockEnd(earlier + at) - earlier);
    let part = 0;
    for (; at < end; at++) part += values[at];
    sums[block] = (sums[block] ?? 0) + part;
    total += part;
  }
  return total;
}

/** A weighted sum of several series' blocks, as far as the first goes. */
export const combined = (terms: readonly (readonly [sums: readonly number[], weight: number])[]): number[] =>
  terms[0][0].map((_, block) => sum(terms.map(([sums, weight]) => weight * sums[block])));

/** The mean of the first so many observations, which must end where a block does or where the run did. */
export function blockEstimate(sums: readonly number[], count: number): Estimate {
  const sizes = blockSizes(count);
  const mean = sum(sums.slice(0, sizes.length)) / count;
  const squares = sizes.map((size, block) => (sums[block] - size * mean) ** 2 / (1 - size / count));
  // The large blocks carry the error, so it has fewer degrees of freedom than there are blocks.
  const freedom = count ** 2 / sum(sizes.map((size) => size ** 2)) - 1;
  return { mean, error: freedom > 0 ? Math.sqrt(sum(squares)) / count : 0, freedom };
}

/** How many observations lie in the blocks that runs of these lengths share. */
export function sharedCount(counts: readonly number[]): number {
  const least = Math.min(...counts);
  return least === Math.max(...counts) ? least : least - (least % 2 ** doublingsAt(least));
}
