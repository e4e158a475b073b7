import type { Steps } from "../common/steps.js";
import type { CardState } from "../engine/scorecard.js";
import { type Allocator, floats } from "./allocator.js";
import { isDone, type Pass } from "./backward-pass.js";
import type { Kernel } from "./kernel.js";
import { ruleNumbers } from "./plans.js";
import { newPassState } from "./sheet-passes.js";
import type { States } from "./states.js";
import { type Handout, joinSweep, type SolutionMemory } from "./sweep.js";
import { partsFrom, sweepOf } from "./sweep-layout.js";
import type { TurnPlan } from "./turn-plan.js";
import type { ValueFunction } from "./value-function.js";

export const solutionMemory = (states: States, from: Allocator): SolutionMemory => ({
  passState: newPassState(from, states.tables.sheets),
  values: floats(from, states.count),
});

class SolutionPass implements Pass {
  /** This thread works from the same handout as its helpers. */
  private readonly handouts = new WeakMap<readonly number[], Handout>();

  constructor(
    private readonly states: States,
    private readonly memory: SolutionMemory,
    private readonly kernel: () => Kernel,
  ) {}

  isDone(sheet: number): boolean {
    return isDone(this.memory.passState, sheet);
  }

  partsFor(sheet: number): number[] {
    return partsFrom(this.states, sheet);
  }

  through(parts: readonly number[]): Steps {
    return joinSweep(this.handout(parts)).through(parts);
  }

  handout(parts: readonly number[]): Handout {
    const { states, memory } = this;
    const handout = this.handouts.get(parts) ?? {
      code: this.kernel().code,
      image: this.kernel().image(),
      rules: ruleNumbers(states.tables),
      sweep: sweepOf(states, parts),
      memory,
    };
    this.handouts.set(parts, handout);
    return handout;
  }
}

/** The points still to come from each state under optimal play. Valid for the sheets that `pass` has done. */
export class Solution implements ValueFunction {
  readonly countsBonuses = true;
  readonly treatsAlike = true;
  readonly values: Float32Array;
  readonly pass: Pass;

  constructor(
    /** It is made only when it is needed, which lets a helper start sooner. */
    private readonly ownKernel: () => Kernel,
    readonly states: States,
    memory: SolutionMemory,
  ) {
    this.values = memory.values;
    this.pass = new SolutionPass(states, memory, () => this.kernel());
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

  /** The kernel, set to these values. */
  kernel(): Kernel {
    return this.ownKernel().using(this);
  }

  /** The plan of a turn. It holds until the kernel's next use. */
  readonly planOf = (sheet: number, upperTotal: number): Uint8Array => this.kernel().planOf(sheet, upperTotal);

  /** Values every move of a turn by the points to come after it, this turn's included. */
  explain(sheet: number, upperTotal: number): TurnPlan {
    const kernel = this.kernel();
    const lane = kernel.add(sheet, upperTotal);
    return kernel.explain()(lane);
  }
}
