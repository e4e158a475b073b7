/** The best chance of winning. Those who tie for first place share the win equally. */

import type { RuleTables } from "../../engine/rule-tables.js";
import type { Solver } from "../solver.js";
import type { Worth } from "../value-function.js";
import { type Aim, type Turn, thenPoints } from "./aim.js";
import { reaching } from "./target.js";

/** The chance of winning if everyone plays for the mean after this turn. */
export const RACE: Aim = {
  kind: "win",
  prepare: (solver, { card, opponents }) =>
    solver.prepare(
      opponents.length === 0 ? [] : [card, ...opponents].map(({ sheet }) => ({ kind: "distributions", from: sheet })),
    ),
  worth(solver, { card, opponents }) {
    if (opponents.length === 0) return () => 1;
    for (const { sheet } of opponents) solver.table({ kind: "distributions", from: sheet });
    const distributions = solver.table({ kind: "distributions", from: card.sheet });
    distributions.setOpponents(opponents);
    return (state, gain) => distributions.winChance(state, card.total + gain);
  },
};

/** What a review measures moves against: the play of plain `tactical`, which so loses exactly nothing. */
export const YARDSTICK = thenPoints(RACE);

/** Against opponents who have all finished, to win is to reach a target. The last turn needs no table for that. */
function beating(tables: RuleTables, { card, opponents }: Turn): Aim {
  const best = Math.max(...opponents.map(({ total }) => total));
  const tie = 1 / (1 + opponents.filter(({ total }) => total === best).length);
  if (tables.mostTurnsLeft(card.sheet) > 1) return reaching(best + 1, tie);
  const worth: Worth = (_, gain) => (card.total + gain === best ? tie : Number(card.total + gain > best));
  return { kind: "win", *prepare() {}, worth: () => worth };
}

/** Perfect play by both of two players. */
const DUEL: Aim = {
  kind: "win",
  prepare: (solver, { card, opponents }) => solver.endgames.prepare(card, opponents[0]),
  worth: (solver, { card, opponents }) => solver.endgames.worth(card, opponents[0]),
};

export const USUAL_ENDGAME = 3;

const allFinished = (tables: RuleTables, { opponents }: Turn): boolean =>
  opponents.every(({ sheet }) => tables.unfilled(sheet) === 0);

/** Whether two play, and neither has more than this many boxes open. */
export const isEndgame = (tables: RuleTables, { card, opponents }: Turn, boxes: number): boolean =>
  opponents.length === 1 && [card, ...opponents].every(({ sheet }) => tables.mostTurnsLeft(sheet) <= boxes);

/** As `RACE`, but exact once all opponents have finished, or in an endgame of this many boxes each. */
export function winning(endgame = USUAL_ENDGAME): Aim {
  const bestKnown = ({ tables }: Solver, turn: Turn): Aim =>
    allFinished(tables, turn) ? beating(tables, turn) : isEndgame(tables, turn, endgame) ? DUEL : RACE;
  return {
    kind: "win",
    isExact: (tables, turn) => allFinished(tables, turn) || isEndgame(tables, turn, endgame),
    prepare: (solver, turn) => bestKnown(solver, turn).prepare(solver, turn),
    worth: (solver, turn) => bestKnown(solver, turn).worth(solver, turn),
  };
}
