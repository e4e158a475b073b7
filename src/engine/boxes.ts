/** What a box needs and what it pays, as data, and the one place that works that out for a roll. */
import { sum } from "../common/numbers.js";
import { FACES } from "./dice.js";

export const UPPER_NAMES = ["ones", "twos", "threes", "fours", "fives", "sixes"] as const;

/**
 * The name of a box on the classic and Yatzy cards. Types that hold names take a parameter, which defaults to this,
 * for the names of other cards.
 */
export type Category =
  | (typeof UPPER_NAMES)[number]
  | "one-pair"
  | "two-pairs"
  | "three-of-a-kind"
  | "four-of-a-kind"
  | "full-house"
  | "small-straight"
  | "large-straight"
  | "yahtzee"
  | "yatzy"
  | "chance"
  | `bonus-yahtzee-${1 | 2 | 3}`;

export type Needs =
  /** Groups of alike dice, each of its own face unless `sameFace`. */
  | { readonly groups: readonly number[]; readonly sameFace?: boolean }
  /** Any one of these, such as "1234". */
  | { readonly runs: readonly string[] }
  /** Every die is among these. */
  | { readonly faces: readonly number[] }
  /** The least and the most. */
  | { readonly sum: readonly number[] };

/** A box other than `ones` to `sixes`. With no `needs`, it takes any dice. */
export interface BoxDefinition {
  readonly needs?: Needs;
  readonly pays: number | "matching-dice" | "all-dice";
  /** Added when the need is met. */
  readonly plus?: number;
  /** Added too, if the box is scored with no reroll. */
  readonly firstRoll?: number;
}

/** The face that an upper box counts, or 0 for any other name. */
export const faceOfBox = (name: string): number => (UPPER_NAMES as readonly string[]).indexOf(name) + 1;

export const needsAllAlike = (box: BoxDefinition | undefined, dice: number): boolean =>
  box?.needs !== undefined && "groups" in box.needs && box.needs.groups[0] === dice;

const NOT_MET = Number.NEGATIVE_INFINITY;

/** The highest sum of dice that form these groups. `counts` is by face, and is left as it was found. */
function bestGroups(groups: readonly number[], counts: number[], sameFace: boolean, first = 0): number {
  if (first === groups.length) return 0;
  const size = groups[first];
  let best = NOT_MET;
  for (let face = 1; face <= FACES; face++) {
    const count = counts[face];
    if (count < size) continue;
    counts[face] = sameFace ? count - size : 0;
    best = Math.max(best, face * size + bestGroups(groups, counts, sameFace, first + 1));
    counts[face] = count;
  }
  return best;
}

function countsOf(faces: ArrayLike<number | string>): number[] {
  const counts = [0, 0, 0, 0, 0, 0, 0];
  for (let at = 0; at < faces.length; at++) counts[Number(faces[at])]++;
  return counts;
}

/** The sum of the highest dice that meet the need. */
function matchingSum(needs: Needs | undefined, dice: readonly number[]): number {
  if (!needs) return sum(dice);
  if ("groups" in needs) return bestGroups(needs.groups, countsOf(dice), needs.sameFace ?? false);
  const all = sum(dice);
  if ("faces" in needs) return dice.every((die) => needs.faces.includes(die)) ? all : NOT_MET;
  if ("sum" in needs) return all >= needs.sum[0] && all <= needs.sum[1] ? all : NOT_MET;
  const counts = countsOf(dice);
  const shown = needs.runs.filter((run) => countsOf(run).every((count, face) => count <= counts[face]));
  return Math.max(...shown.map((run) => sum([...run].map(Number))));
}

export const meets = ({ needs }: BoxDefinition, dice: readonly number[]): boolean =>
  matchingSum(needs, dice) !== NOT_MET;

export function boxPoints(box: BoxDefinition, dice: readonly number[], isFirstRoll: boolean): number {
  const { needs, pays, plus = 0, firstRoll = 0 } = box;
  const matching = matchingSum(needs, dice);
  if (matching === NOT_MET) return 0;
  const price = pays === "matching-dice" ? matching : pays === "all-dice" ? sum(dice) : pays;
  return price + plus + (isFirstRoll ? firstRoll : 0);
}

export const upperPoints = (face: number, dice: readonly number[]): number => face * countsOf(dice)[face];

/** What a box pays for five alike played as a Joker, which meets the need of every fixed-price box. */
export const jokerPoints = (box: BoxDefinition, dice: readonly number[], isFirstRoll: boolean): number =>
  boxPoints(typeof box.pays === "number" ? { ...box, needs: undefined } : box, dice, isFirstRoll);
