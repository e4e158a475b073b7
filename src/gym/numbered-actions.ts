/** Actions as a learning agent numbers them. With five dice, 0 to 31 keep those whose bits are set, and 32 + i scores box i. */

import { boxMove } from "../engine/moves.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { hasBox } from "../engine/rule-tables.js";

export const ILLEGAL = -1;

export const keepActions = ({ dice }: RuleTables): number => 1 << dice.count;
export const actionCount = (tables: RuleTables): number => keepActions(tables) + tables.names.length;

/** The move that an action stands for, or `ILLEGAL`. */
export function numberedMove(
  tables: RuleTables,
  sheet: number,
  roll: number,
  rollsLeft: number,
  action: number,
): number {
  const box = action - keepActions(tables);
  if (box >= 0) return box < tables.names.length && hasBox(tables.legal(sheet, roll), box) ? boxMove(box) : ILLEGAL;
  return rollsLeft === 0 || action < 0 ? ILLEGAL : tables.dice.keepOfMask(roll, action);
}
