import type { States } from "./states.js";

/** How an agent that looks only at its card values the end of a turn: points, plus a worth for the next state. */
export interface ValueFunction {
  states: States;
  /** By state. A kernel copies them, so a value that it has read must not change. */
  values: Float32Array;
  /** Whether the upper and Yahtzee bonuses count as points. They cannot where `states` does not track the upper total. */
  countsBonuses: boolean;
  /** Whether the values follow from the rules alone, so that states that are alike have one plan. */
  treatsAlike?: boolean;
  /** Fills in a sheet's values, if they are worked out only when they are needed. */
  prepare?(sheet: number): void;
}

/** A value function that works out each sheet when play first needs it, so that a few games cost only a few sheets. */
export function valuesOnDemand(
  states: States,
  fill: (sheet: number, values: Float32Array, first: number) => void,
  values: Float32Array = new Float32Array(states.count),
): ValueFunction {
  const prepared = new Uint8Array(states.tables.sheets);
  const prepare = (sheet: number): void => {
    if (prepared[sheet]) return;
    prepared[sheet] = 1;
    fill(sheet, values, states.first(sheet));
  };
  return { states, values, countsBonuses: true, prepare };
}

/** The value of ending a turn in this state, with these points gained. It holds until the solver's next use. */
export type Worth = (state: number, gain: number) => number;
