import type { RuleTables } from "../engine/rule-tables.js";
import { passProgress } from "../solver/backward-pass.js";
import { Solver } from "../solver/solver.js";
import { States } from "../solver/states.js";
import type { Goal, TargetMemory } from "../solver/target/layout.js";
import { targetMemory } from "../solver/target/layout.js";
import { SHARED } from "./threads/shared-allocator.js";
import { solveTargets } from "./threads/target-threads.js";
import { threadCount } from "./threads/thread-count.js";

/** A solver with its table for a goal. Making it refuses a goal that is too large, and does none of the work. */
export class TargetSolve {
  readonly solver: Solver;
  private readonly memory: TargetMemory;
  private readonly threads: number;

  constructor(tables: RuleTables, goal: Goal, threads?: number) {
    this.threads = threadCount(threads);
    this.memory = targetMemory(new States(tables, true), goal, SHARED);
    this.solver = new Solver(tables, { targets: this.memory });
  }

  /** From 0 to 1. */
  get done(): number {
    return passProgress(this.memory.passState) ?? Number(this.solved);
  }

  private solved = false;

  async run(): Promise<Solver> {
    await solveTargets(this.solver.tables.rules, this.memory, this.threads);
    this.solved = true;
    return this.solver;
  }
}
