/**
 * In a round robin, a bot has a pool for each of its opponents, and each pool would work out the same tables again. So
 * the run has a folder through which their stores share them, and here tasks wait until their tables are in it.
 */

import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { RunError } from "../../common/errors.js";
import { tablesFor } from "../../engine/rule-tables.js";
import { builtInOf, solvesOf } from "../../job/declared.js";
import { hasBot, type Lineup } from "../../job/job.js";
import { ThreadedSolver } from "../../tables/threaded-solver.js";
import { paced } from "../paced.js";

export class RunTables {
  /** It is made when the first table is written. */
  readonly folder = join(tmpdir(), `yahtzee-sim-${randomUUID()}`);
  /** By bot: its first task, which fills its table if it is a value bot. */
  private readonly firstTasks = new Map<number, Promise<unknown>>();
  private readonly stop = new AbortController();
  private targets: { threaded: ThreadedSolver; filled: Promise<void> } | undefined;

  constructor(
    private readonly lineup: Lineup,
    private readonly threads: number,
  ) {
    process.on("exit", this.removeFolder);
  }

  /** Runs a task of these agents once their tables are there, or at once if it is the one that will fill a bot's. */
  whenReady<Result>(agents: readonly number[], task: () => Promise<Result>): Promise<Result> {
    const bots = agents.filter((agent) => hasBot(this.lineup, [agent]));
    const botTables = Promise.allSettled(bots.map((agent) => this.firstTasks.get(agent)));
    const needsTargets = agents.some((agent) => builtInOf(this.lineup.agents[agent])?.playsFor === "target");
    const running = Promise.all([botTables, needsTargets && this.fillTargets()]).then(task);
    for (const agent of bots) if (!this.firstTasks.has(agent)) this.firstTasks.set(agent, running);
    return running;
  }

  solving(): number | undefined {
    return this.targets?.threaded.store.progress();
  }

  async close(): Promise<void> {
    this.stop.abort(new RunError("The run was stopped."));
    await this.targets?.threaded.close();
    this.removeFolder();
  }

  /** The table for targets takes so long that it is filled here, on all the run's threads. */
  private fillTargets(): Promise<void> {
    if (!this.targets) {
      const { rules, agents } = this.lineup;
      const threaded = new ThreadedSolver(tablesFor(rules), this.threads, { runFolder: this.folder });
      const solves = solvesOf(rules, agents, false).filter(({ goal }) => goal);
      const filled = paced(threaded.solver.prepare(solves), { signal: this.stop.signal });
      this.targets = { threaded, filled: filled.finally(() => threaded.close()) };
    }
    return this.targets.filled;
  }

  private readonly removeFolder = (): void => {
    process.off("exit", this.removeFolder);
    rmSync(this.folder, { recursive: true, force: true });
  };
}
