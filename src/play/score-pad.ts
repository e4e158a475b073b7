/** What may be written for a turn whose dice are unknown. */

import { IllegalMoveError } from "../common/errors.js";
import { range } from "../common/numbers.js";
import { quote } from "../common/text.js";
import { FACES } from "../engine/dice.js";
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

export const FORCED_JOKER = "Another Yahtzee must go in its own upper box while that is open, and then in a lower box.";

const ascending = (points: number[]): number[] => [...new Set(points)].sort((a, b) => a - b);

/** What a box can get, on any card, in a turn that earns a Yahtzee bonus. */
export const bonusTurnPoints = (tables: RuleTables, box: number): number[] => ascending(tables.fiveAlikePoints(box));

/** Those that this card allows, where a Joker may be forced elsewhere. The first rolls are the five alike. */
export const bonusTurnPointsOn = ({ tables, sheet }: Scorecard, box: number): number[] =>
  ascending(
    range(FACES)
      .filter((roll) => hasBox(tables.legal(sheet, roll), box))
      .flatMap((roll) => [0, tables.rerolls].map((rollsLeft) => tables.points(sheet, roll, rollsLeft, box))),
  );

/** Why a turn that earns a Yahtzee bonus cannot end with this entry, if it cannot. */
export function whyNotBonusTurn(card: Scorecard, name: string, points: number): string | undefined {
  const { tables, sheet } = card;
  const box = tables.boxNamed.get(name);
  if (box === undefined || hasBox(sheet, box)) return undefined;
  const allowed = bonusTurnPointsOn(card, box);
  if (allowed.includes(points)) return undefined;
  const only = allowed.length > 0 ? `, only ${allowed.join(", ")}` : "";
  const forced = tables.rules.joker === "forced" && bonusTurnPoints(tables, box).includes(points);
  const why = forced ? ` ${FORCED_JOKER}` : "";
  return `Five alike cannot make ${quote(points)} in ${name}${only}.${why}`;
}
