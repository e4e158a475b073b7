import { isWithin, VALUES } from "../vocabulary/conditions.js";
import type { LeakMeasure } from "./conditions.js";
import type { Choosing, SampledMistake } from "./samples.js";

/** A sampled mistake, with the mistakes a game and the share of the leak's loss that it stands for. */
export interface Wrong {
  position: SampledMistake;
  mixUp: number;
  perGame: number;
  share: number;
}

export interface Contrast {
  wrong: Wrong[];
  right: Choosing[];
  /** The decisions a game that each of `right` stands for. */
  rightPerGame: number;
}

/** A condition, with its measure. */
export type Said = LeakMeasure["conditions"][number] & { measure: LeakMeasure };

/** Over some positions: the share of the loss, and the wrong and the right decisions in a game. */
type Totals = [share: number, wrong: number, right: number];

const MOST_CONDITIONS = 4;
/** The conditions together must hold in this share of the loss, and each must improve the fit by this factor. */
const LEAST_COVERED = 0.6;
const WORTH_SAYING = 1.15;
/** A later condition is less plain, and must fit better by this factor. */
const PLAINER = 1.02;

/** Covering the loss counts for more than precision. One right move is added, so that a handful of positions proves little. */
const fitOf = ([share, wrong, right]: Totals, { rightPerGame }: Contrast): number =>
  (share ** 3 * wrong) / (wrong + right + rightPerGame);

/** Gives the totals where a measure lies between two values. */
function totalsBy(measure: LeakMeasure, contrast: Contrast): (within: Pick<Said, "low" | "high">) => Totals {
  const below = new Float64Array(3 * (VALUES + 1));
  for (const { position, share, perGame } of contrast.wrong) {
    const at = 3 * (measure.of(position) + 1);
    below[at] += share;
    below[at + 1] += perGame;
  }
  for (const position of contrast.right) below[3 * (measure.of(position) + 1) + 2] += contrast.rightPerGame;
  for (let at = 3; at < below.length; at++) below[at] += below[at - 3];
  return ({ low, high }) => [0, 1, 2].map((part) => below[3 * (high + 1) + part] - below[3 * low + part]) as Totals;
}

function bestStep(contrast: Contrast, measures: LeakMeasure[]): Said | undefined {
  let best: Said | undefined;
  let bestFit = fitOf(totalsBy(measures[0], contrast)({ low: 0, high: VALUES - 1 }), contrast) * WORTH_SAYING;
  for (const measure of measures) {
    const totalsOf = totalsBy(measure, contrast);
    for (const condition of measure.conditions) {
      const totals = totalsOf(condition);
      if (totals[0] < LEAST_COVERED || fitOf(totals, contrast) <= bestFit) continue;
      best = { ...condition, measure };
      bestFit = fitOf(totals, contrast) * PLAINER;
    }
  }
  return best;
}

/** The positions in which all the conditions hold. */
export function narrowedTo(all: Contrast, conditions: Said[]): Contrast {
  const holds = (position: Choosing): boolean => conditions.every((each) => isWithin(each, each.measure.of(position)));
  return { ...all, wrong: all.wrong.filter(({ position }) => holds(position)), right: all.right.filter(holds) };
}

/** Adds one condition at a time, for as long as one is worth saying. */
export function findWhen(all: Contrast, measures: LeakMeasure[]): Said[] {
  const chosen: Said[] = [];
  while (chosen.length < MOST_CONDITIONS) {
    const fresh = measures.filter((measure) => !chosen.some((each) => each.measure === measure));
    const step = bestStep(narrowedTo(all, chosen), fresh);
    if (!step) break;
    chosen.push(step);
  }
  return chosen;
}

/**
 * The narrowest stage of the game that holds nearly all of the loss, if it is under half of the game. A box that is
 * always filled too early is never open later, so no right move can show that the stage matters.
 */
export function findStage(all: Contrast, measures: LeakMeasure[]): Said[] {
  const measure = measures.find(({ stage }) => stage) as LeakMeasure;
  const totalsOf = totalsBy(measure, all);
  const [share, , right] = totalsOf({ low: 0, high: VALUES - 1 });
  return measure.conditions
    .filter((stage) => totalsOf(stage)[0] >= 0.9 * share && totalsOf(stage)[2] < right / 2)
    .sort((a, b) => totalsOf(a)[2] - totalsOf(b)[2])
    .slice(0, 1)
    .map((stage) => ({ ...stage, measure }));
}
