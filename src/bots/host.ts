import { once } from "node:events";
import type { MessagePort } from "node:worker_threads";
import { BUILT_IN } from "../agents/built-in.js";
import type { Params } from "../agents/declaration.js";
import type { AgentFactory } from "../agents/setup.js";
import { tabulatedAgent } from "../agents/tabulated.js";
import type { ValueBot } from "../agents/value.js";
import { isCoarse, tableStrategy } from "../agents/value.js";
import type { Conduct } from "../analysis/played.js";
import { lendSolver } from "../api/solvers.js";
import { RunError } from "../common/errors.js";
import { quote } from "../common/text.js";
import { Dealer } from "../engine/deal.js";
import { getRules } from "../engine/get-rules.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { tablesFor } from "../engine/rule-tables.js";
import { strategyOf } from "../job/declared.js";
import { AgentFault, type Fault } from "../job/fault.js";
import type { SolverHooks } from "../solver/solver.js";
import { Solver, type SolverMemory } from "../solver/solver.js";
import type { Strategy, ValueFunction } from "../solver/strategy.js";
import type { Stage } from "./heartbeat.js";
import { Heartbeat } from "./heartbeat.js";
import { BotLog } from "./log.js";
import { describeThrown, ModuleLoader } from "./module.js";
import { PatchedGlobals } from "./patched-globals.js";
import type { ProcessRequest, Reply } from "./process.js";
import { ReadParams } from "./read-params.js";
import { describeStray, StrayErrors } from "./stray-errors.js";
import type { PoolSetup } from "./task.js";
import { modulesOf } from "./task.js";
import { fillTable, type ValueTable, valueKey, valuesAsked } from "./value-table.js";

/** All that the threads of a pool share. Each module has a table, in case it is a value bot. */
export interface PoolMemory extends SolverMemory {
  valueTables?: Map<number, ValueTable>;
  paramsRead?: Map<number, Int32Array>;
}

/** What one thread keeps between tasks: loaded bots, their logs, and a clock that skips one-off work. */
export class AgentHost {
  readonly tables: RuleTables;
  readonly solver: Solver;
  readonly dealer: Dealer;
  heartbeat = new Heartbeat();
  /** The process agents that must start anew before their next line. */
  readonly stale = new Set<number>();
  /** Only a thread with modules has these. */
  readonly strays: StrayErrors | undefined;
  readonly globals = new PatchedGlobals();
  private port: MessagePort | undefined;
  private readonly factories = new Map<number, AgentFactory>();
  private readonly strategies = new Map<number, Strategy>();
  private readonly valueBots = new Map<number, ValueBot>();
  private readonly logs: BotLog[];
  private readonly readParams = new Map<number, ReadParams>();
  private readonly coarse = new Set<number>();
  /** What each value bot's table took on this thread, until a task reports it. */
  readonly tableSeconds: number[] = [];
  private solverUsers: boolean[] = [];
  private skipped = 0;

  constructor(
    readonly job: PoolSetup,
    private readonly memory: PoolMemory,
    sharing: Pick<SolverHooks, "share" | "help">,
  ) {
    if (modulesOf(job).length > 0) this.strays = new StrayErrors();
    this.tables = tablesFor(getRules(job.rules));
    this.solver = new Solver(this.tables, memory, {
      onUse: () => {
        this.solverUsers[this.heartbeat.agent] = true;
      },
      untimed: (work) => this.untimed("solving", work),
      ...sharing,
    });
    lendSolver(this.solver);
    for (const agent of job.playing) {
      const strategy = strategyOf(this.tables.rules, job.agents[agent], job.kind !== "match");
      if (strategy) this.strategies.set(agent, strategy);
    }
    for (const [agent, flags] of memory.paramsRead ?? [])
      this.readParams.set(agent, new ReadParams(job.agents[agent].params, flags));
    this.dealer = new Dealer(job.seed);
    this.logs = job.agents.map(({ name }) => new BotLog(name, job.quiet));
  }

  /** Seconds, on a clock that stands still during loading and solving. */
  get now(): number {
    return (performance.now() - this.skipped) / 1000;
  }

  async begin(agents: readonly number[], heartbeat: SharedArrayBuffer, port?: MessagePort): Promise<void> {
    this.heartbeat = new Heartbeat(heartbeat);
    this.port = port;
    if (this.strays && this.factories.size === 0) await this.loadModules();
    for (const agent of agents) {
      this.heartbeat.agent = agent;
      if (this.logs[agent].tail) this.heartbeat.writeLog(agent, this.logs[agent].tail);
    }
    this.heartbeat.stage = "unwatched";
  }

