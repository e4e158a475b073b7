/** Where a sheet scores. Each box has a *par*, and the dice go in the box whose points beat its par by most. */

import type { Position } from "../engine/moves.js";
import { firstBox, hasBox, type RuleTables, tablesFor } from "../engine/rule-tables.js";
import { hasUpperBonus, oncePerRules } from "../engine/rules.js";
import type { FinalRoll, Study } from "./study.js";

/** By box, in whole points. */
export type Pars = readonly number[];

/** A point in an upper box also brings the bonus nearer. */
export const upperWeightFor = ({ rules }: RuleTables): number => (hasUpperBonus(rules) ? 2 : 1);

const weightsFor = oncePerRules((rules) => {
  const tables = tablesFor(rules);
  return tables.names.map((_, box) => (tables.isUpper(box) ? upperWeightFor(tables) : 1));
});

/** A tie goes to the first box on the card. */
export function boxByPars(tables: RuleTables, pars: Pars, { sheet, roll }: Pick<Position, "sheet" | "roll">): number {
  const weights = weightsFor(tables.rules);
  const isJoker = tables.isJoker(sheet, roll);
  let best = -1;
  let most = Number.NEGATIVE_INFINITY;
  for (let rest = tables.legal(sheet, roll); rest !== 0; rest &= rest - 1) {
    const box = firstBox(rest);
    const over = (tables.pointsAs(isJoker, roll, 0, box) - pars[box]) * weights[box];
    if (over <= most) continue;
    best = box;
    most = over;
  }
  return best;
}

export function parsSentence(tables: RuleTables): string {
  const double = upperWeightFor(tables) > 1 ? ", counting upper boxes' differences double" : "";
  return `Take the first box where points minus par is highest${double}.`;
}

const STEPS = [1, -1, 2, -2, 4, -4];

/** What the boxes chosen in a study lose, as one box's par moves by each of `STEPS`. The last is for no move. */
function lossesAround(tables: RuleTables, finals: readonly FinalRoll[], pars: Pars, box: number): Float64Array {
  const weights = weightsFor(tables.rules);
  const tried = [...STEPS, 0].map((step) => Math.max(0, pars[box] + step));
  const without = pars.with(box, Number.POSITIVE_INFINITY);
  const sums = new Float64Array(tried.length);
  for (const final of finals) {
    const { sheet, roll, losses } = final;
    const rival = hasBox(tables.legal(sheet, roll), box) ? boxByPars(tables, without, final) : -1;
    if (rival < 0) continue;
    const toBeat = (tables.points(sheet, roll, 0, rival) - pars[rival]) * weights[rival];
    const points = tables.points(sheet, roll, 0, box);
    for (let at = 0; at < tried.length; at++) {
      const over = (points - tried[at]) * weights[box];
      sums[at] += losses[over > toBeat || (over === toBeat && box < rival) ? box : rival];
    }
  }
  return sums;
}

/** Moves the pars by whole points for as long as the boxes that they choose in a study lose less. */
export function fittedPars(tables: RuleTables, study: Study, start: Pars): Pars {
  const finals = study.finalRolls();
  let pars = start;
  for (let box = 0, unmoved = 0; unmoved < start.length; box = (box + 1) % start.length) {
    const losses = lossesAround(tables, finals, pars, box);
    const best = losses.lastIndexOf(Math.min(...losses));
    unmoved = best === STEPS.length ? unmoved + 1 : 0;
    if (unmoved === 0) pars = pars.with(box, Math.max(0, pars[box] + STEPS[best]));
  }
  return pars;
}
