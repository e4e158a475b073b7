/** All that one thread offers its agents: the solver, a log, a way to other processes, and a clock that skips one-off work. */

import { once } from "node:events";
import type { MessagePort } from "node:worker_threads";
import type { Params } from "../agents/declaration.js";
import type { SeatAnswers } from "../analysis/answers.js";
import type { Conduct } from "../analysis/played.js";
import { lendSolver } from "../api/solvers.js";
import { RunError } from "../common/errors.js";
import { Dealer } from "../engine/deal.js";
import type { DealtGame } from "../engine/game.js";
import { getRules } from "../engine/get-rules.js";
import { type RuleTables, tablesFor } from "../engine/rule-tables.js";
import { AgentFault, type Fault, placeOf } from "../job/fault.js";
import type { Decision } from "../solver/judge.js";
import { Solver, type SolverMemory } from "../solver/solver.js";
import type { TableSource } from "../solver/table-source.js";
import { GlobalsWatch } from "./globals.js";
import { type Activity, Heartbeat } from "./heartbeat.js";
import { BotLog } from "./log.js";
import type { Answer, Question, Refusal } from "./process.js";
import { ReadParams } from "./read-params.js";
import { StrayErrors } from "./stray-errors.js";
import { type MoveRequest, type MoveResult, modulesOf, type PoolSetup } from "./task.js";
import type { ValueTable } from "./value-table.js";

/** All that the threads of a pool share. Each bot has a table, in case it is a value bot. */
export interface PoolMemory extends SolverMemory {
  valueTables?: Map<number, ValueTable>;
  paramsRead?: Map<number, Int32Array>;
}

/** What a thread asks its main thread to pass on. `restart` first ends the copy of the agent that is running. */
export interface OutsideRequest {
  agent: number;
  restart: boolean;
  question: Question | MoveRequest;
}

export class AgentHost {
  readonly tables: RuleTables;
  readonly solver: Solver;
  readonly dealer: Dealer;
  heartbeat = new Heartbeat();
  /** The agents in other processes that must start anew before their next question. */
  readonly stale = new Set<number>();
  /** By game, at the places of their moves: the decisions that were judged for a review as they were made. */
  readonly judged = new WeakMap<DealtGame, Decision[]>();
  /** Only a thread with modules has these. */
  readonly strays: StrayErrors | undefined;
  /** Takes a costly agent's answer to the run's log. */
  onAnswers: (line: SeatAnswers) => void = () => {};
  private globals: GlobalsWatch | undefined;
  private port: MessagePort | undefined;
  private readonly logs: BotLog[];
  private readonly readParams = new Map<number, ReadParams>();
  /** What each value bot's table took on this thread, until a task reports it. */
  private readonly tableSeconds = new Map<number, number>();
  private solverUsers: boolean[] = [];
  private skippedMs = 0;

  constructor(
    readonly setup: PoolSetup,
    private readonly memory: PoolMemory,
    source: TableSource,
  ) {
    if (modulesOf(setup).length > 0) this.strays = new StrayErrors();
    this.tables = tablesFor(getRules(setup.rules));
    this.solver = new Solver(this.tables, memory, {
      source,
      untimed: (work) => this.solving(work),
      onUse: () => {
        this.solverUsers[this.heartbeat.agent] = true;
      },
    });
    lendSolver(this.solver);
    for (const [agent, flags] of memory.paramsRead ?? []) {
      this.readParams.set(agent, new ReadParams(setup.agents[agent].params, flags));
    }
    this.dealer = new Dealer(setup.seed, this.tables.rules);
    this.logs = setup.agents.map(({ name }) => new BotLog(name, setup.quiet));
  }

  /** Seconds, on a clock that stands still during loading and solving. */
  get now(): number {
    return (performance.now() - this.skippedMs) / 1000;
  }

  /** Takes the heartbeat and the port of a new request, in which these agents play. */
  begin(agents: readonly number[], heartbeat: SharedArrayBuffer, port?: MessagePort): void {
    this.heartbeat = new Heartbeat(heartbeat);
    this.port = port;
    for (const agent of agents) if (this.logs[agent].tail) this.heartbeat.writeLog(agent, this.logs[agent].tail);
    this.heartbeat.activity = "unwatched";
    if (modulesOf(this.setup).length > 1) this.globals ??= new GlobalsWatch();
  }

