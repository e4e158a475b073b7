/** The points to come after every numbered action, for many observations at once. */

import { range } from "../common/numbers.js";
import { type Aim, planFor, valueBefore } from "../solver/aims/aim.js";
import type { Kernel } from "../solver/kernel.js";
import type { Solver } from "../solver/solver.js";
import type { States } from "../solver/states.js";
import { LANES } from "../solver/turn-module.js";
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

/** Visits the cards that are not full, in order of their states, so that many share a group that is planned at once. */
function inGroups<Plan>(
  states: States,
  cards: readonly Card[],
  plan: (sheet: number, slot: number, lanes: number) => Plan,
  visit: (at: number, plan: Plan, lane: number) => void,
): void {
  const { length } = cards;
  const order = Float64Array.from(cards, ({ sheet, upperTotal }, at) => states.index(sheet, upperTotal) * length + at);
  let planned = -1;
  let current = undefined as Plan;
  for (const key of order.sort()) {
    const at = key % length;
    const { sheet } = cards[at];
    if (states.tables.unfilled(sheet) === 0) continue;
    const state = (key - at) / length;
    const slot = state - states.first(sheet);
    const lane = slot % LANES;
    if (state - lane !== planned)
      current = plan(sheet, slot - lane, Math.min(LANES, states.upperTotals(sheet).length - slot + lane));
    planned = state - lane;
    visit(at, current, lane);
  }
}

/** Minus infinity for an illegal action, and 0 for all once the game is over. */
export function actionValues(kernel: Kernel, worth: ValueFunction, positions: readonly Observed[]): Float32Array {
  const { tables } = worth.states;
  const actions = actionCount(tables);
  const values = new Float32Array(positions.length * actions);
  const explain = (sheet: number, slot: number, lanes: number): TurnPlan =>
    kernel.using(worth).explain(sheet, slot, lanes);
  inGroups(worth.states, positions, explain, (at, plan, lane) => {
    const { sheet, roll, rollsLeft } = positions[at];
    plan.lane = lane;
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
  const solve = (sheet: number, slot: number, lanes: number): Float32Array =>
    kernel.using(worth).meansOf(sheet, slot, lanes);
  inGroups(worth.states, cards, solve, (at, means, lane) => {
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
