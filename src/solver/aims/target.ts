import { LANES } from "../lanes.js";
import { plannedMove } from "../plans.js";
import type { Solver } from "../solver.js";
import type { Aim, Moves } from "./aim.js";
import { MEAN } from "./mean.js";

const movesIn =
  ({ kernel64: { endings } }: Solver, plan: Uint8Array): Moves =>
  (roll, rollsLeft) =>
    plannedMove(endings, plan, 0, roll, rollsLeft);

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
    return movesIn(solver, table.lanePlans[0].slice());
  },
  planAll(solver, turns, use) {
    const kernel = solver.targetKernel;
    const lanes: number[] = [];
    const planLanes = (): void => {
      kernel.planLanes();
      for (let lane = 0; lane < lanes.length; lane++) use(lanes[lane], movesIn(solver, kernel.lanePlans[lane]));
      lanes.length = 0;
    };
    for (let at = 0; at < turns.length; at++) {
      const { card } = turns[at];
      const need = score - card.total;
      if (at === 0 || !kernel.knows(card, need)) {
        // A new table is filled in the same kernel.
        planLanes();
        solver.targets(card, score, tie);
      }
      if (kernel.isSettled(kernel.states.index(card.sheet, card.upperTotal), need))
        use(at, MEAN.moves?.(solver, turns[at]) as Moves);
      else {
        kernel.add(solver.solution(card.sheet), card, need);
        if (lanes.push(at) === LANES) planLanes();
      }
    }
    planLanes();
  },
});
