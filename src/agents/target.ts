import { InputError } from "../common/errors.js";
import { wholeNumber } from "../common/numbers.js";
import { quote } from "../common/text.js";
import type { Agent, View } from "../engine/agent.js";
import { rollOf } from "../engine/dice.js";
import { actionOf } from "../engine/moves.js";
import { Scorecard } from "../engine/scorecard.js";
import { endingsFor } from "../solver/endings.js";
import { plannedMove } from "../solver/policy.js";
import type { Solver } from "../solver/solver.js";
import { OPTIMAL } from "../solver/strategy.js";
import { HIGHEST_TARGET } from "../solver/target/layout.js";
import { PLAN_BYTES } from "../solver/turn-module.js";
import type { Params } from "./setup.js";
import { tabulatedAgent } from "./tabulated.js";

export function targetScore({ score, ...others }: Params): number {
  const [other] = Object.keys(others);
  if (other !== undefined || score === undefined) {
    const fault = other === undefined ? "needs a score" : `has no parameter ${quote(other)}`;
    throw new InputError(`The agent target ${fault}. Write it as target:score=300.`);
  }
  return wholeNumber(score, "The score of target", 0, HIGHEST_TARGET);
}

/** Plays for the best chance of ending on this score or more, and for the mean once that is sure or lost. */
export function targetAgent(solver: Solver, score: number): Agent {
  const { tables } = solver;
  const endings = endingsFor(tables.rules);
  const optimal = tabulatedAgent(solver, OPTIMAL);
  let plan: Uint8Array | undefined;
  let planned: View["card"] | undefined;
  const planTurn = ({ sheet, upperTotal, total }: Scorecard): Uint8Array | undefined => {
    const table = solver.targets();
    if (table.isSettled(solver.states().index(sheet, upperTotal), score - total)) return undefined;
    table.plan(solver.solution(), sheet, upperTotal, score - total);
    return table.plans.slice(0, PLAN_BYTES);
  };
  return {
    decide(view) {
      if (view.card !== planned) plan = planTurn(Scorecard.from(tables, view));
      planned = view.card;
      return plan
        ? actionOf(tables, plannedMove(endings, plan, 0, rollOf(view.dice), view.rollsLeft))
        : optimal.decide(view);
    },
  };
}
