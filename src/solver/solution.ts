import type { CardState } from "../engine/scorecard.js";
import { type Allocator, floats } from "./allocator.js";
import { BackwardPass, bySheet, newPassState } from "./backward-pass.js";
import type { Kernel } from "./kernel.js";
import type { States } from "./states.js";
import { LANES } from "./turn-module.js";
import type { TurnPlan } from "./turn-plan.js";
import type { ValueFunction } from "./value-function.js";

export interface SolutionMemory {
  passState: Int32Array;
  values: Float32Array;
}

export const solutionMemory = (states: States, from: Allocator): SolutionMemory => ({
  passState: newPassState(from),
  values: floats(from, states.count),
});

/** The points still to come from each state under optimal play. Valid for the sheets that `pass` has done. */
export class Solution implements ValueFunction {
  readonly countsBonuses = true;
  readonly values: Float32Array;
  readonly pass: BackwardPass;

  constructor(
    private readonly kernel: Kernel,
    readonly states: States,
    memory: SolutionMemory,
  ) {
    const { tables } = states;
    this.values = memory.values;

    this.pass = new BackwardPass(bySheet(tables), memory.passState, (sheet) => {
      if (tables.unfilled(sheet) !== 0) kernel.using(this).solve(sheet);
    });
  }

  /** The mean of a whole game. */
  get optimalMean(): number {
    return this.toCome(0, 0);
  }

  toCome(sheet: number, upperTotal: number): number {
    return this.values[this.states.index(sheet, upperTotal)];
  }

  /** The expected final total of a card between turns. */
  expected({ sheet, upperTotal, total }: CardState): number {
    return total + this.toCome(sheet, upperTotal);
  }

  /** Values every move of a turn by the points to come after it, this turn's included. */
  explain(sheet: number, upperTotal: number): TurnPlan {
    return this.kernel.using(this).explain(sheet, this.states.index(sheet, upperTotal) - this.states.first(sheet), 1);
  }

  /** As `explain`, for the group of a sheet's states that starts at this slot. */
  explainGroup(sheet: number, slot: number): TurnPlan {
    return this.kernel.using(this).explain(sheet, slot, Math.min(LANES, this.states.upperTotals(sheet).length - slot));
  }
}
