import { BackwardPass, newLedger } from "./backward-pass.js";
import { Kernel, type Outlook } from "./kernel.js";
import type { States } from "./states.js";
import type { TurnPlan } from "./turn-plan.js";

export interface SolutionMemory {
  ledger: Int32Array;
  worth: Float32Array;
}

export const solutionMemory = (states: States): SolutionMemory => ({
  ledger: newLedger(),
  worth: new Float32Array(new SharedArrayBuffer(states.count * Float32Array.BYTES_PER_ELEMENT)),
});

/** The points still to come from each state under optimal play. Valid for the sheets that `pass` has done. */
export class Solution implements Outlook {
  readonly countsBonuses = true;
  readonly worth: Float32Array;
  readonly pass: BackwardPass;
  private readonly kernel: Kernel;

  constructor(
    readonly states: States,
    memory: SolutionMemory,
  ) {
    const { tables } = states;
    this.worth = memory.worth;
    this.kernel = new Kernel(this);
    this.pass = new BackwardPass(tables, memory.ledger, (sheet) => {
      if (tables.unfilled(sheet) !== 0) this.kernel.solve(sheet);
    });
  }

  toCome(sheet: number, upperTotal: number): number {
    return this.worth[this.states.index(sheet, upperTotal)];
  }

  /** Values every move of a turn by the points to come after it, this turn's included. */
  explain(sheet: number, upperTotal: number): TurnPlan {
    return this.kernel.explain(sheet, upperTotal);
  }
}
