import { once } from "node:events";
import type { MessagePort } from "node:worker_threads";
import { BUILT_IN } from "../agents/built-in.js";
import type { Params } from "../agents/declaration.js";
import type { AgentFactory } from "../agents/setup.js";
import { tabulatedAgent } from "../agents/tabulated.js";
import type { ValueBot } from "../agents/value.js";
import { tableStrategy, whyUnplayable } from "../agents/value.js";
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
import { checkUnedited } from "./dependencies.js";
import type { Stage } from "./heartbeat.js";
import { Heartbeat } from "./heartbeat.js";
import { BotLog } from "./log.js";
import { describeThrown, ModuleLoader } from "./module.js";
import { PatchedGlobals } from "./patched-globals.js";
import type { ProcessRequest, Question, Reply } from "./process.js";
import { ReadParams } from "./read-params.js";
import { type IsServed, ServedBot } from "./served.js";
import { describeStray, StrayErrors } from "./stray-errors.js";
import type { PoolSetup } from "./task.js";
import { modulesOf } from "./task.js";
import type { Filler } from "./value-table.js";
import { fillByAsking, fillOnce, type ValueTable, valueKey, valuesAsked } from "./value-table.js";

/** All that the threads of a pool share. Each bot has a table, in case it is a value bot. */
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
  private readonly served = new Map<number, ServedBot>();
  private readonly logs: BotLog[];
  private readonly readParams = new Map<number, ReadParams>();
  /** What each value bot's table took on this thread, until a task reports it. */
  readonly tableSeconds: number[] = [];
  private solverUsers: boolean[] = [];
  private skipped = 0;
  private loaded = false;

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
    if (this.strays && !this.loaded) await this.loadModules();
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
  async valuesWith(agent: number, params: Params): Promise<ValueFunction> {
    const [value, served] = [this.valueBots.get(agent), this.served.get(agent)];
    if (served) {
      const states = this.solver.states();
      const values = new Float32Array(states.count);
      await served.fill(values, params);
      return { states, values, countsBonuses: true };
    }
    if (value) return valuesAsked(this, agent, value, params);
    const strategy = strategyOf(this.tables.rules, { ...this.job.agents[agent], params }, true) as Strategy;
    return strategy.valueFunction(this.solver.states(), this.solver);
  }

  /** The agent, if it is known to be a served policy. */
  servedPolicy(agent: number): ServedBot | undefined {
    return this.strategies.has(agent) ? undefined : this.served.get(agent);
  }

  async adopt({ agent, serving }: IsServed): Promise<void> {
    const bot = new ServedBot(this, agent, serving);
    const { params } = this.job.agents[agent];
    if (serving.serve === "value")
      await this.tabulate(agent, (values, onProgress) => bot.fill(values, params, onProgress));
    this.served.set(agent, bot);
  }

  factory(agent: number): AgentFactory {
    const strategy = this.job.agents[agent].kind !== "built-in" && this.strategies.get(agent);
    if (strategy) return () => tabulatedAgent(this.solver, strategy);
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
      paramsRead: this.readParams.get(agent)?.read ?? this.served.get(agent)?.serving.params,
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

  async askProcess(agent: number, question: Question): Promise<Exclude<Reply, { error: string }>> {
    const port = this.port as MessagePort;
    const began = performance.now();
    const request: ProcessRequest = { agent, restart: this.stale.delete(agent), ...question };
    port.postMessage(request, [question.bytes.buffer]);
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
    await this.globals.loadEach(modulesOf(this.job), (agent) => this.load(loader, agent));
    this.loaded = true;
  }

  private async load(loader: ModuleLoader, agent: number): Promise<void> {
    this.heartbeat.agent = agent;
    this.heartbeat.stage = "loading";
    checkUnedited(this.job.agents[agent]);
    const loaded = await loader.load(this.job.agents[agent].program).catch((error) => {
      if (error instanceof RunError) throw error;
      throw this.fault(agent, { kind: "cannot-load", message: describeThrown(error, quote(error)), game: null });
    });
    if ("create" in loaded) return void this.factories.set(agent, loaded.create);
    this.heartbeat.stage = "untimed";
    await this.tabulate(agent, fillByAsking(this, agent, loaded.value));
    this.heartbeat.stage = "loading";
    const stray = await this.strays?.settle();
    if (stray) throw this.fault(agent, { kind: "throws", message: describeStray(stray.error), game: null });
    this.valueBots.set(agent, loaded.value);
  }

  /** From here on, a value bot plays from its table. */
  private async tabulate(agent: number, fill: Filler): Promise<void> {
    const table = this.memory.valueTables?.get(agent) as ValueTable;
    const { skipped } = this;
    const seconds = await fillOnce(table, fill);
    this.tableSeconds[agent] = Math.max(0, seconds - (this.skipped - skipped) / 1000);
    const message = whyUnplayable(this.solver.states(), table.values);
    if (message) throw this.fault(agent, { kind: "malformed-reply", message, game: null });
    this.strategies.set(agent, tableStrategy(valueKey(agent), table.values));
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
