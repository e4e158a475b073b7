/** Where a move leads, if the rest of the turn is played for an aim. */

import type { Steps } from "../common/steps.js";
import type { Dice } from "../engine/dice.js";
import { boxOf, isKeep } from "../engine/moves.js";
import { hasUpperBonus } from "../engine/rules.js";
import type { Aim, Turn } from "./aims/aim.js";
import { planFor, thenPoints } from "./aims/aim.js";
import { isVast } from "./size.js";
import type { Solver } from "./solver.js";
import type { TurnPlan } from "./turn-plan.js";

/** A turn, with the dice on the table. */
export interface Situation extends Turn {
  roll: number;
  rollsLeft: number;
}

export interface Outlook {
  /** The boxes in which the turn can end, the likeliest first, each with the mean of its points. A 0 stands apart. */
  boxes: { box: number; chance: number; points: number }[];
  /** The chance of the upper bonus, if later turns are played for the mean. Missing where the rules have none, or it would take too long. */
  upperBonus?: number;
}

const tellsBonus = (solver: Solver, sheet: number): boolean =>
  hasUpperBonus(solver.tables.rules) && !isVast(solver.states(), sheet);

export const preparingOutlook = (solver: Solver, { card }: Turn): Steps =>
  solver.prepare([{ kind: tellsBonus(solver, card.sheet) ? "bonus chances" : "solution", from: card.sheet }]);

/** The chance of each roll, from those of some keeps. */
function rollsAfter(dice: Dice, keeps: ReadonlyMap<number, number>): Float64Array {
  const rolls = new Float64Array(dice.rolls);
  for (const [keep, chance] of keeps) {
    const ways = dice.ways[keep];
    for (let thrown = 0; thrown < ways; thrown++) rolls[dice.rollAfter(keep, thrown)] += chance / ways;
  }
  return rolls;
}

/** The chance of each ending. */
function endingsAfter({ kernel64 }: Solver, plan: TurnPlan, from: Situation, move: number): Map<number, number> {
  const endings = new Map<number, number>();
  const keeps = new Map<number, number>();
  const make = (made: number, roll: number, rollsLeft: number, chance: number): void => {
    const chances = isKeep(made) ? keeps : endings;
    const key = isKeep(made) ? made : kernel64.endings.allowed(from.card.sheet, roll, rollsLeft, boxOf(made));
    chances.set(key, (chances.get(key) ?? 0) + chance);
  };
  make(move, from.roll, from.rollsLeft, 1);
  for (let rollsLeft = from.rollsLeft - 1; keeps.size > 0; rollsLeft--) {
    const rolls = rollsAfter(kernel64.endings.tables.dice, keeps);
    keeps.clear();
    for (const [roll, chance] of rolls.entries())
      if (chance > 0) make(plan.best(roll, rollsLeft).move, roll, rollsLeft, chance);
  }
  return endings;
}

export function outlookOf(solver: Solver, aim: Aim, from: Situation, move: number): Outlook {
  const { sheet, upperTotal } = from.card;
  const { endings } = solver.kernel64;
  const bonus = tellsBonus(solver, sheet) ? solver.table({ kind: "bonus chances", from: sheet }) : undefined;
  const plan = planFor(solver, aim.kind === "mean" ? aim : thenPoints(aim), from);
  const boxes = solver.tables.names.flatMap((_, box) => [0, 1].map(() => ({ box, chance: 0, points: 0 })));
  let upperBonus = 0;
  for (const [ending, chance] of endingsAfter(solver, plan, from, move)) {
    const way = boxes[2 * endings.box[ending] + Math.sign(endings.points[ending])];
    way.chance += chance;
    way.points += chance * endings.points[ending];
    upperBonus += chance * (bonus?.after(sheet, upperTotal, ending) ?? 0);
  }
  return {
    boxes: boxes
      .filter(({ chance }) => chance > 0)
      .map((each) => ({ ...each, points: each.points / each.chance }))
      .sort((a, b) => b.chance - a.chance),
    upperBonus: bonus && upperBonus,
  };
}
