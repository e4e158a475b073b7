/** Threads of this process. They share a store of tables, and one is stopped if its bot oversteps a limit. */

import { createRequire } from "node:module";
import type * as piscina from "piscina";
import type { Keep } from "../../analysis/answers.js";
import { blame, crashOf, HEAP_MB } from "../../bots/blame.js";
import { Heartbeat } from "../../bots/heartbeat.js";
import { isOutside, modulesOf, type PoolSetup } from "../../bots/task.js";
import { isFilled, tableProgress, type ValueTable } from "../../bots/value-table.js";
import { type Wait, Watchdog } from "../../bots/watchdog.js";
import { RunError } from "../../common/errors.js";
import { sum } from "../../common/numbers.js";
import { isRecord } from "../../common/text.js";
import { tablesFor } from "../../engine/rule-tables.js";
import { hasBot } from "../../job/job.js";
import { packaged } from "../../paths.js";
import { Kernels } from "../../solver/kernels.js";
import { TableStore } from "../../tables/store.js";
import { threadCount } from "../../tables/thread-count.js";
import { Semaphore } from "../semaphore.js";
import type { Pool, PoolReply, PoolSize, ThreadData, ThreadMessage, ThreadReply, Work } from "./messages.js";
import { Outsiders } from "./outsiders.js";
import { isLight, poolMemory } from "./pool-memory.js";
import { type PoolRequest, serveRequest } from "./pool-requests.js";

/** Built-in agents make little garbage. Left alone, the space for it would grow for the first minute of a run. */
const SMALL_YOUNG_HEAP = { maxYoungGenerationSizeMb: 6 };
/** While tasks are waiting, the threads double in number this soon after a result, or else after the longer time. */
const GROWTH_MS = 100;
const FIRST_RESULT_MS = 1000;

export class ThreadPool implements Pool {
  readonly store: TableStore;
  private readonly data: ThreadData;
  private readonly threads: piscina.Piscina;
  /** One for each thread. A task must hold one of them to run, which is what limits the number of threads. */
  private readonly outsiders: Outsiders[] = [];
  private readonly free = new Semaphore<Outsiders>([]);
  private readonly growth = setInterval(() => this.growIfBusy(), GROWTH_MS).unref();
  private growsFrom = performance.now() + FIRST_RESULT_MS;
  private readonly running = new Map<AbortController, Heartbeat>();
  /** By task that is running: where its answers go. */
  private readonly keeps = new Map<number, Keep>();
  private tasks = 0;
  /** The reply to every task, once a value bot has failed to fill the table that the other threads are waiting for. */
  private broken: PoolReply | undefined;
  private closed = false;
  /** The value bots' tables that the run's other pools do not have yet. */
  private readonly unshared: Map<number, ValueTable>;

  constructor(
    private readonly setup: PoolSetup,
    private readonly size: PoolSize,
  ) {
    const kernels = new Kernels(tablesFor(setup.rules));
    // A long solve gets every core even where one thread plays, as for a single game.
    const spareThreads = (): number => (setup.games === undefined ? threadCount() : size.most) - this.outsiders.length;
    this.store = new TableStore(setup.rules, { spareThreads, runFolder: setup.runFolder });
    // A thread that is stopped mid-game never hands back its workspace, so there are twice as many as threads.
    this.data = { setup, memory: poolMemory(kernels, this.store, setup, 2 * size.most) };
    this.unshared = new Map([...(this.data.memory.valueTables ?? [])].filter(([, table]) => !isFilled(table)));
    // A run of modules has its pool in another process, and so need not load this.
    const { Piscina }: typeof piscina = createRequire(import.meta.url)("piscina");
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
    this.threads.on("message", (request) => {
      if (isRecord(request)) serveRequest(this.store, kernels.states(), this.keeps, request as PoolRequest);
    });
    this.grow(size.first);
    if (hasBot(setup, setup.playing)) process.on("exit", this.killProcesses);
  }

