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

/** Adds one condition at a time, and returns them with the positions in which all of them hold. */
export function findWhen(all: Contrast, conditions: Condition[]): { chosen: Condition[]; within: Contrast } {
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
  return { chosen, within };
}
