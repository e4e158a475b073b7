import { once } from "node:events";
import type { MessagePort } from "node:worker_threads";
import { BUILT_IN } from "../agents/built-in.js";
import type { AgentFactory } from "../agents/setup.js";
import { AgentFault, type Fault } from "../analysis/fault.js";
import type { PoolSetup } from "../analysis/job.js";
import { lendSolver } from "../api/solvers.js";
import { quote } from "../common/text.js";
import { Dealer } from "../engine/deal.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { tablesFor } from "../engine/rule-tables.js";
import { getRules } from "../engine/rules.js";
import type { Solution } from "../solver/solution.js";
import { Solver, type SolverMemory } from "../solver/solver.js";
import { Heartbeat } from "./heartbeat.js";
import { BotLog } from "./log.js";
import { describeThrown, loadBotModule } from "./module.js";
import type { ProcessRequest, Reply } from "./process.js";

/** What one thread keeps between tasks: loaded bots, their logs, and a clock that skips one-off work. */
export class AgentHost {
  readonly tables: RuleTables;
  readonly solver: Solver;
  readonly dealer: Dealer;
  heartbeat = new Heartbeat();
  /** The process agents that must start anew before their next line. */
  readonly stale = new Set<number>();
  private port: MessagePort | undefined;
  private readonly factories = new Map<number, AgentFactory>();
  private readonly logs: BotLog[];
  private solverUsers: boolean[] = [];
  private skipped = 0;

  constructor(
    readonly job: PoolSetup,
    memory: SolverMemory,
  ) {
    this.tables = tablesFor(getRules(job.rules));
    this.solver = new Solver(this.tables, memory, {
      onUse: () => {
        this.solverUsers[this.heartbeat.agent] = true;
      },
      untimed: (work) => this.untimed(work),
    });
    lendSolver(this.solver);
    this.dealer = new Dealer(job.seed);
    this.logs = job.agents.map(({ name }) => new BotLog(name));
  }

  /** Seconds, on a clock that stands still during loading and solving. */
  get now(): number {
    return (performance.now() - this.skipped) / 1000;
  }

  async begin(agents: readonly number[], heartbeat: SharedArrayBuffer, port?: MessagePort): Promise<void> {
    this.heartbeat = new Heartbeat(heartbeat);
    this.port = port;
    for (const agent of agents) {
      this.heartbeat.agent = agent;
      if (this.logs[agent].tail) this.heartbeat.writeLog(agent, this.logs[agent].tail);
      if (!this.factories.has(agent)) await this.load(agent);
    }
    this.heartbeat.stage = "unwatched";
  }

  factory(agent: number): AgentFactory {
    return this.factories.get(agent) as AgentFactory;
  }

  /** The solution, for a use that is no agent's. */
  solution(): Solution {
    const users = [...this.solverUsers];
    const solution = this.solver.solution();
    this.solverUsers = users;
    return solution;
  }

  usedSolver(agent: number): boolean {
    return this.solverUsers[agent] ?? false;
  }

  print(text: string): void {
    const { agent } = this.heartbeat;
    this.logs[agent].write(text);
    this.heartbeat.writeLog(agent, this.logs[agent].tail);
  }

  fault(agent: number, fault: Fault): AgentFault {
    this.heartbeat.leave();
    return new AgentFault(agent, { log: this.logs[agent].tail, ...fault });
  }

  async askProcess(agent: number, line: Uint8Array<ArrayBuffer>, views: number): Promise<Reply> {
    const port = this.port as MessagePort;
    const began = performance.now();
    port.postMessage({ agent, line, views, restart: this.stale.delete(agent) } satisfies ProcessRequest, [line.buffer]);
    const [reply] = (await once(port, "message")) as [Reply];
    this.heartbeat.stage = "unwatched";
    if ("fault" in reply) return reply;
    this.logs[agent].tail = reply.log;
    if (reply.started) this.skipped += performance.now() - began;
    return reply;
  }

  private async load(agent: number): Promise<void> {
    const { kind, target } = this.job.agents[agent];
    if (kind === "built-in") this.factories.set(agent, (setup) => BUILT_IN[target].create(this.solver, setup));
    if (kind !== "module") return;

    this.heartbeat.stage = "loading";
    try {
      this.factories.set(agent, await loadBotModule(target));
    } catch (error) {
      throw this.fault(agent, { kind: "cannot-load", message: describeThrown(error, quote(error)), game: null });
    }
  }

  private untimed<T>(work: () => T): T {
    const { stage } = this.heartbeat;
    const { skipped } = this;
    const began = performance.now();
    this.heartbeat.stage = "untimed";
    try {
      return work();
    } finally {
      this.skipped = skipped + performance.now() - began;
      this.heartbeat.stage = stage;
    }
  }
}
