import { OPTIMAL } from "../strategy.js";
import type { Aim } from "./aim.js";

/** The highest expected total. */
export const MEAN: Aim = {
  kind: "mean",
  prepare: (solver, { card }) => solver.prepare([{ kind: "solution", from: card.sheet }]),
  worth(solver, { card }) {
    const { values } = solver.solution(card.sheet);
    return (state, gain) => gain + values[state];
  },
  plan: (solver, { card }) => solver.solution(card.sheet).explain(card.sheet, card.upperTotal),
  before: (solver, { card }) => solver.solution(card.sheet).toCome(card.sheet, card.upperTotal),
  moves(solver, { card }) {
    const policy = solver.policy(OPTIMAL);
    return (roll, rollsLeft) => policy.move(card.sheet, card.upperTotal, roll, rollsLeft);
  },
};
