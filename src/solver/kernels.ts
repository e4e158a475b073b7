import type { RuleTables } from "../engine/rule-tables.js";
import { endingsFor } from "./endings.js";
import { Kernel } from "./kernel.js";
import { Kernel64 } from "./kernel64.js";
import { TargetKernel } from "./reaching/kernel.js";
import { States } from "./states.js";
import { TurnPlanner } from "./turn-plan.js";

interface Made {
  statesWithUpper?: States;
  statesWithoutUpper?: States;
  kernel?: Kernel;
  kernel64?: Kernel64;
  targetKernel?: TargetKernel;
  planner?: TurnPlanner;
}

/** What one thread fills the tables of one rule set with. It knows no table, and makes each tool on first use. */
export class Kernels {
  private made: Made = {};

  constructor(readonly tables: RuleTables) {}

  get kernel(): Kernel {
    this.made.kernel ??= new Kernel(endingsFor(this.tables.rules));
    return this.made.kernel;
  }

  get kernel64(): Kernel64 {
    this.made.kernel64 ??= new Kernel64(endingsFor(this.tables.rules));
    return this.made.kernel64;
  }

  get planner(): TurnPlanner {
    this.made.planner ??= new TurnPlanner(this.kernel64);
    return this.made.planner;
  }

  get targetKernel(): TargetKernel {
    this.made.targetKernel ??= new TargetKernel(this.states());
    return this.made.targetKernel;
  }

  states(tracksUpper = true): States {
    const which = tracksUpper ? "statesWithUpper" : "statesWithoutUpper";
    this.made[which] ??= States.of(this.tables, tracksUpper);
    return this.made[which];
  }

  /** Lets go of all its memory. */
  dispose(): void {
    this.made = {};
  }
}
