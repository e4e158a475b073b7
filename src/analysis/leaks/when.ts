/** Finds the few conditions that best tell the positions where a kind of move was wrong from those where it was right. */
import { sum } from "../../common/numbers.js";
import type { Condition } from "./conditions.js";
import type { Choosing, SampledMistake } from "./samples.js";

/** A sampled mistake, with the mistakes a game and the share of the leak's loss that it stands for. */
export interface Wrong {
  position: SampledMistake;
  perGame: number;
  share: number;
}

export interface Contrast {
  wrong: Wrong[];
  right: Choosing[];
  /** The decisions a game that each of `right` stands for. */
  rightPerGame: number;
}

const MOST_CONDITIONS = 4;
/** The conditions together must hold in this share of the loss, and each must improve the fit by this factor. */
const LEAST_COVERED = 0.6;
const WORTH_SAYING = 1.15;

export const lossCovered = ({ wrong }: Contrast): number => sum(wrong.map(({ share }) => share));

/** The share of these positions in which the move is wrong. */
export function wrongShare({ wrong, right, rightPerGame }: Contrast): number {
  const mistakes = sum(wrong.map(({ perGame }) => perGame));
  return mistakes / (mistakes + right.length * rightPerGame);
}

/** Covering the loss counts for more than precision. One right move is added, so that a handful of positions proves little. */
const fitOf = (contrast: Contrast): number =>
  lossCovered(contrast) ** 3 /
  (1 / wrongShare(contrast) + contrast.rightPerGame / sum(contrast.wrong.map(({ perGame }) => perGame)));

function bestStep(contrast: Contrast, candidates: Condition[]): [Condition, Contrast] | undefined {
  let [best, bestFit]: [[Condition, Contrast] | undefined, number] = [undefined, fitOf(contrast) * WORTH_SAYING];
  for (const condition of candidates) {
    const narrowed = { ...contrast, wrong: contrast.wrong.filter(({ position }) => condition.holds(position)) };
    if (lossCovered(narrowed) < LEAST_COVERED) continue;
    narrowed.right = contrast.right.filter(condition.holds);
    if (fitOf(narrowed) > bestFit) [best, bestFit] = [[condition, narrowed], fitOf(narrowed)];
  }
  return best;
}

/** The positions in which all the conditions hold. */
export function narrowedTo(all: Contrast, conditions: Condition[]): Contrast {
  const holds = (position: Choosing): boolean => conditions.every((each) => each.holds(position));
  return { ...all, wrong: all.wrong.filter(({ position }) => holds(position)), right: all.right.filter(holds) };
}

/** Adds one condition at a time, for as long as one is worth saying. */
export function findWhen(all: Contrast, conditions: Condition[]): Condition[] {
  const chosen: Condition[] = [];
  let within = all;
  while (chosen.length < MOST_CONDITIONS) {
    const fresh = conditions.filter(
      ({ topic, side }) => !chosen.some((each) => each.topic === topic && each.side === side),
    );
    const step = bestStep(within, fresh);
    if (!step) break;
    chosen.push(step[0]);
    within = step[1];
  }
  return chosen;
}

/**
 * The narrowest stage of the game that holds nearly all of the loss, if it is under half of the game. A box that is
 * always filled too early is never open later, so no right move can show that the stage matters.
 */
export function findStage(all: Contrast, conditions: Condition[]): Condition[] {
  const stages = conditions
    .filter(({ topic }) => topic === "turn")
    .map((stage) => ({ stage, within: narrowedTo(all, [stage]) }))
    .filter(({ within }) => lossCovered(within) >= 0.9 * lossCovered(all) && within.right.length < all.right.length / 2)
    .sort((a, b) => a.within.right.length - b.within.right.length);
  return stages.slice(0, 1).map(({ stage }) => stage);
}
