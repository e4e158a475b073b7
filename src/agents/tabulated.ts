import type { Agent } from "../engine/agent.js";
import { rollOf } from "../engine/dice.js";
import { actionOf } from "../engine/moves.js";
import type { Rules } from "../engine/rules.js";
import { Scorecard } from "../engine/scorecard.js";
import { type Strategy, workshopFor } from "../solver/workshop.js";

/** An agent that reads its moves from a strategy's tabulated plans. */
export function tabulatedAgent(rules: Rules, strategy: Strategy): Agent {
  const workshop = workshopFor(rules);
  const { tables } = workshop;
  return {
    decide(view) {
      const { sheet, upperTotal } = Scorecard.from(tables, view);
      return actionOf(tables, workshop.policy(strategy).move(sheet, upperTotal, rollOf(view.dice), view.rollsLeft));
    },
  };
}
