/** The points to come after every numbered action, for many observations at once. */

import { InputError } from "../common/errors.js";
import { range } from "../common/numbers.js";
import type { Position } from "../engine/moves.js";
import type { Solution } from "../solver/solution.js";
import { LANES } from "../solver/turn-module.js";
import type { TurnPlan } from "../solver/turn-plan.js";
import { actionCount, ILLEGAL, numberedMove } from "./numbered-actions.js";
import { readRow, rowWidth } from "./observation.js";

type Observed = Position & { upperTotal: number };

function positionsIn({ states }: Solution, rows: Uint8Array, first: number): Observed[] {
  const width = rowWidth(states.tables);
  return range(rows.length / width).map((at) => {
    const found = readRow(states.tables, rows, at * width);
    if (typeof found !== "string" && states.knows(found.sheet, found.upperTotal)) return found;
    const why = typeof found === "string" ? found : "its filled boxes cannot make its upper total";
    throw new InputError(`Observation ${first + at} is no position under ${states.tables.rules.name}: ${why}.`);
  });
}

/**
 * Minus infinity for an illegal action, and 0 for all once the game is over. `first` numbers the rows in messages.
 * Positions are taken in order of their states, so that many share a plan.
 */
export function actionValues(solution: Solution, rows: Uint8Array, first: number): Float32Array {
  const { states } = solution;
  const { tables } = states;
  const [positions, actions] = [positionsIn(solution, rows, first), actionCount(tables)];
  const values = new Float32Array(positions.length * actions);
  const order = Float64Array.from(
    positions,
    ({ sheet, upperTotal }, at) => states.index(sheet, upperTotal) * positions.length + at,
  ).sort();
  let plan: TurnPlan | undefined;
  let planned = -1;
  for (const key of order) {
    const at = key % positions.length;
    const state = (key - at) / positions.length;
    const { sheet, roll, rollsLeft } = positions[at];
    if (tables.unfilled(sheet) === 0) continue;
    const lane = (state - states.first(sheet)) % LANES;
    if (!plan || state - lane !== planned) plan = solution.explainGroup(sheet, state - lane - states.first(sheet));
    planned = state - lane;
    plan.lane = lane;
    for (let action = 0; action < actions; action++) {
      const move = numberedMove(tables, sheet, roll, rollsLeft, action);
      values[at * actions + action] = move === ILLEGAL ? Number.NEGATIVE_INFINITY : plan.value(move, roll, rollsLeft);
    }
  }
  return values;
}
