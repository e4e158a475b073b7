import type { Solver } from "./solver.js";
import type { States } from "./states.js";

/** How an agent that looks only at its card values the end of a turn: points, plus a worth for the next state. */
export interface ValueFunction {
  states: States;
  /** By state. */
  values: Float32Array;
  /** Whether the upper and Yahtzee bonuses count as points. */
  countsBonuses: boolean;
}

/** A way of playing that looks only at its own card, and so can be tabulated. */
export interface Strategy {
  /** Equal keys mean equal play. */
  key: string;
  tracksUpper: boolean;
  valueFunction(states: States, solver: Solver): ValueFunction;
}

export const OPTIMAL: Strategy = { key: "optimal", tracksUpper: true, valueFunction: (_, solver) => solver.solution() };
