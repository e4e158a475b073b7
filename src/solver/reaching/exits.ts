import type { RuleTables } from "../../engine/rule-tables.js";
import { oncePerRules } from "../../engine/rules.js";
import { type Endings, endingsFor } from "../endings.js";

/** Endings that lead to one state and earn the same bonuses. They differ only in the points written. */
export interface Exit {
  box: number;
  endings: number[];
  upperPoints: number;
  yahtzeeBonus: number;
  /** The points written. */
  least: number;
  most: number;
}

function exitsOfBox({ first, points, upperPoints, yahtzeeBonus, tables }: Endings, box: number): Exit[] {
  const groups = new Map<string, number[]>();
  for (let ending = first[box]; ending < first[box + 1]; ending++) {
    const key = `${tables.sheetAfter(0, box, points[ending])} ${upperPoints[ending]} ${yahtzeeBonus[ending]}`;
    groups.set(key, [...(groups.get(key) ?? []), ending]);
  }
  return [...groups.values()].map((endings) => ({
    box,
    endings,
    upperPoints: upperPoints[endings[0]],
    yahtzeeBonus: yahtzeeBonus[endings[0]],
    least: points[endings[0]],
    most: points[endings[endings.length - 1]],
  }));
}

const exitsByBox = oncePerRules((rules) => rules.boxes.map((_, box) => exitsOfBox(endingsFor(rules), box)));

/** The exits of a sheet's turn. They may include a few that the rules for Jokers forbid. */
export function exitsOf(tables: RuleTables, sheet: number): Exit[] {
  const byBox = exitsByBox(tables.rules);
  const exits: Exit[] = [];
  for (const box of tables.listed(tables.offered(sheet))) {
    for (const exit of byBox[box]) if (exit.yahtzeeBonus === 0 || tables.hasScored(sheet)) exits.push(exit);
  }
  return exits;
}

export const sheetBeyond = (tables: RuleTables, sheet: number, { box, least }: Exit): number =>
  tables.sheetAfter(sheet, box, least);

export const bonusesOf = (tables: RuleTables, upperTotal: number, exit: Exit): number =>
  exit.yahtzeeBonus + tables.upperBonusEarned(upperTotal, exit.upperPoints);
