import type { Agent, View } from "../engine/agent.js";
import { Scorecard } from "../engine/scorecard.js";
import { endingsFor } from "../solver/endings.js";
import type { Solver } from "../solver/solver.js";
import { OPTIMAL } from "../solver/strategy.js";
import { planningAgent } from "./planner.js";
import { tabulatedAgent } from "./tabulated.js";

/**
 * Where winning is sure or hopeless, expected points decide. A point weighs just more than the rounding in a
 * chance of winning, which in the last turn is next to none.
 */
const POINT_WEIGHT = 1e-6;
const LAST_TURN_POINT_WEIGHT = 1e-12;

/** Values each ending by the chance of winning from it, if everyone then plays for the highest mean. */
function winChances(
  solver: Solver,
  { tables, sheet, upperTotal, total }: Scorecard,
  view: View,
): (ending: number) => number {
  const opponents = view.opponents.map((standing) => Scorecard.from(tables, standing));
  for (const opponent of opponents) solver.distributions(opponent.sheet);
  const distributions = solver.distributions(sheet);
  const { states, values } = solver.solution();
  const endings = endingsFor(tables.rules);
  const pointWeight = view.open.length === 1 ? LAST_TURN_POINT_WEIGHT : POINT_WEIGHT;
  distributions.setOpponents(opponents);
  return (ending) => {
    const next = states.index(endings.sheetAfter(sheet, ending), upperTotal + endings.upperPoints[ending]);
    const gain = endings.gain(upperTotal, ending);
    return distributions.winChance(next, total + gain) + pointWeight * (gain + values[next]);
  };
}

export function tacticalAgent(solver: Solver): Agent {
  const alone = tabulatedAgent(solver, OPTIMAL);
  const racing = planningAgent(solver, (card, view) => winChances(solver, card, view));
  return { decide: (view) => (view.opponents.length === 0 ? alone : racing).decide(view) };
}