  run(work: Work, keep?: Keep): Promise<PoolReply> {
    return this.free.with(async (outsiders) => {
      const reply = this.broken ?? (await this.attempt(work, outsiders, keep));
      this.growsFrom = Math.min(this.growsFrom, performance.now() + GROWTH_MS);
      if ("error" in reply) throw new RunError(reply.error);
      const isOwnTable = work.seats.every(({ params }) => params === undefined);
      if ("fault" in reply && reply.fault.valueCard && isOwnTable) this.broken ??= reply;
      if (this.broken) for (const stop of this.running.keys()) stop.abort();
      this.shareValues();
      return reply;
    });
  }

  solving(): number | undefined {
    const values = [...(this.data.memory.valueTables?.values() ?? [])].map(tableProgress);
    return this.store.progress() ?? values.find((done) => done !== undefined);
  }

  moves(): number {
    return sum([...this.running.values()].map(({ moves }) => moves));
  }

  async close(): Promise<void> {
    this.closed = true;
    this.data.memory = {};
    clearInterval(this.growth);
    await Promise.all([this.threads.destroy(), this.closeProcesses(), this.store.close()]);
    process.off("exit", this.killProcesses);
    if (!isLight(this.setup)) this.promptCollection();
  }

  /**
   * Shared memory goes back to the system only when the main thread collects garbage, and V8 does not count it towards
   * the next collection. A buffer that is never written costs nothing, and does count.
   */
  private promptCollection(): void {
    void new ArrayBuffer(2 ** 27);
  }

  async closeProcesses(): Promise<void> {
    await Promise.all(this.outsiders.map((each) => each.close()));
  }

  private readonly killProcesses = (): void => {
    for (const each of this.outsiders) each.kill();
  };

  private shareValues(): void {
    for (const [agent, table] of this.unshared) {
      if (!isFilled(table)) continue;
      this.store.writeValues(agent, table.values);
      this.unshared.delete(agent);
    }
  }

  private growIfBusy(): void {
    if (this.free.waiting === 0 || this.store.helped || performance.now() < this.growsFrom) return;
    this.grow(Math.min(this.free.waiting, this.outsiders.length));
    this.growsFrom = performance.now() + FIRST_RESULT_MS;
  }

  private grow(more: number): void {
    const count = Math.min(this.outsiders.length + more, this.size.most);
    while (this.outsiders.length < count) {
      const outsiders = new Outsiders(this.setup);
      this.outsiders.push(outsiders);
      this.free.add(outsiders);
    }
  }

  /** Runs the work on a thread, under a watchdog. If the thread is stopped or dies, the reply says whose fault that is. */
  private async attempt(work: Work, outsiders: Outsiders, keep?: Keep): Promise<ThreadReply> {
    this.checkOpen();
    const heartbeat = new Heartbeat();
    heartbeat.activity = "untimed";
    heartbeat.agent = work.seats[0].agent;
    const stop = new AbortController();
    const waitingFor = (): Wait => outsiders.wait ?? (this.solving() === undefined ? undefined : "solve");
    const watchdog = new Watchdog(this.setup, work, heartbeat, waitingFor, (reason) => stop.abort(reason));
    const line = work.seats.some(({ agent }) => isOutside(this.setup, agent)) ? outsiders.connect() : undefined;
    const message: ThreadMessage = { id: this.tasks++, work, heartbeat: heartbeat.buffer, port: line?.port };
    if (keep) this.keeps.set(message.id, keep);
    this.running.set(stop, heartbeat);
    try {
      return await this.threads.run(message, { signal: stop.signal, transferList: (line ? [line.port] : []) as never });
    } catch (error) {
      this.checkOpen();
      return this.broken ?? blame(this.setup, stop.signal.aborted ? stop.signal.reason : crashOf(error), heartbeat);
    } finally {
      this.running.delete(stop);
      this.keeps.delete(message.id);
      watchdog.stop();
      line?.hangUp();
    }
  }

  private checkOpen(): void {
    if (this.closed) throw new RunError("The run was stopped.");
  }
}
