/** The things that can be said of a position, to tell when a kind of mistake is made. */
import { range, sum } from "../../common/numbers.js";
import { DICE, FACES, facesOf, KEEP_FACES, ROLLS } from "../../engine/dice.js";
import { boxMove, isKeep } from "../../engine/moves.js";
import { boxesIn, type RuleTables, YAHTZEE_SCORED } from "../../engine/rule-tables.js";
import { hasUpperBonus, oncePerRules } from "../../engine/rules.js";
import { type MoveKinds, moveKindsFor } from "./move-kinds.js";
import type { Choosing } from "./samples.js";

export interface Condition {
  words: string;
  /** Conditions of one topic, such as two limits on the turn, may be joined only if they differ in `side`. */
  topic: string;
  side?: "least" | "most";
  limit?: number;
  holds(position: Choosing): boolean;
}

const NUMBERS = ["no", "one", "two", "three", "four", "five"];

function limits(
  topic: string,
  values: number[],
  measure: (at: Choosing) => number,
  words: [least: (value: number) => string, most: (value: number) => string],
): Condition[] {
  return values.flatMap((value): Condition[] => [
    { topic, side: "least", limit: value, words: words[0](value), holds: (at) => measure(at) >= value },
    { topic, side: "most", limit: value - 1, words: words[1](value - 1), holds: (at) => measure(at) < value },
  ]);
}

function boxConditions({ tables, runBoxes }: MoveKinds): Condition[] {
  const either = (topic: string, boxes: number, open: string, filled: string): Condition[] => [
    { topic, words: open, holds: ({ sheet }) => (tables.unfilled(sheet) & boxes) !== 0 },
    { topic, words: filled, holds: ({ sheet }) => (sheet & boxes) === boxes },
  ];
  return [
    ...tables.names.flatMap((name, box) => either(name, 1 << box, `${name} is open`, `${name} is filled`)),
    ...(boxesIn(runBoxes).length > 1 ? either("runs", runBoxes, "a straight is open", "every straight is filled") : []),
  ];
}

function stageConditions(tables: RuleTables): Condition[] {
  const turn = ({ sheet }: Choosing): number => tables.listed(sheet & ~YAHTZEE_SCORED).length + 1;
  const left = ["no rolls are left", "one roll is left", "two rolls are left"].slice(0, tables.rerolls + 1);
  return [
    ...left.map(
      (words, rolls): Condition => ({ topic: "rolls", words, holds: ({ rollsLeft }) => rollsLeft === rolls }),
    ),
    { topic: "rolls", words: "rolls are left", holds: ({ rollsLeft }) => rollsLeft > 0 },
    ...limits(
      "turn",
      range(tables.names.length - 1).map((at) => at + 2),
      turn,
      [
        (least) => `it is turn ${least} or later`,
        (most) => (most === 1 ? "it is the first turn" : `it is turn ${most} or earlier`),
      ],
    ),
  ];
}

function bonusConditions(tables: RuleTables): Condition[] {
  if (!hasUpperBonus(tables.rules)) return [];
  const most = new Map<number, number>();
  const toCome = ({ sheet }: Choosing): number => {
    const filled = sheet & tables.upperBoxes;
    if (!most.has(filled)) most.set(filled, tables.mostUpperToCome(filled));
    return most.get(filled) as number;
  };
  const needed = ({ upperTotal }: Choosing): number => tables.rules.upperThreshold - upperTotal;
  const inReach = (at: Choosing): boolean => needed(at) > 0 && needed(at) <= toCome(at);
  const behind = (at: Choosing): boolean => needed(at) > (3 * toCome(at)) / DICE;
  return Object.entries({
    "the upper bonus is still in reach": inReach,
    "the upper bonus is earned": (at: Choosing) => needed(at) <= 0,
    "the upper bonus is out of reach": (at: Choosing) => needed(at) > toCome(at),
    "the upper bonus is earned or out of reach": (at: Choosing) => !inReach(at),
    "three of each open face would earn the upper bonus": (at: Choosing) => inReach(at) && !behind(at),
    "the upper bonus needs more than three of each open face": (at: Choosing) => inReach(at) && behind(at),
  }).map(([words, holds]) => ({ topic: "bonus", words, holds }));
}

