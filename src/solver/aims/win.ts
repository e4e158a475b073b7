/** The best chance of winning. Against each opponent, a tie counts half. */

import type { RuleTables } from "../../engine/rule-tables.js";
import type { Solver } from "../solver.js";
import type { Aim, Turn, Worth } from "./aim.js";
import { reaching } from "./target.js";

/** The chance of winning if everyone plays for the mean after this turn. */
export const RACE: Aim = {
  kind: "win",
  solves: (_, { card, opponents }) =>
    opponents.length === 0 ? [] : [card, ...opponents].map(({ sheet }) => ({ kind: "distributions", from: sheet })),
  worth(solver, { card, opponents }) {
    if (opponents.length === 0) return () => 1;
    for (const { sheet } of opponents) solver.table({ kind: "distributions", from: sheet });
    const distributions = solver.table({ kind: "distributions", from: card.sheet });
    distributions.setOpponents(opponents);
    return (state, gain) => distributions.winChance(state, card.total + gain);
  },
};

/** Against opponents who have all finished, to win is to reach a target. The last turn needs no table for that. */
function beating(tables: RuleTables, { card, opponents }: Turn): Aim {
  const best = Math.max(...opponents.map(({ total }) => total));
  const tie = 0.5 ** opponents.filter(({ total }) => total === best).length;
  if (tables.mostTurnsLeft(card.sheet) > 1) return reaching(best + 1, tie);
  const worth: Worth = (_, gain) => (card.total + gain === best ? tie : Number(card.total + gain > best));
  return { kind: "win", solves: () => [], worth: () => worth };
}

/** Whether `WIN` gives the chance under perfect play. */
export const isExactWin = (tables: RuleTables, { opponents }: Turn): boolean =>
  opponents.every(({ sheet }) => tables.unfilled(sheet) === 0);

const bestKnown = ({ tables }: Solver, turn: Turn): Aim => (isExactWin(tables, turn) ? beating(tables, turn) : RACE);

/** As `RACE`, but exact where that can be worked out. */
export const WIN: Aim = {
  kind: "win",
  solves: (solver, turn) => bestKnown(solver, turn).solves(solver, turn),
  worth: (solver, turn) => bestKnown(solver, turn).worth(solver, turn),
};
