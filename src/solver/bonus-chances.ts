/** The chance that optimal play goes on to earn the upper bonus, from each state. It is 0 once that is settled. */

import { type Allocator, floats } from "./allocator.js";
import { BackwardPass } from "./backward-pass.js";
import type { Kernels } from "./kernels.js";
import { bySheet, newPassState } from "./sheet-passes.js";
import type { Solution } from "./solution.js";
import type { States } from "./states.js";

export interface BonusMemory {
  passState: Int32Array;
  chances: Float32Array;
}

export const bonusMemory = (states: States, from: Allocator): BonusMemory => ({
  passState: newPassState(from, states.tables.sheets),
  chances: floats(from, states.count),
});

export class BonusChances {
  readonly pass: BackwardPass;
  private readonly states: States;

  constructor(
    private readonly kernels: Kernels,
    private readonly solutionFrom: (sheet: number) => Solution,
    private readonly memory: BonusMemory,
  ) {
    this.states = kernels.states();
    this.pass = new BackwardPass(bySheet(kernels.tables), memory.passState, (sheet) => this.solve(sheet));
  }

  /** The chance of having the bonus in the end, after this ending of a turn. */
  after(sheet: number, upperTotal: number, ending: number): number {
    const { endings } = this.kernels.kernel64;
    const total = upperTotal + endings.upperPoints[ending];
    if (total >= endings.tables.rules.upperThreshold) return 1;
    return this.memory.chances[this.states.index(endings.sheetAfter(sheet, ending), total)];
  }

  private solve(sheet: number): void {
    const { kernels, states } = this;
    const { kernel64 } = kernels;
    const optimal = this.solutionFrom(sheet);
    // A sheet's first state is that of a settled bonus.
    for (const upperTotal of states.upperTotals(sheet).subarray(1)) {
      const ways = kernel64.follow(optimal.planOf(sheet, upperTotal));
      let chance = 0;
      for (const ending of kernel64.possible.subarray(0, ways))
        chance += kernel64.chances[ending] * this.after(sheet, upperTotal, ending);
      this.memory.chances[states.index(sheet, upperTotal)] = chance;
    }
  }
}
