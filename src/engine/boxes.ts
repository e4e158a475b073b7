/** The scorecards, as data: what each box needs and what it pays. */
import { range, sum } from "../common/numbers.js";
import { DICE, FACES } from "./dice.js";

const UPPER_NAMES = ["ones", "twos", "threes", "fours", "fives", "sixes"] as const;

/** The name of a box on the scorecard. */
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

export interface Box {
  name: Category;
  /** Every die of this face; or groups of these sizes, each of its own face; or any one of these runs. */
  needs: { face: number } | { groups: number[] } | { runs: string[] };
  pays: number | "matching-dice" | "all-dice";
  /** Opens only after a scored Yahtzee, and after the locked boxes above it. */
  locked?: true;
}

const UPPER = UPPER_NAMES.map((name, index): Box => ({ name, needs: { face: index + 1 }, pays: "matching-dice" }));
const CHANCE: Box = { name: "chance", needs: { groups: [] }, pays: "all-dice" };

export const CLASSIC_BOXES: readonly Box[] = [
  ...UPPER,
  { name: "three-of-a-kind", needs: { groups: [3] }, pays: "all-dice" },
  { name: "four-of-a-kind", needs: { groups: [4] }, pays: "all-dice" },
  { name: "full-house", needs: { groups: [3, 2] }, pays: 25 },
  { name: "small-straight", needs: { runs: ["1234", "2345", "3456"] }, pays: 30 },
  { name: "large-straight", needs: { runs: ["12345", "23456"] }, pays: 40 },
  { name: "yahtzee", needs: { groups: [5] }, pays: 50 },
  CHANCE,
];

export const SIXTEEN_BOXES: readonly Box[] = [
  ...CLASSIC_BOXES,
  ...([1, 2, 3] as const).map(
    (number): Box => ({ name: `bonus-yahtzee-${number}`, needs: { groups: [5] }, pays: 100, locked: true }),
  ),
];

export const YATZY_BOXES: readonly Box[] = [
  ...UPPER,
  { name: "one-pair", needs: { groups: [2] }, pays: "matching-dice" },
  { name: "two-pairs", needs: { groups: [2, 2] }, pays: "matching-dice" },
  { name: "three-of-a-kind", needs: { groups: [3] }, pays: "matching-dice" },
  { name: "four-of-a-kind", needs: { groups: [4] }, pays: "matching-dice" },
  { name: "small-straight", needs: { runs: ["12345"] }, pays: 15 },
  { name: "large-straight", needs: { runs: ["23456"] }, pays: 20 },
  { name: "full-house", needs: { groups: [3, 2] }, pays: "all-dice" },
  CHANCE,
  { name: "yatzy", needs: { groups: [5] }, pays: 50 },
];

export const takesFiveAlike = ({ needs }: Box): boolean => "groups" in needs && needs.groups[0] === DICE;

const HIGHEST_FIRST = range(FACES).map((step) => FACES - step);
const countOf = (dice: readonly number[], face: number): number => dice.filter((die) => die === face).length;

/** The sum of the dice that meet the need, taking the highest faces that do; undefined if it is not met. */
function matchingSum(needs: Box["needs"], dice: readonly number[]): number | undefined {
  if ("face" in needs) return needs.face * countOf(dice, needs.face);
  if ("runs" in needs) {
    const run = needs.runs.findLast((faces) => [...faces].every((face) => dice.includes(Number(face))));
    return run === undefined ? undefined : sum([...run].map(Number));
  }
  const used: number[] = [];
  for (const size of needs.groups) {
    const face = HIGHEST_FIRST.find((each) => !used.includes(each) && countOf(dice, each) >= size);
    if (face === undefined) return undefined;
    used.push(face);
  }
  return sum(used.map((face, group) => face * needs.groups[group]));
}

export function boxPoints({ needs, pays }: Box, dice: readonly number[]): number {
  const matching = matchingSum(needs, dice);
  if (matching === undefined) return 0;
  if (pays === "matching-dice") return matching;
  return pays === "all-dice" ? sum(dice) : pays;
}

/** What a box pays for five alike played as a Joker, which meets the need of every fixed-price box. */
export const jokerPoints = (box: Box, dice: readonly number[]): number =>
  typeof box.pays === "number" ? box.pays : boxPoints(box, dice);
