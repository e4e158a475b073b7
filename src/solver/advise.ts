import type { Action } from "../engine/agent.js";
import type { Category } from "../engine/boxes.js";
import { actionOf } from "../engine/moves.js";
import type { Scorecard } from "../engine/scorecard.js";
import type { Solver } from "./solver.js";
import { TurnPlanner } from "./turn-plan.js";

export interface Advice<Box extends string = Category> {
  action: Action<Box>;
  /** The expected final total under optimal play, the card so far included. */
  expected: number;
  /** The points that this move gives up against the best. */
  loss: number;
}

/** Every distinct legal move, best first. Solves only what the card can still reach. */
export function adviceFor(
  solver: Solver,
  { tables, sheet, upperTotal, total }: Scorecard,
  roll: number,
  rollsLeft: number,
): Advice[] {
  const moves = solver.solution(sheet).explain(sheet, upperTotal).ranked(roll, rollsLeft);
  return moves.map(({ move, value }) => ({
    action: actionOf(tables, move),
    expected: total + value,
    loss: moves[0].value - value,
  }));
}

export interface ChanceAdvice extends Advice {
  chance: number;
}

/**
 * As `adviceFor`, ranked by a chance that is known for each ending. Among equals the expected total decides, and
 * `loss` stays the points given up against the best move for the mean.
 */
export function chanceAdviceFor(
  solver: Solver,
  card: Scorecard,
  roll: number,
  rollsLeft: number,
  chanceAfter: (ending: number) => number,
): ChanceAdvice[] {
  const advice = adviceFor(solver, card, roll, rollsLeft);
  const moves = solver.solution(card.sheet).explain(card.sheet, card.upperTotal).ranked(roll, rollsLeft);
  const plan = new TurnPlanner(solver.kernel64).plan(card.sheet, chanceAfter);
  // The chances are single precision, so any finer difference is rounding.
  const chanceOf = (move: number): number => Math.min(1, Number(plan.value(move, roll, rollsLeft).toPrecision(7)));
  return advice.map((each, at) => ({ ...each, chance: chanceOf(moves[at].move) })).sort((a, b) => b.chance - a.chance);
}