function diceConditions(kinds: MoveKinds): Condition[] {
  const byRoll = (measure: (dice: readonly number[]) => number): ((at: Choosing) => number) => {
    const measures = range(ROLLS).map((roll) => measure(facesOf(roll)));
    return ({ roll }) => measures[roll];
  };
  const run = byRoll((dice) =>
    Math.max(...dice.map((low) => range(DICE + 1).findIndex((step) => !dice.includes(low + step)))),
  );
  const alike = byRoll((dice) => Math.max(...dice.map((face) => dice.filter((die) => die === face).length)));
  const openAlike = ({ sheet, roll }: Choosing): number =>
    kinds.tables
      .listed(kinds.tables.upperBoxes & ~sheet)
      .reduce((most, box) => Math.max(most, kinds.count(roll, kinds.tables.faces[box])), 0);
  return [
    ...limits("run", [3, 4, 5], run, [
      (least) => `the dice show ${NUMBERS[least]} in a row`,
      (most) => `the dice show no ${NUMBERS[most + 1]} in a row`,
    ]),
    ...limits("alike", [2, 3, 4, 5], alike, [
      (least) => `${NUMBERS[least]} dice are alike`,
      (most) => `no ${NUMBERS[most + 1]} dice are alike`,
    ]),
    ...limits("open face", [2, 3], openAlike, [
      (least) => `${NUMBERS[least]} dice show a face whose box is open`,
      (most) => `no ${NUMBERS[most + 1]} dice show a face whose box is open`,
    ]),
    ...limits("sum", [12, 15, 18, 20, 22, 25], byRoll(sum), [
      (least) => `the dice add up to ${least} or more`,
      (most) => `the dice add up to ${most} or less`,
    ]),
  ];
}

/** What can be said of the move itself, for a kind of move that was made where it should not have been. */
function moveConditions({ tables }: MoveKinds): Condition[] {
  const kept = ({ move }: Choosing): readonly number[] => (isKeep(move) ? KEEP_FACES[move] : []);
  const keeps = (words: string, topic: string, test: (faces: readonly number[]) => boolean): Condition => ({
    topic,
    words: `it keeps ${words}`,
    holds: (at) => kept(at).length > 0 && test(kept(at)),
  });
  return [
    ...tables.names.map(
      (name, box): Condition => ({
        topic: "box",
        words: `the box is ${name}`,
        holds: ({ move }) => move === boxMove(box),
      }),
    ),
    ...[1, 2, 3, 4].map((size) =>
      keeps(size === 1 ? "one die" : `${NUMBERS[size]} dice`, "size", ({ length }) => length === size),
    ),
    keeps("two dice or fewer", "size", ({ length }) => length <= 2),
    ...range(FACES).map((at) => keeps(`${at + 1}s`, "face", (faces) => faces.every((face) => face === at + 1))),
  ];
}

/** In order of preference, among conditions that fit equally well. */
export const conditionsFor = oncePerRules((rules) => {
  const kinds = moveKindsFor(rules);
  const position = [
    ...boxConditions(kinds),
    ...stageConditions(kinds.tables),
    ...bonusConditions(kinds.tables),
    ...diceConditions(kinds),
  ];
  return { position, positionAndMove: [...position, ...moveConditions(kinds)] };
});

/** Two limits on the turn are said as one. */
export function inWords(conditions: Condition[]): string[] {
  const turns = conditions.filter(({ topic }) => topic === "turn");
  const [first, last] = turns.map(({ limit }) => limit as number).sort((a, b) => a - b);
  if (turns.length < 2) return conditions.map(({ words }) => words);
  const stage = first === last ? `it is turn ${first}` : `it is turn ${first} to ${last}`;
  return conditions.filter((each) => each !== turns[1]).map((each) => (each === turns[0] ? stage : each.words));
}
