/** The exact score distribution of a way of playing. */

import type { Steps } from "../common/steps.js";
import { EMPTY_CARD } from "../engine/scorecard.js";
import { forwardPass } from "./forward-pass.js";
import { type ExactOutcome, outcomeIn } from "./outcome.js";
import { refuseIfVast } from "./size.js";
import type { Solver } from "./solver.js";
import { OPTIMAL, type Strategy } from "./strategy.js";

export function* exactOutcome(solver: Solver, strategy: Strategy, from = EMPTY_CARD): Steps<ExactOutcome> {
  refuseIfVast(solver.states(), from.sheet, "An exact distribution");
  if (strategy !== OPTIMAL) {
    yield* solver.prepare(strategy.solves ?? []);
    const policy = solver.policy(strategy);
    return yield* forwardPass(solver, (sheet, upperTotal) => policy.temporaryPlan(sheet, upperTotal), from);
  }
  const cards = [{ sheet: from.sheet, upperTotal: from.upperTotal, total: 0 }];
  const solve = { kind: "optimal outcome", from: 0, cards } as const;
  yield* solver.prepare([{ kind: "solution", from: from.sheet }, solve]);
  return outcomeIn(solver.table(solve).memory);
}

export function* targetOutcome(solver: Solver, score: number): Steps<ExactOutcome> {
  const solve = { kind: "target outcome", from: 0, score } as const;
  yield* solver.prepare([solver.targetSolve(EMPTY_CARD, score), solve]);
  return outcomeIn(solver.table(solve).memory);
}
