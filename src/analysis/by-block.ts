/** What a record keeps of an agent's deals, so that `compare` can pair it with another run on the same dice. */

import { combined } from "../stats/blocks.js";
import type { WeightedSum } from "../stats/estimate.js";
import type { Moments } from "../stats/moments.js";
import type { ByBlock } from "./record.js";

/** Further digits would only make the record longer. */
const PARTS = 1e4;

/** Nothing for a run that an earlier release began. */
export function byBlockOf({ blocks }: Moments, plain: WeightedSum, luckFree?: WeightedSum): { byBlock?: ByBlock } {
  if (!blocks) return {};
  const sumsOf = (terms: WeightedSum): number[] =>
    combined(terms.map(([series, weight]) => [blocks[series], weight])).map((all) => Math.round(all * PARTS) / PARTS);
  return { byBlock: { plain: sumsOf(plain), ...(luckFree && { luckFree: sumsOf(luckFree) }) } };
}
