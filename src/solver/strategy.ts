import type { Solve } from "./solve.js";
import type { States } from "./states.js";
import type { ValueFunction } from "./value-function.js";

/** A way of playing that looks only at its own card, and so can be tabulated. */
export interface Strategy {
  /** Equal keys mean equal play. */
  key: string;
  /** Without this it has few states, and so next to nothing to plan. */
  tracksUpper: boolean;
  /** The tables that its values come from. */
  solves?: readonly Solve[];
  /** `spare` is memory for the values, from a function that is no longer used. */
  valueFunction(states: States, solution: () => ValueFunction, spare?: Float32Array): ValueFunction;
}

export const OPTIMAL: Strategy = {
  key: "optimal",
  tracksUpper: true,
  solves: [{ kind: "solution", from: 0 }],
  valueFunction: (_, solution) => solution(),
};
