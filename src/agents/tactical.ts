import type { Agent } from "../engine/agent.js";
import { boxesIn } from "../engine/rule-tables.js";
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

/** The chance of winning after each ending, if everyone then plays for the highest mean. A point to come adds `pointWeight`. */
export function winChances(
  solver: Solver,
  { tables, sheet, upperTotal, total }: Scorecard,
  opponents: readonly Scorecard[],
  pointWeight = 0,
): (ending: number) => number {
  for (const opponent of opponents) solver.distributions(opponent.sheet);
  const distributions = solver.distributions(sheet);
  const { states, values } = solver.solution();
  const endings = endingsFor(tables.rules);
  distributions.setOpponents(opponents);
  return (ending) => {
    const next = states.index(endings.sheetAfter(sheet, ending), upperTotal + endings.upperPoints[ending]);
    const gain = endings.gain(upperTotal, ending);
    return distributions.winChance(next, total + gain) + pointWeight * (gain + values[next]);
  };
}

/** How `tactical` values each ending. */
export function tacticalValues(
  solver: Solver,
  card: Scorecard,
  opponents: readonly Scorecard[],
): (ending: number) => number {
  const lastTurn = boxesIn(card.tables.unfilled(card.sheet)).length === 1;
  return winChances(solver, card, opponents, lastTurn ? LAST_TURN_POINT_WEIGHT : POINT_WEIGHT);
}

export function tacticalAgent(solver: Solver): Agent {
  const alone = tabulatedAgent(solver, OPTIMAL);
  const racing = planningAgent(solver, (card, view) =>
    tacticalValues(
      solver,
      card,
      view.opponents.map((standing) => Scorecard.from(card.tables, standing)),
    ),
  );
  return { decide: (view) => (view.opponents.length === 0 ? alone : racing).decide(view) };
}