  /** The agent's play as a table, if it decides from its card alone. */
  strategy(agent: number): Strategy | undefined {
    return this.strategies.get(agent);
  }

  /** What an agent that has a `strategy` makes of each card under other parameters. */
  valuesWith(agent: number, params: Params): ValueFunction {
    const value = this.valueBots.get(agent);
    if (value) return valuesAsked(this, agent, value, params);
    const strategy = strategyOf(this.tables.rules, { ...this.job.agents[agent], params }, true) as Strategy;
    return strategy.valueFunction(this.solver.states(), this.solver);
  }

  factory(agent: number): AgentFactory {
    return (
      this.factories.get(agent) ?? ((setup) => BUILT_IN[this.job.agents[agent].program].create(this.solver, setup))
    );
  }

  /** Uses the solver for a review, which is no agent's doing and on no agent's time. */
  reviewing<T>(work: (solver: Solver) => T): T {
    const users = [...this.solverUsers];
    this.heartbeat.stage = "solving";
    const result = work(this.solver);
    this.heartbeat.stage = "unwatched";
    this.solverUsers = users;
    return result;
  }

  /** A copy for the agent to keep. */
  paramsFor(agent: number, params: Params): Params {
    return this.readParams.get(agent)?.copyOf(params) ?? { ...params };
  }

  conduct(agent: number): Conduct {
    return {
      usedSolver: this.solverUsers[agent] ?? false,
      patchedGlobals: this.globals.patchers.get(agent),
      paramsRead: this.readParams.get(agent)?.read,
      coarse: this.coarse.has(agent) || undefined,
    };
  }

  print(text: string): void {
    const { agent } = this.heartbeat;
    this.logs[agent].write(text);
    this.heartbeat.writeLog(agent, this.logs[agent].tail);
  }

  fault(agent: number, fault: Fault, unsure = false): AgentFault {
    this.heartbeat.leave();
    return new AgentFault(agent, { log: this.logs[agent].tail, ...fault }, unsure);
  }

  async askProcess(
    agent: number,
    line: Uint8Array<ArrayBuffer>,
    views: number,
  ): Promise<Exclude<Reply, { error: string }>> {
    const port = this.port as MessagePort;
    const began = performance.now();
    port.postMessage({ agent, line, views, restart: this.stale.delete(agent) } satisfies ProcessRequest, [line.buffer]);
    const [reply] = (await once(port, "message")) as [Reply];
    this.heartbeat.stage = "unwatched";
    if ("error" in reply) throw new RunError(reply.error);
    if ("fault" in reply) return reply;
    this.logs[agent].tail = reply.log;
    if (reply.started) this.skipped += performance.now() - began;
    return reply;
  }

  private async loadModules(): Promise<void> {
    const loader = new ModuleLoader();
    const loaded = new Map<number, AgentFactory>();
    await this.globals.loadEach(
      modulesOf(this.job),
      async (agent) => void loaded.set(agent, await this.load(loader, agent)),
    );
    for (const [agent, factory] of loaded) this.factories.set(agent, factory);
  }

  private async load(loader: ModuleLoader, agent: number): Promise<AgentFactory> {
    this.heartbeat.agent = agent;
    this.heartbeat.stage = "loading";
    const loaded = await loader.load(this.job.agents[agent].program).catch((error) => {
      if (error instanceof RunError) throw error;
      throw this.fault(agent, { kind: "cannot-load", message: describeThrown(error, quote(error)), game: null });
    });
    if ("create" in loaded) return loaded.create;
    const table = this.memory.valueTables?.get(agent) as ValueTable;
    this.tableSeconds[agent] = this.untimed("untimed", () => fillTable(this, agent, loaded.value, table));
    if (isCoarse(this.solver.states(), table.values)) this.coarse.add(agent);
    const stray = await this.strays?.settle();
    if (stray) throw this.fault(agent, { kind: "throws", message: describeStray(stray.error), game: null });
    const strategy = tableStrategy(valueKey(agent), table.values);
    this.strategies.set(agent, strategy);
    this.valueBots.set(agent, loaded.value);
    return () => tabulatedAgent(this.solver, strategy);
  }

  private untimed<T>(doing: Stage, work: () => T): T {
    const { stage } = this.heartbeat;
    const { skipped } = this;
    const began = performance.now();
    this.heartbeat.stage = doing;
    try {
      return work();
    } finally {
      this.skipped = skipped + performance.now() - began;
      this.heartbeat.stage = stage;
    }
  }
}
