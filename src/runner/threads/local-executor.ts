import type { Faulted, TaskResult } from "../../analysis/played.js";
import type { Task } from "../../bots/task.js";
import { type AgentSpec, entriesOf, type Job } from "../../job/job.js";
import type { SolverMemory } from "../../solver/solver.js";
import { LARGEST_CHUNK } from "../chunk-sizer.js";
import type { Executor } from "../executor.js";
import { MOST_LOADED, playsInTurn } from "../turn-taking.js";
import { Pools } from "./pools.js";

const STAND_IN: AgentSpec = {
  name: "greedy",
  source: "greedy",
  kind: "built-in",
  program: "greedy",
  params: {},
  files: [],
};

/** Plays tasks on this machine. Whatever a bot does, the other entries go on. */
export class LocalExecutor implements Executor {
  readonly taskSeconds = 0.1;
  private readonly pools: Pools;
  private readonly inTurn: boolean;
  private readonly separations = new Map<string, Promise<Faulted>>();
  private readonly separated = new Set<Pools>();

  constructor(
    private readonly job: Job,
    readonly capacity: number,
  ) {
    this.pools = new Pools(job, capacity, MOST_LOADED);
    this.inTurn = playsInTurn(job);
    // The threads start while the run opens its files.
    if (!this.inTurn) this.pools.warm(entriesOf(job)[0]);
  }

  async run(task: Task): Promise<TaskResult> {
    const result = await this.pools.run(task, this.inTurn);
    if (!("fault" in result && result.unsure)) return result;
    const key = task.agents.join();
    if (!this.separations.has(key)) this.separations.set(key, this.separate(task, result));
    return this.separations.get(key) as Promise<Faulted>;
  }

  solving(): number | undefined {
    return this.pools.solving();
  }

  solverMemory(): SolverMemory | undefined {
    return this.pools.solverMemory();
  }

  release(agents: readonly number[]): void {
    this.pools.release(agents);
  }

  async close(): Promise<void> {
    await Promise.all([this.pools, ...this.separated].map((pools) => pools.close()));
    this.separated.clear();
  }

  /** When either module of a pair may have stopped their thread, each plays the deals so far without the other. */
  private async separate({ agents, first, count }: Task, suspect: Faulted): Promise<Faulted> {
    const { job } = this;
    const pools = new Pools({ ...job, agents: [...job.agents, STAND_IN], quiet: true });
    this.separated.add(pools);
    try {
      for (const agent of [suspect.agent, ...agents.filter((other) => other !== suspect.agent)]) {
        for (let deal = 1; deal < first + count; deal += LARGEST_CHUNK) {
          const games = { first: deal, count: Math.min(LARGEST_CHUNK, first + count - deal), secondsLeft: null };
          const result = await pools.run({ agents: [agent, job.agents.length], ...games });
          if ("fault" in result) return result;
        }
      }
      return suspect.otherwise ?? suspect;
    } finally {
      await pools.close();
      this.separated.delete(pools);
    }
  }
}