  /** Throws `MustPlayApart` if one of several modules has changed what they share. */
  checkGlobals(): void {
    this.globals?.check();
  }

  /** Logs answers, on no agent's time. They would not stand if modules had affected each other. */
  keep(line: SeatAnswers): void {
    this.checkGlobals();
    this.solving(() => this.onAnswers(line));
  }

  valueTableOf(agent: number): ValueTable {
    return this.memory.valueTables?.get(agent) as ValueTable;
  }

  loading<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.offTheClock("loading", work);
  }

  /** Has a value bot's table filled. If `work` says that this thread did that, it counts against the bot's time limit. */
  async tabulating(agent: number, work: () => Promise<boolean>): Promise<void> {
    await this.offTheClock("untimed", async () => {
      const began = this.now;
      if (await work()) this.tableSeconds.set(agent, this.now - began);
    });
  }

  /** Returns the time that this thread spent on the bot's value table, and clears it. */
  takeTableSeconds(agent: number): number | undefined {
    const seconds = this.tableSeconds.get(agent);
    this.tableSeconds.delete(agent);
    return seconds;
  }

  /** Uses the solver for a review, which is no agent's doing and on no agent's time. */
  reviewing<Result>(work: (solver: Solver) => Result): Result {
    const users = [...this.solverUsers];
    this.heartbeat.activity = "solving";
    const result = work(this.solver);
    this.heartbeat.activity = "unwatched";
    this.solverUsers = users;
    return result;
  }

  /** A copy for the agent to keep. */
  paramsFor(agent: number, params: Params): Params {
    return this.readParams.get(agent)?.copyOf(params) ?? { ...params };
  }

  conduct(agent: number): Conduct {
    return { usedSolver: this.solverUsers[agent] ?? false, paramsRead: this.readParams.get(agent)?.read };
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

  /** A fault in answering a batch has a position only if the batch had just one. */
  batchFault(agent: number, games: readonly DealtGame[], fault: Omit<Fault, "game">): AgentFault {
    const located = games.length === 1 && fault.kind !== "cannot-load";
    return this.fault(agent, { ...fault, ...placeOf(located ? games[0].view() : undefined) });
  }

  async askOutside(agent: number, question: Question): Promise<Answer | Refusal> {
    const began = performance.now();
    const reply = await this.exchange<Answer | Refusal>(agent, question, [question.bytes.buffer]);
    if ("fault" in reply) return reply;
    this.logs[agent].tail = reply.log;
    if (reply.started) this.skippedMs += performance.now() - began;
    return reply;
  }

  askApart(request: MoveRequest): Promise<MoveResult> {
    return this.exchange(request.seats[0].agent, request);
  }

  private async exchange<Reply extends object>(
    agent: number,
    question: OutsideRequest["question"],
    transfer: ArrayBuffer[] = [],
  ): Promise<Reply> {
    const port = this.port as MessagePort;
    port.postMessage({ agent, restart: this.stale.delete(agent), question } satisfies OutsideRequest, transfer);
    const [reply] = await once(port, "message");
    this.heartbeat.activity = "unwatched";
    if ("error" in reply) throw new RunError(reply.error);
    return reply;
  }

  private solving<Result>(work: () => Result): Result {
    const restartClock = this.stopClock("solving");
    try {
      return work();
    } finally {
      restartClock();
    }
  }

  private offTheClock<Result>(activity: Activity, work: () => Promise<Result>): Promise<Result> {
    const restartClock = this.stopClock(activity);
    return work().finally(restartClock);
  }

  /** Returns what starts it again. Stops may be nested. */
  private stopClock(activity: Activity): () => void {
    const { heartbeat, skippedMs } = this;
    const before = heartbeat.activity;
    const began = performance.now();
    heartbeat.activity = activity;
    return () => {
      this.skippedMs = skippedMs + performance.now() - began;
      heartbeat.activity = before;
    };
  }
}
