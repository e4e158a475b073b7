/**
 * A bot has a pool for each of its pairs. These are the tables that would be worked out again in each: a value bot's,
 * which its first pair hands on, and a target's, which this thread and its helpers fill for all.
 */

import type { PoolSetup } from "../../bots/task.js";
import { RunError } from "../../common/errors.js";
import { tablesFor } from "../../engine/rule-tables.js";
import { builtInOf, solvesOf } from "../../job/declared.js";
import { hasBot } from "../../job/job.js";
import { passProgress } from "../../solver/backward-pass.js";
import { type Solve, type TableMemory, tableKey } from "../../solver/solves.js";
import type { TargetMemory } from "../../solver/target/layout.js";
import { paced } from "../paced.js";
import type { GivenTables, HandedOn } from "./messages.js";
import { ThreadedSolver } from "./shared-tables.js";

type Setup = Omit<PoolSetup, "playing">;

/** A larger table cannot be sent to another process in one message. */
const MOST_CELLS_SENT = 2 ** 28;

export const hasPairPools = (setup: Setup): boolean =>
  setup.kind === "match" && setup.agents.length > 2 && hasBot(setup, [...setup.agents.keys()]);

export class RunTables {
  private readonly values = new Map<number, Float32Array>();
  /** By bot: ends with its first task. */
  private readonly firstTasks = new Map<number, Promise<unknown>>();
  private readonly stop = new AbortController();
  private targets: { solve: Solve; threaded: ThreadedSolver; memory: TableMemory; filled?: Promise<void> } | undefined;

  constructor(
    private readonly setup: Setup,
    threads: number,
  ) {
    const solve = this.targetSolve([...setup.agents.keys()]);
    if (!solve) return;
    const threaded = new ThreadedSolver(tablesFor(setup.rules), threads);
    this.targets = { solve, threaded, memory: threaded.solver.memoryFor(solve) };
  }

  /** Runs a task once the tables of its agents are there, or if it is the first to need a bot's. */
  run<Result extends object>(agents: readonly number[], task: () => Promise<Result>): Promise<Result> {
    const bots = agents.filter((agent) => hasBot(this.setup, [agent]));
    const earlier = Promise.allSettled(bots.map((agent) => this.firstTasks.get(agent)));
    const running = Promise.all([this.targetSolve(agents) && this.fillTargets(), earlier])
      .then(task)
      .then(({ valueTables, ...result }: HandedOn) => {
        for (const [agent, values] of valueTables ?? []) this.values.set(agent, values);
        return result as Result;
      });
    for (const agent of bots) if (!this.firstTasks.has(agent)) this.firstTasks.set(agent, running);
    return running;
  }

  /** What a new pool starts with. */
  given(playing: readonly number[], inThisProcess: boolean): GivenTables {
    const { solve, memory } = (this.targetSolve(playing) && this.targets) || {};
    const fits = inThisProcess || ((memory as TargetMemory | undefined)?.cells ?? 0) <= MOST_CELLS_SENT;
    return {
      values: new Map([...this.values].filter(([agent]) => playing.includes(agent))),
      targets: solve && memory && fits ? [tableKey(solve), memory] : undefined,
    };
  }

  solving(): number | undefined {
    return this.targets && passProgress(this.targets.memory.passState);
  }

  async close(): Promise<void> {
    this.stop.abort(new RunError("The run was stopped."));
    await this.targets?.threaded.close();
  }

  private targetSolve(agents: readonly number[]): Solve | undefined {
    const specs = agents.map((agent) => this.setup.agents[agent]);
    return specs.some((spec) => builtInOf(spec)?.playsFor === "target")
      ? solvesOf(this.setup.rules, specs, false).find(({ goal }) => goal)
      : undefined;
  }

  private fillTargets(): Promise<void> | undefined {
    const { targets } = this;
    if (targets)
      targets.filled ??= paced(targets.threaded.solver.prepare([targets.solve]), { signal: this.stop.signal });
    return targets?.filled;
  }
}
