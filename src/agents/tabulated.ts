import type { Agent } from "../engine/agent.js";
import { rollOf } from "../engine/dice.js";
import { actionOf } from "../engine/moves.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { checkedCard } from "../notation/card-check.js";
import type { Policy } from "../solver/policy.js";
import type { Solver } from "../solver/solver.js";
import type { Strategy } from "../solver/strategy.js";

/** An agent that reads its moves from a strategy's tabulated plans. */
export const tabulatedAgent = (solver: Solver, strategy: Strategy): Agent =>
  policyAgent(solver.tables, () => solver.policy(strategy));

export function policyAgent(tables: RuleTables, policy: () => Policy): Agent {
  return {
    decide(view) {
      const { sheet, upperTotal } = checkedCard(tables, view);
      return actionOf(tables, policy().move(sheet, upperTotal, rollOf(view.dice), view.rollsLeft));
    },
  };
}
