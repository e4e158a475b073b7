/** The points to come after every numbered action, for many observations at once. */

import { range } from "../common/numbers.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { type Aim, planFor, valueBefore } from "../solver/aims/aim.js";
import { inLanes, type SortedCards } from "../solver/in-lanes.js";
import type { Kernel } from "../solver/kernel.js";
import type { Solver } from "../solver/solver.js";
import type { States } from "../solver/states.js";
import type { TurnPlan } from "../solver/turn-plan.js";
import type { ValueFunction } from "../solver/value-function.js";
import { actionCount, ILLEGAL, numberedMove } from "./numbered-actions.js";
import { noPosition, type Observed, readRow, rowWidth } from "./observation.js";
import type { Start } from "./starts.js";

/** `first` numbers the rows in messages. */
export function positionsIn(states: States, rows: Uint8Array, first = 0): Observed[] {
  const width = rowWidth(states.tables);
  return range(rows.length / width).map((at) => {
    const found = readRow(states.tables, rows, at * width);
    if (typeof found === "string") throw noPosition(states.tables, first + at, found);
    return found;
  });
}

type Card = Pick<Observed, "sheet" | "upperTotal">;

/** The cards that are not full. `indexAt` gives a place's index in `cards`. */
function byState(states: States, cards: readonly Card[]): SortedCards & { indexAt(place: number): number } {
  const { length } = cards;
  const order = Float64Array.from(cards, ({ sheet, upperTotal }, at) => states.index(sheet, upperTotal) * length + at)
    .filter((_, at) => states.tables.unfilled(cards[at].sheet) !== 0)
    .sort();
  const indexAt = (place: number): number => order[place] % length;
  return {
    count: order.length,
    stateAt: (place) => Math.floor(order[place] / length),
    cardAt: (place) => cards[indexAt(place)],
    indexAt,
  };
}

/** Writes a plan's value of each action in a position, up to `most`, as row `at`. */
function writeRow(
  values: Float32Array,
  at: number,
  tables: RuleTables,
  { sheet, roll, rollsLeft }: Observed,
  plan: TurnPlan,
  most = Number.POSITIVE_INFINITY,
): void {
  const actions = actionCount(tables);
  for (let action = 0; action < actions; action++) {
    const move = numberedMove(tables, sheet, roll, rollsLeft, action);
    values[at * actions + action] =
      move === ILLEGAL ? Number.NEGATIVE_INFINITY : Math.min(most, plan.value(move, roll, rollsLeft));
  }
}

/** Minus infinity for an illegal action, and 0 for all once the game is over. */
export function actionValues(kernel: Kernel, worth: ValueFunction, positions: readonly Observed[]): Float32Array {
  const { tables } = worth.states;
  const values = new Float32Array(positions.length * actionCount(tables));
  const sorted = byState(worth.states, positions);
  const explain = (): ((lane: number) => TurnPlan) => kernel.explain();
  inLanes(kernel, worth, sorted, explain, (planOf, lane, from, to) => {
    const plan = planOf(lane);
    for (let place = from; place < to; place++) {
      const at = sorted.indexAt(place);
      writeRow(values, at, tables, positions[at], plan);
    }
  });
  return values;
}

/** The points to come from each card, if its next turn is played for the most points plus the worth of what is left. */
export function turnValues(kernel: Kernel, worth: ValueFunction, cards: readonly Card[]): Float32Array {
  const values = new Float32Array(cards.length);
  const sorted = byState(worth.states, cards);
  const solve = (): Float32Array => kernel.solve();
  inLanes(kernel, worth, sorted, solve, (means, lane, from, to) => {
    for (let place = from; place < to; place++) values[sorted.indexAt(place)] = means[lane];
  });
  return values;
}

/** As `actionValues`, in chances of winning. Once the game is over, every action has the share of the win. */
export function winValues(solver: Solver, aim: Aim, positions: readonly Start[]): Float32Array {
  const { tables } = solver;
  const actions = actionCount(tables);
  const values = new Float32Array(positions.length * actions);
  for (const [at, position] of positions.entries()) {
    const turn = { card: position, opponents: position.opponents };
    if (tables.unfilled(position.sheet) === 0)
      values.fill(valueBefore(solver, aim, turn), at * actions, (at + 1) * actions);
    else writeRow(values, at, tables, position, planFor(solver, aim, turn), 1);
  }
  return values;
}
