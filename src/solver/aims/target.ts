import { plannedMove } from "../plans.js";
import type { Aim, Moves } from "./aim.js";
import { MEAN } from "./mean.js";

/** The best chance of ending on this score or more. To end one point short is worth `tie`. */
export const reaching = (score: number, tie = 0): Aim => ({
  kind: "target",
  prepare: (solver, { card }) => solver.prepare([solver.targetSolve(card, score, tie)]),
  worth(solver, { card }) {
    const table = solver.targets(card, score, tie);
    return (state, gain) => table.chance(state, score - card.total - gain);
  },
  moves(solver, turn) {
    const { sheet, upperTotal, total } = turn.card;
    const solution = solver.solution(sheet);
    const table = solver.targets(turn.card, score, tie);
    if (table.isSettled(solver.states().index(sheet, upperTotal), score - total))
      return MEAN.moves?.(solver, turn) as Moves;
    table.planner(solution, sheet, upperTotal, score - total)(score - total);
    const plan = table.lanePlans[0].slice();
    return (roll, rollsLeft) => plannedMove(solver.kernel64.endings, plan, 0, roll, rollsLeft);
  },
});
