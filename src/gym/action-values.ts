/** The points to come after every numbered action, for many observations at once. */

import { range } from "../common/numbers.js";
import { type Aim, planFor, valueBefore } from "../solver/aims/aim.js";
import type { Kernel } from "../solver/kernel.js";
import { LANES } from "../solver/lanes.js";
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

/** Visits the cards that are not full, after `work` on the kernel's lanes. Cards with one state share a lane. */
function inLanes<Result>(
  kernel: Kernel,
  worth: ValueFunction,
  cards: readonly Card[],
  work: () => Result,
  visit: (at: number, result: Result, lane: number) => void,
): void {
  const { states } = worth;
  const { length } = cards;
  const order = Float64Array.from(cards, ({ sheet, upperTotal }, at) => states.index(sheet, upperTotal) * length + at)
    .filter((_, at) => states.tables.unfilled(cards[at].sheet) !== 0)
    .sort();
  const stateAt = (place: number): number => Math.floor(order[place] / length);
  for (let first = 0; first < order.length; ) {
    const lanes: number[] = [];
    kernel.using(worth);
    for (let place = first, lane = -1; place < order.length; place++) {
      const isNew = place === first || stateAt(place) !== stateAt(place - 1);
      if (isNew && lane === LANES - 1) break;
      const { sheet, upperTotal } = cards[order[place] % length];
      if (isNew) lane = kernel.add(sheet, upperTotal);
      lanes.push(lane);
    }
    const result = work();
    for (const lane of lanes) visit(order[first++] % length, result, lane);
  }
}

/** Minus infinity for an illegal action, and 0 for all once the game is over. */
export function actionValues(kernel: Kernel, worth: ValueFunction, positions: readonly Observed[]): Float32Array {
  const { tables } = worth.states;
  const actions = actionCount(tables);
  const values = new Float32Array(positions.length * actions);
  const explain = (): ((lane: number) => TurnPlan) => kernel.explain();
  inLanes(kernel, worth, positions, explain, (at, planOf, lane) => {
    const { sheet, roll, rollsLeft } = positions[at];
    const plan = planOf(lane);
    for (let action = 0; action < actions; action++) {
      const move = numberedMove(tables, sheet, roll, rollsLeft, action);
      values[at * actions + action] = move === ILLEGAL ? Number.NEGATIVE_INFINITY : plan.value(move, roll, rollsLeft);
    }
  });
  return values;
}

/** The points to come from each card, if its next turn is played for the most points plus the worth of what is left. */
export function turnValues(kernel: Kernel, worth: ValueFunction, cards: readonly Card[]): Float32Array {
  const values = new Float32Array(cards.length);
  const solve = (): Float32Array => kernel.solve();
  inLanes(kernel, worth, cards, solve, (at, means, lane) => {
    values[at] = means[lane];
  });
  return values;
}

/** As `actionValues`, in chances of winning. Once the game is over, every action has the share of the win. */
export function winValues(solver: Solver, aim: Aim, positions: readonly Start[]): Float32Array {
  const { tables } = solver;
  const actions = actionCount(tables);
  const values = new Float32Array(positions.length * actions);
  for (const [at, position] of positions.entries()) {
    const { sheet, roll, rollsLeft, opponents } = position;
    const turn = { card: position, opponents };
    if (tables.unfilled(sheet) === 0) {
      values.fill(valueBefore(solver, aim, turn), at * actions, (at + 1) * actions);
      continue;
    }
    const plan = planFor(solver, aim, turn);
    for (let action = 0; action < actions; action++) {
      const move = numberedMove(tables, sheet, roll, rollsLeft, action);
      values[at * actions + action] =
        move === ILLEGAL ? Number.NEGATIVE_INFINITY : Math.min(1, plan.value(move, roll, rollsLeft));
    }
  }
  return values;
}
