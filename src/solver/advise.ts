import type { Action } from "../engine/agent.js";
import type { Category } from "../engine/boxes.js";
import { actionOf } from "../engine/moves.js";
import type { Scorecard } from "../engine/scorecard.js";
import type { Solver } from "./solver.js";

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
