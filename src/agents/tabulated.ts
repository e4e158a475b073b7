import type { Agent } from "../engine/agent.js";
import { rollOf } from "../engine/dice.js";
import { actionOf } from "../engine/moves.js";
import { Scorecard } from "../engine/scorecard.js";
import type { Solver } from "../solver/solver.js";
import type { Strategy } from "../solver/strategy.js";

/** An agent that reads its moves from a strategy's tabulated plans. */
export function tabulatedAgent(solver: Solver, strategy: Strategy): Agent {
  const { tables } = solver;
  return {
    decide(view) {
      const { sheet, upperTotal } = Scorecard.from(tables, view);
      return actionOf(tables, solver.policy(strategy).move(sheet, upperTotal, rollOf(view.dice), view.rollsLeft));
    },
  };
}
