import { YAHTZEE_SCORED } from "../engine/rule-tables.js";
import type { Solver } from "./solver.js";
import type { Solve } from "./solves.js";
import type { States } from "./states.js";

/** How an agent that looks only at its card values the end of a turn: points, plus a worth for the next state. */
export interface ValueFunction {
  states: States;
  /** By state. */
  values: Float32Array;
  /** Whether the upper and Yahtzee bonuses count as points. */
  countsBonuses: boolean;
  /** Fills in a sheet's values, if they are worked out only when they are needed. */
  prepare?(sheet: number): void;
}

/** A way of playing that looks only at its own card, and so can be tabulated. */
export interface Strategy {
  /** Equal keys mean equal play. */
  key: string;
  /** Without this it has few states, and so next to nothing to plan. */
  tracksUpper: boolean;
  /** The tables that its values come from. */
  solves?: readonly Solve[];
  valueFunction(states: States, solver: Solver): ValueFunction;
}

export const OPTIMAL: Strategy = {
  key: "optimal",
  tracksUpper: true,
  solves: [{ kind: "solution", from: 0 }],
  valueFunction: (_, solver) => solver.solution(),
};

/** A value function that works out each sheet when play first needs it, so that a few games cost only a few sheets. */
export function valuesOnDemand(
  states: States,
  valuesOf: (sheet: number) => (upperTotal: number) => number,
): ValueFunction {
  const values = new Float32Array(states.count);
  const prepared = new Uint8Array(2 * YAHTZEE_SCORED);
  const prepare = (sheet: number): void => {
    if (prepared[sheet]) return;
    prepared[sheet] = 1;
    const [valueAt, first, totals] = [valuesOf(sheet), states.first(sheet), states.upperTotals(sheet)];
    for (let slot = 0; slot < totals.length; slot++) values[first + slot] = valueAt(totals[slot]);
  };
  return { states, values, countsBonuses: true, prepare };
}
