import { Piscina } from "piscina";
import type { Faulted } from "../../analysis/played.js";
import { blame, crashOf, HEAP_MB } from "../../bots/blame.js";
import { Heartbeat } from "../../bots/heartbeat.js";
import { ProcessBots } from "../../bots/process-bots.js";
import type { PoolSetup } from "../../bots/task.js";
import { modulesOf } from "../../bots/task.js";
import { fillWith, isFilled, tableProgress, type ValueTable } from "../../bots/value-table.js";
import { type Wait, Watchdog } from "../../bots/watchdog.js";
import { RunError } from "../../common/errors.js";
import { range } from "../../common/numbers.js";
import { isRecord } from "../../common/text.js";
import { tablesFor } from "../../engine/rule-tables.js";
import { hasBot, isProcess } from "../../job/job.js";
import { packaged } from "../../paths.js";
import type { SolverMemory } from "../../solver/solver.js";
import { Solver } from "../../solver/solver.js";
import { Semaphore } from "../semaphore.js";
import type {
  GivenTables,
  HandedOn,
  Pool,
  PoolSize,
  ResultOf,
  ThreadData,
  ThreadMessage,
  ThreadReply,
  Work,
} from "./messages.js";
import { declaredSolves, isLight, planningMemory, promptCollection } from "./pool-memory.js";
import { inSharedMemory } from "./shared-allocator.js";
import { SharedTables } from "./shared-tables.js";
import type { TableRequest } from "./table-requests.js";
import { serveTableRequest } from "./table-requests.js";
import { threadCount } from "./thread-count.js";

/** Built-in agents make little garbage. Left alone, the space for it would grow for the first minute of a run. */
const SMALL_YOUNG_HEAP = { maxYoungGenerationSizeMb: 6 };
/** Threads double in number this often while tasks are waiting, from the first result on, or after a longer wait for it. */
const GROWTH_MS = 100;
const FIRST_RESULT_MS = 1000;

/** Threads of this process, which share one solver's memory and are stopped if a bot oversteps a limit. */
export class ThreadPool implements Pool {
  private readonly data: ThreadData;
  private readonly threads: Piscina;
  /** One for each thread. Holding one is the right to run a task. */
  private readonly bots: ProcessBots[] = [];
  private readonly free = new Semaphore<ProcessBots>([]);
  private readonly growth = setInterval(() => this.growIfBusy(), GROWTH_MS).unref();
  private growsFrom = performance.now() + FIRST_RESULT_MS;
  private readonly running = new Set<AbortController>();
  /** A value bot's table was left unfinished, so no thread can go on. */
  private broken: Faulted | undefined;
  private closed = false;
  private readonly tables: SharedTables;
  private readonly toHandOn = new Map<number, ValueTable>();

  constructor(
    private readonly setup: PoolSetup,
    private readonly size: PoolSize,
    given?: GivenTables,
  ) {
    const solver = new Solver(tablesFor(setup.rules));
    // A long solve gets every core even where one thread plays, as for a single game.
    const spare = (): number => (setup.games === undefined ? threadCount() : size.most) - this.bots.length;
    const declared = declaredSolves(setup).filter(({ goal }) => !(goal && given?.targets));
    this.tables = new SharedTables(solver, spare, declared);
    if (given?.targets) this.tables.memories.byKey.set(given.targets[0], inSharedMemory(given.targets[1]));
    // A thread that is stopped mid-game never hands back its workspace, so there are spares.
    this.data = {
      setup,
      memory: { tables: this.tables.memories.byKey, ...planningMemory(solver, setup, 2 * size.most) },
    };
    for (const [agent, table] of (given && this.data.memory.valueTables) ?? []) {
      const values = given?.values.get(agent);
      if (values) fillWith(table, values);
      else this.toHandOn.set(agent, table);
    }
    this.threads = new Piscina({
      filename: packaged("runner/threads/worker.js"),
      minThreads: size.first,
      maxThreads: size.most,
      idleTimeout: Number.POSITIVE_INFINITY,
      workerData: this.data,
      // The flags of the program that uses us, such as --input-type, need not suit a thread.
      execArgv: [],
      resourceLimits: {
        maxOldGenerationSizeMb: HEAP_MB * Math.max(1, modulesOf(setup).length),
        ...(!hasBot(setup, setup.playing) && SMALL_YOUNG_HEAP),
      },
      recordTiming: false,
    });
    // A thread that dies between tasks is replaced, and has no work to lose.
    this.threads.on("error", () => {});
    this.threads.on(
      "message",
      (request) => isRecord(request) && serveTableRequest(this.tables, request as TableRequest),
    );
    this.grow(size.first);
    if (hasBot(setup, setup.playing)) process.on("exit", this.killProcesses);
  }

