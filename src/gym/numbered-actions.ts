/** Actions as a learning agent numbers them: 0 to 31 keep the dice whose bits are set, and 32 + i scores box i. */
import { DICE, facesOf, keepOfList, ROLLS } from "../engine/dice.js";
import { boxMove } from "../engine/moves.js";
import { hasBox, type RuleTables } from "../engine/rule-tables.js";

export const KEEP_ACTIONS = 2 ** DICE;
export const ILLEGAL = -1;

export const actionCount = ({ names }: RuleTables): number => KEEP_ACTIONS + names.length;

/** Bit 0 is the lowest die. */
export const keptFaces = (roll: number, action: number): number[] =>
  facesOf(roll).filter((_, die) => (action >> die) & 1);

/** By `roll * KEEP_ACTIONS + action`, plus one. Each is filled in on first use, to spare every command's start. */
const KEEPS = new Uint16Array(ROLLS * KEEP_ACTIONS);

/** The move that an action stands for, or `ILLEGAL`. */
export function numberedMove(
  tables: RuleTables,
  sheet: number,
  roll: number,
  rollsLeft: number,
  action: number,
): number {
  if (action >= KEEP_ACTIONS) {
    const box = action - KEEP_ACTIONS;
    return box < tables.names.length && hasBox(tables.legal(sheet, roll), box) ? boxMove(box) : ILLEGAL;
  }
  if (rollsLeft === 0 || action < 0) return ILLEGAL;
  const at = roll * KEEP_ACTIONS + action;
  KEEPS[at] ||= keepOfList(keptFaces(roll, action)) + 1;
  return KEEPS[at] - 1;
}
