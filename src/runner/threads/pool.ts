import { Piscina } from "piscina";
import { AgentFault } from "../../analysis/fault.js";
import { isProcess, type PoolSetup, type Task, type TaskResult } from "../../analysis/job.js";
import { blame, crashOf, HEAP_MB, hasOtherSuspects, type ThreadStop } from "../../bots/blame.js";
import { botEnvironment } from "../../bots/environment.js";
import { Heartbeat } from "../../bots/heartbeat.js";
import { ProcessBots } from "../../bots/process-bots.js";
import { type Alarm, type Wait, Watchdog } from "../../bots/watchdog.js";
import { RunError } from "../../common/errors.js";
import type { Mover } from "../../engine/driver.js";
import { tablesFor } from "../../engine/rule-tables.js";
import { Solver } from "../../solver/solver.js";
import type { Executor } from "../executor.js";
import { Semaphore } from "../semaphore.js";
import type { MoveRequest, MoveResult, ThreadData, ThreadMessage } from "./messages.js";
import { shareMemory, solveProgress } from "./shared-memory.js";

/** Built-in agents make little garbage. Left alone, the space for it would grow for the first minute of a run. */
const SMALL_YOUNG_HEAP = { maxYoungGenerationSizeMb: 6 };

type Attempt = TaskResult | MoveResult | ThreadStop;

/** This machine's threads. Whatever a bot does to one, the pool goes on. */
export class ThreadPool implements Executor {
  readonly taskSeconds = 0.1;
  private readonly data: ThreadData;
  private readonly piscinas = new Set<Piscina>();
  private readonly threads: Piscina;
  private readonly bots: ProcessBots[];
  private readonly permits: Semaphore<ProcessBots>;
  private readonly retries = new Semaphore([true]);
  private closed = false;

  constructor(
    private readonly job: PoolSetup,
    readonly capacity: number,
  ) {
    // A thread that is stopped mid-game never hands back its workspace, so there are spares.
    this.data = { setup: job, memory: shareMemory(job, 2 * capacity) };
    this.threads = this.startThreads(capacity);
    this.bots = Array.from({ length: capacity }, () => new ProcessBots(job));
    this.permits = new Semaphore(this.bots);
    process.on("exit", this.killProcesses);
  }

  run(task: Task): Promise<TaskResult> {
    return this.send(task) as Promise<TaskResult>;
  }

  /** Gives an agent's moves in one game that the main thread runs. The pool must have one thread, which remembers it. */
  mover(agent: number): Mover {
    let asked = 0;
    return async (game) => {
      const request = { agents: [agent], secondsLeft: null, game: game.snapshot(), fresh: asked++ === 0 };
      const result = (await this.send(request)) as MoveResult;
      if ("fault" in result) throw new AgentFault(agent, result.fault);
      return result.move;
    };
  }

  solving(): number | undefined {
    return solveProgress(this.data.memory);
  }

  optimalMean(): number {
    return new Solver(tablesFor(this.job.rules), this.data.memory).solution().optimalMean;
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...[...this.piscinas].map((each) => each.destroy()), ...this.bots.map((bots) => bots.close())]);
    process.off("exit", this.killProcesses);
  }

  private readonly killProcesses = (): void => {
    for (const bots of this.bots) bots.kill();
  };

  private startThreads(count: number): Piscina {
    const piscina = new Piscina({
      filename: new URL("worker.js", import.meta.url).href,
      minThreads: count,
      maxThreads: count,
      workerData: this.data,
      // The flags of the program that uses us, such as --input-type, need not suit a thread.
      execArgv: [],
      env: botEnvironment(),
      resourceLimits: {
        maxOldGenerationSizeMb: HEAP_MB,
        ...(this.job.agents.every(({ kind }) => kind === "built-in") && SMALL_YOUNG_HEAP),
      },
      recordTiming: false,
    });
    // A thread that dies between tasks is replaced, and has no work to lose.
    piscina.on("error", () => {});
    this.piscinas.add(piscina);
    return piscina;
  }

  private send(work: Task | MoveRequest): Promise<TaskResult | MoveResult> {
    return this.permits.with(async (bots) => {
      let outcome = await this.attempt(work, bots, this.threads);
      if ("heartbeat" in outcome && hasOtherSuspects(this.job, work.agents, outcome))
        outcome = await this.retryAlone(work, bots);
      return "heartbeat" in outcome ? blame(this.job, work.agents, outcome) : outcome;
    });
  }

  /** Plays a task again on a thread of its own. Retries take turns, since memory is judged for the whole process. */
  private retryAlone(work: Task | MoveRequest, bots: ProcessBots): Promise<Attempt> {
    return this.retries.with(async () => {
      this.checkOpen();
      const alone = this.startThreads(1);
      return this.attempt(work, bots, alone).finally(() => this.piscinas.delete(alone) && alone.destroy());
    });
  }

  private async attempt(work: Task | MoveRequest, bots: ProcessBots, threads: Piscina): Promise<Attempt> {
    this.checkOpen();
    const heartbeat = new Heartbeat();
    heartbeat.stage = "untimed";
    const stop = new AbortController();
    const waitingFor = (): Wait => bots.wait ?? (this.solving() === undefined ? undefined : "solve");
    const watchdog = new Watchdog(this.job, work, heartbeat, waitingFor, (alarm) => stop.abort(alarm));
    const line = work.agents.some((agent) => isProcess(this.job.agents[agent])) ? bots.connect() : undefined;
    const message: ThreadMessage = { work, heartbeat: heartbeat.buffer, port: line?.port };
    try {
      return await threads.run(message, { signal: stop.signal, transferList: (line ? [line.port] : []) as never });
    } catch (error) {
      this.checkOpen();
      return { ...(stop.signal.aborted ? (stop.signal.reason as Alarm) : crashOf(error)), heartbeat };
    } finally {
      watchdog.stop();
      line?.hangUp();
    }
  }

  private checkOpen(): void {
    if (this.closed) throw new RunError("The run was stopped.");
  }
}
