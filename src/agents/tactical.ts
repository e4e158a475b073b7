import type { Agent, View } from "../engine/agent.js";
import { Scorecard } from "../engine/scorecard.js";
import { endingsFor } from "../solver/endings.js";
import { workshopFor } from "../solver/workshop.js";
import { optimal } from "./optimal.js";
import { planningAgent } from "./planner.js";
import type { AgentSetup } from "./setup.js";

/**
 * Where winning is sure or hopeless, expected points decide. A point weighs just more than the rounding in a
 * chance of winning, which in the last turn is next to none.
 */
const POINT_WEIGHT = 1e-6;
const LAST_TURN_POINT_WEIGHT = 1e-12;

/** Values each ending by the chance of winning from it, if everyone then plays for the highest mean. */
function winChances({ tables, sheet, upperTotal, total }: Scorecard, view: View): (ending: number) => number {
  const workshop = workshopFor(tables.rules);
  const opponents = view.opponents.map((standing) => Scorecard.from(tables, standing));
  for (const opponent of opponents) workshop.remaining(opponent.sheet);
  const remaining = workshop.remaining(sheet);
  const { states, worth } = workshop.solved();
  const endings = endingsFor(tables.rules);
  const pointWeight = view.open.length === 1 ? LAST_TURN_POINT_WEIGHT : POINT_WEIGHT;
  remaining.raceAgainst(opponents);
  return (ending) => {
    const next = states.index(endings.sheetAfter(sheet, ending), upperTotal + endings.upperPoints[ending]);
    const gain = endings.gain(upperTotal, ending);
    return remaining.winChance(next, total + gain) + pointWeight * (gain + worth[next]);
  };
}

/** Plays for the best chance of winning, given all the cards. Alone, it plays as `optimal`. */
export function tactical({ rules }: Pick<AgentSetup, "rules">): Agent {
  const alone = optimal({ rules });
  const racing = planningAgent(rules, winChances);
  return { decide: (view) => (view.opponents.length === 0 ? alone : racing).decide(view) };
}
