/** What may be written for a turn whose dice are unknown. */

import { IllegalMoveError } from "../common/errors.js";
import { quote } from "../common/text.js";
import { whyNot } from "../engine/moves.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { hasBox } from "../engine/rule-tables.js";
import type { Scorecard } from "../engine/scorecard.js";
import { whyNotPoints } from "../notation/card-check.js";

/** Returns the box of this name, if it can take these points now. */
export function checkedPadBox({ tables, sheet }: Scorecard, name: string, points: number): number {
  const box = tables.boxNamed.get(name);
  if (box === undefined) throw new IllegalMoveError(`There is no box named ${quote(name)}.`);
  if (!hasBox(tables.offered(sheet), box))
    throw new IllegalMoveError(whyNot(tables, { sheet, roll: 0, rollsLeft: 0 }, box));
  const why = whyNotPoints(tables, box, points);
  if (why) throw new IllegalMoveError(why);
  return box;
}

export const mayEarnBonus = ({ tables, sheet }: Pick<Scorecard, "tables" | "sheet">): boolean =>
  tables.rules.yahtzeeBonus > 0 && tables.hasScored(sheet);

export function checkPadBonus(card: Scorecard, writtenThisTurn: boolean): void {
  const { rules, mostPoints, yahtzeeBox } = card.tables;
  if (rules.yahtzeeBonus === 0) throw new IllegalMoveError(`The ${rules.name} rules have no Yahtzee bonus.`);
  if (!mayEarnBonus(card))
    throw new IllegalMoveError(`A Yahtzee bonus needs ${mostPoints[yahtzeeBox]} in the yahtzee box first.`);
  if (writtenThisTurn)
    throw new IllegalMoveError("This turn has its Yahtzee bonus already. Give the box and its points.");
}

/** What a box can get in a turn that earns a Yahtzee bonus, ascending. */
export const bonusTurnPoints = (tables: RuleTables, box: number): number[] =>
  [...new Set(tables.fiveAlikePoints(box))].sort((a, b) => a - b);

export function checkBonusTurn({ tables, sheet }: Scorecard, name: string, points: number): void {
  const box = tables.boxNamed.get(name);
  if (box === undefined || hasBox(sheet, box) || bonusTurnPoints(tables, box).includes(points)) return;
  throw new IllegalMoveError(
    `Five alike cannot make ${quote(points)} in ${name}, only ${bonusTurnPoints(tables, box).join(", ")}. Give one of those, or undo the bonus.`,
  );
}
