/**
 * A *plan* has the best move for each roll of one state's turn, in rows of a byte for each roll. Row 0 has the ending
 * with no rolls left, and row n the keep with n left. Where a first roll pays more, a last row has the ending in which to
 * score it at once, or `NO_ENDING`. `assembly/dice.ts` knows this too.
 */

import type { Dice } from "../engine/dice.js";
import { boxMove } from "../engine/moves.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { type Endings, NO_ENDING } from "./endings.js";

/** The keeps of up to four dice stand for themselves. This is the whole roll, and those above it drop one die of six. */
export const KEEP_ALL = 210;
const VECTOR = 16;

const rowBytes = ({ dice }: RuleTables): number => Math.ceil(dice.rolls / VECTOR) * VECTOR;
export const planBytes = (tables: RuleTables): number =>
  rowBytes(tables) * (tables.rerolls + (tables.paysFirstRoll ? 2 : 1));

export function plannedKeep(dice: Dice, byte: number, roll: number): number {
  if (byte < KEEP_ALL) return byte;
  return byte === KEEP_ALL ? dice.partKeeps + roll : dice.smaller[dice.partKeeps + roll][byte - KEEP_ALL - 1];
}

/** For WebAssembly: what the eight bytes from `KEEP_ALL` on stand for, by roll. */
export const largeKeeps = (dice: Dice): Uint16Array =>
  new Uint16Array(8 * dice.rolls).map((_, at) => plannedKeep(dice, KEEP_ALL + (at & 7), at >> 3));

/** What each module of `assembly/` is told of the rules. */
export type RuleNumbers = [
  dice: number,
  partKeeps: number,
  keeps: number,
  rerolls: number,
  paysFirstRoll: boolean,
  row: number,
];

export interface TakesRules {
  setRules(...rules: RuleNumbers): void;
}

export function ruleNumbers(tables: RuleTables): RuleNumbers {
  const { dice, rerolls, paysFirstRoll } = tables;
  return [dice.count, dice.partKeeps, dice.keeps, rerolls, paysFirstRoll, rowBytes(tables)];
}

/** The move that a plan makes, where the plan starts at `start`. */
export function plannedMove(
  endings: Endings,
  plan: Uint8Array,
  start: number,
  roll: number,
  rollsLeft: number,
): number {
  const { tables } = endings;
  const row = rowBytes(tables);
  const at = start + roll;
  // Keeping all the dice to the end of the turn is scoring them now, unless they would pay more now.
  let stage = rollsLeft;
  while (stage > 0 && plan[at + stage * row] === KEEP_ALL) stage--;
  const ending = tables.paysMore(rollsLeft) ? plan[at + (rollsLeft + 1) * row] : stage === 0 ? plan[at] : NO_ENDING;
  return ending === NO_ENDING
    ? plannedKeep(tables.dice, plan[at + rollsLeft * row], roll)
    : boxMove(endings.box[ending]);
}
