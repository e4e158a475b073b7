/** An *aim* is what a player wants. Advice, luck, loss and the planning agents are written once, against it. */

import type { Steps } from "../../common/steps.js";
import type { RuleTables } from "../../engine/rule-tables.js";
import type { CardState } from "../../engine/scorecard.js";
import type { Solver } from "../solver.js";
import type { TurnPlan, TurnPlanner } from "../turn-plan.js";
import type { Worth } from "../value-function.js";

/** The cards as a turn starts: that of the player to move, and the others. */
export interface Turn {
  card: CardState;
  opponents: readonly CardState[];
}

/** The moves of one planned turn. */
export type Moves = (roll: number, rollsLeft: number) => number;

export interface Aim {
  /** The values of `mean` are points to come. Those of the others are chances. */
  readonly kind: "mean" | "target" | "win";
  /** Makes the tables that `worth` reads, step by step. Without this call, `worth` makes them at once. */
  prepare(solver: Solver, turn: Turn): Steps;
  worth(solver: Solver, turn: Turn): Worth;
  /** For a chance of winning: whether it is that of perfect play by all. */
  isExact?(tables: RuleTables, turn: Turn): boolean;
  /** Fast paths, which give what the functions below would work out from `worth`. */
  plan?(solver: Solver, turn: Turn): TurnPlan;
  before?(solver: Solver, turn: Turn): number;
  /** Hands `use` the best moves of each turn, in any order. They hold until it returns. */
  planAll?(solver: Solver, turns: readonly Turn[], use: (at: number, moves: Moves) => void): void;
  moves?(solver: Solver, turn: Turn): Moves;
}

function planWith(planner: TurnPlanner, solver: Solver, { sheet, upperTotal }: CardState, worth: Worth): TurnPlan {
  const states = solver.states();
  const { endings } = solver.kernel64;
  return planner.plan(sheet, (ending) =>
    worth(
      states.index(endings.sheetAfter(sheet, ending), upperTotal + endings.upperPoints[ending]),
      endings.gain(upperTotal, ending),
    ),
  );
}

/** The value of every move of a turn. It holds until the solver's next use. */
export const planFor = (solver: Solver, aim: Aim, turn: Turn, planner?: TurnPlanner): TurnPlan =>
  aim.plan?.(solver, turn) ?? planWith(planner ?? solver.planner, solver, turn.card, aim.worth(solver, turn));

/** As `planFor`, with the value before the turn's first roll. That is the mean of the same plan, so luck averages 0. */
export function planAndValue(solver: Solver, aim: Aim, turn: Turn): [TurnPlan, before: number] {
  const plan = planFor(solver, aim, turn);
  return [plan, aim.before?.(solver, turn) ?? solver.planner.mean()];
}

/** The value of a card before its next roll, or of one that is full. */
export function valueBefore(solver: Solver, aim: Aim, turn: Turn): number {
  const { sheet, upperTotal } = turn.card;
  if (aim.before) return aim.before(solver, turn);
  if (solver.tables.unfilled(sheet) !== 0) return planAndValue(solver, aim, turn)[1];
  return aim.worth(solver, turn)(solver.states().index(sheet, upperTotal), 0);
}

/**
 * Where the aim is sure or hopeless, expected points decide. A point weighs just more than the rounding in a chance,
 * which in the last turn is next to none.
 */
export const POINT_WEIGHT = 1e-6;
const LAST_TURN_POINT_WEIGHT = 1e-12;

/** An aim as an agent plays for it, with the expected points to decide among equal chances. */
export const thenPoints = (aim: Aim): Aim => ({
  kind: aim.kind,
  prepare: aim.prepare,
  worth(solver, turn) {
    const { tables } = solver;
    const { values } = solver.solution(turn.card.sheet);
    const weight = tables.listed(tables.unfilled(turn.card.sheet)).length === 1 ? LAST_TURN_POINT_WEIGHT : POINT_WEIGHT;
    const worth = aim.worth(solver, turn);
    return (state, gain) => worth(state, gain) + weight * (gain + values[state]);
  },
});

/** The best moves for an aim. They hold until the `planner` is used again. */
export function movesFor(solver: Solver, aim: Aim, turn: Turn, planner: TurnPlanner): Moves {
  if (aim.moves) return aim.moves(solver, turn);
  const plan = planFor(solver, thenPoints(aim), turn, planner);
  return (roll, rollsLeft) => plan.best(roll, rollsLeft).move;
}

/** The tables hold single precision, so any finer difference between chances is rounding. */
export const roundedChance = (chance: number): number => Math.min(1, Number(chance.toPrecision(7)));
