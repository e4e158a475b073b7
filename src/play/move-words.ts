/** Moves and their costs as they are told to people. */

import { titleOf } from "../notation/box-names.js";
import { chanceText, fixed } from "../report/format.js";
import type { Grading, ValuedAction } from "./grading.js";

export const winText = (chance = 0): string => chanceText(chance, 1);

export function doing({ action, points }: ValuedAction): string {
  if ("score" in action) return `scoring ${points} in ${titleOf(action.score)}`;
  return action.keep.length === 0 ? "rerolling all" : `keeping ${action.keep.join(" ")}`;
}

/** To follow the move as its subject. */
export function costText({ made, best, by, cost }: Grading, atLeast = false): string {
  if (by === "points") return `cost ${atLeast ? "at least " : ""}${fixed(cost, cost < 0.1 ? 2 : 1)} points`;
  const [before, after] = [best, made].map(({ chance = 0 }) => chanceText(chance, cost < 0.1 ? 2 : 1));
  return `cut the chance of winning from ${before} to ${atLeast ? "at most " : ""}${after}`;
}
