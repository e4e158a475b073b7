import type { Steps } from "../common/steps.js";
import type { Action } from "../engine/agent.js";
import type { Category } from "../engine/boxes.js";
import { actionOf } from "../engine/moves.js";
import type { Aim, Turn } from "./aims/aim.js";
import { planFor, roundedChance } from "./aims/aim.js";
import { MEAN } from "./aims/mean.js";
import type { Solver } from "./solver.js";

export interface Advice<Box extends string = Category> {
  action: Action<Box>;
  /** The expected final total under optimal play, the card so far included. */
  expected: number;
  /** The points that this move gives up against the best. */
  loss: number;
  /** With a target, or the aim to win: the chance of that after this move. */
  chance?: number;
}

/** Makes the tables for `adviceFor` step by step. */
export function* preparingAdvice(solver: Solver, aim: Aim, turn: Turn): Steps {
  yield* aim.prepare(solver, turn);
  yield* MEAN.prepare(solver, turn);
}

/**
 * Every distinct legal move, best first for the aim. Among equals the expected total decides, and `loss` is always in
 * points. It solves only what the cards can still reach.
 */
export function adviceFor(solver: Solver, aim: Aim, turn: Turn, roll: number, rollsLeft: number): Advice[] {
  const moves = planFor(solver, MEAN, turn).ranked(roll, rollsLeft);
  const advice = moves.map(({ move, value }) => ({
    action: actionOf(solver.tables, move),
    expected: turn.card.total + value,
    loss: moves[0].value - value,
  }));
  if (aim.kind === "mean") return advice;
  const plan = planFor(solver, aim, turn);
  return advice
    .map((each, at) => ({ ...each, chance: roundedChance(plan.value(moves[at].move, roll, rollsLeft)) }))
    .sort((a, b) => b.chance - a.chance);
}