  get memory(): SolverMemory {
    return this.data.memory;
  }

  run(work: Work): Promise<ResultOf> {
    return this.free.with(async (bots) => {
      const reply = this.broken ?? (await this.attempt(work, bots));
      this.growsFrom = Math.min(this.growsFrom, performance.now() + GROWTH_MS);
      if ("error" in reply) throw new RunError(reply.error);
      if ("fault" in reply && reply.fault.valueCard && !("params" in work)) this.broken ??= reply;
      if (this.broken) for (const stop of this.running) stop.abort();
      return { ...reply, ...this.handedOn() };
    });
  }

  private handedOn(): HandedOn {
    const filled = [...this.toHandOn].filter(([, table]) => isFilled(table));
    for (const [agent] of filled) this.toHandOn.delete(agent);
    return filled.length > 0
      ? { valueTables: new Map(filled.map(([agent, { values }]) => [agent, values.slice()])) }
      : {};
  }

  solving(): number | undefined {
    const values = [...(this.data.memory.valueTables?.values() ?? [])].map(tableProgress);
    return this.tables.progress() ?? values.find((done) => done !== undefined);
  }

  async close(): Promise<void> {
    this.closed = true;

    this.data.memory = {};
    clearInterval(this.growth);
    await Promise.all([this.threads.destroy(), this.closeProcesses(), this.tables.close()]);
    process.off("exit", this.killProcesses);
    if (!isLight(this.setup)) promptCollection();
  }

  async closeProcesses(): Promise<void> {
    await Promise.all(this.bots.map((bots) => bots.close()));
  }

  private readonly killProcesses = (): void => {
    for (const bots of this.bots) bots.kill();
  };

  private growIfBusy(): void {
    if (this.free.waiting === 0 || this.tables.helped || performance.now() < this.growsFrom) return;
    this.grow(Math.min(this.free.waiting, this.bots.length));
    this.growsFrom = performance.now() + FIRST_RESULT_MS;
  }

  private grow(more: number): void {
    for (const _ of range(Math.min(more, this.size.most - this.bots.length))) {
      this.bots.push(new ProcessBots(this.setup));
      this.free.add(this.bots[this.bots.length - 1]);
    }
  }

  private async attempt(work: Work, bots: ProcessBots): Promise<ThreadReply> {
    this.checkOpen();
    const heartbeat = new Heartbeat();
    heartbeat.stage = "untimed";
    heartbeat.agent = work.agents[0];
    const stop = new AbortController();
    const waitingFor = (): Wait => bots.wait ?? (this.solving() === undefined ? undefined : "solve");
    const watchdog = new Watchdog(this.setup, work, heartbeat, waitingFor, (reason) => stop.abort(reason));
    const line = work.agents.some((agent) => isProcess(this.setup.agents[agent])) ? bots.connect() : undefined;
    const message: ThreadMessage = { work, heartbeat: heartbeat.buffer, port: line?.port };
    this.running.add(stop);
    try {
      return await this.threads.run(message, { signal: stop.signal, transferList: (line ? [line.port] : []) as never });
    } catch (error) {
      this.checkOpen();
      if (this.broken) return this.broken;
      return blame(this.setup, stop.signal.aborted ? stop.signal.reason : crashOf(error, heartbeat), heartbeat);
    } finally {
      this.running.delete(stop);
      watchdog.stop();
      line?.hangUp();
    }
  }

  private checkOpen(): void {
    if (this.closed) throw new RunError("The run was stopped.");
  }
}
