/** Where a sheet scores. Each box has a *par*, and the dice go in the box whose points beat its par by most. */

import type { Position } from "../engine/moves.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { hasUpperBonus } from "../engine/rules.js";
import type { Study } from "./study.js";

/** By box, in whole points. */
export type Pars = readonly number[];

/** A point in an upper box also brings the bonus nearer. */
export const upperWeightFor = ({ rules }: RuleTables): number => (hasUpperBonus(rules) ? 2 : 1);

/** A tie goes to the first box on the card. */
export function boxByPars(tables: RuleTables, pars: Pars, { sheet, roll }: Pick<Position, "sheet" | "roll">): number {
  const weight = upperWeightFor(tables);
  let best = -1;
  let most = Number.NEGATIVE_INFINITY;
  for (const box of tables.listed(tables.legal(sheet, roll))) {
    const over = (tables.points(sheet, roll, 0, box) - pars[box]) * (tables.isUpper(box) ? weight : 1);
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

/** Moves the pars by whole points for as long as the boxes that they choose in a study lose less. */
export function fittedPars(tables: RuleTables, study: Study, start: Pars): Pars {
  const finals = study.finalRolls();
  const lossOf = (pars: Pars): number =>
    finals.reduce((loss, final) => loss + final.losses[boxByPars(tables, pars, final)], 0);
  let pars = start;
  let least = lossOf(pars);
  for (let before: Pars | undefined; before !== pars; ) {
    before = pars;
    for (const box of start.keys()) {
      for (const step of STEPS) {
        const moved = pars.with(box, Math.max(0, pars[box] + step));
        const loss = lossOf(moved);
        if (loss >= least) continue;
        pars = moved;
        least = loss;
      }
    }
  }
  return pars;
}
