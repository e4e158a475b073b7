import type { Fault } from "../job/fault.js";
import { startAllowance, startTicker, timeoutMessage } from "./clock.js";
import type { Heartbeat } from "./heartbeat.js";
import type { PoolSetup, Task } from "./task.js";
import { modulesOf } from "./task.js";

/** Typed arrays lie outside a thread's heap limit, so the process's growth within one move is capped too. */
const MOST_GROWTH_MB = 2048;

/** Why a thread stopped. It is `sure` if no other bot can have caused it. */
export type StopReason = Pick<Fault, "kind" | "message"> & { sure: boolean };

/** What a thread may be waiting for through no fault of a module's. */
export type Wait = "solve" | "process-start" | "process" | undefined;

/** Watches one task's heartbeat from the main thread, and stops the thread if a bot oversteps a limit. */
export class Watchdog {
  readonly stop: () => void;
  private readonly spent = new Map<number, number>();
  private beat = -1;
  private stuckFor = 0;
  private memoryBefore = 0;

  constructor(
    private readonly job: PoolSetup,
    private readonly task: Pick<Task, "agents" | "secondsLeft">,
    private readonly heartbeat: Heartbeat,
    waitingFor: () => Wait,
    stopThread: (reason: StopReason) => void,
  ) {
    const modules = modulesOf(job).length > 0;
    this.stop = startTicker((seconds) => {
      const wait = waitingFor();
      const reason = (modules ? this.checkThread(seconds, wait) : undefined) ?? this.checkTimeLimit(seconds, wait);
      if (reason) stopThread(reason);
    });
  }

  /** Outside a move, a module's stray callback can still seize the thread. That gets the start-up allowance. */
  private checkThread(seconds: number, wait: Wait): StopReason | undefined {
    const { beat, stage } = this.heartbeat;
    const inMove = stage === "moving" || stage === "awaited";
    const stuck = beat === this.beat && stage !== "solving" && (inMove || stage === "loading" || !wait);
    const memory = process.memoryUsage.rss() / 2 ** 20;
    if (!stuck) this.memoryBefore = memory;
    this.stuckFor = stuck ? this.stuckFor + seconds : 0;
    this.beat = beat;
    const allowed = inMove ? this.job.moveTimeout : startAllowance(this.job.moveTimeout);
    if (this.stuckFor > allowed) {
      return { kind: "timeout", message: timeoutMessage(allowed, stage === "loading"), sure: stage === "moving" };
    }
    if (inMove && memory - this.memoryBefore > MOST_GROWTH_MB) {
      return { kind: "out-of-memory", message: `It took more than ${MOST_GROWTH_MB} MB in one move.`, sure: false };
    }
  }

  /** A built-in agent's tasks are short, so it is judged when they end. */
  private checkTimeLimit(seconds: number, wait: Wait): StopReason | undefined {
    const { agents, secondsLeft } = this.task;
    const { agent, stage } = this.heartbeat;
    if (!secondsLeft || ["loading", "untimed", "solving"].includes(stage) || wait === "process-start") return;
    const spent = (this.spent.get(agent) ?? 0) + seconds;
    this.spent.set(agent, spent);
    const over = spent > secondsLeft[agents.indexOf(agent)] && this.job.agents[agent].kind !== "built-in";
    if (over) return { kind: "time-limit", message: "It used up its time.", sure: true };
  }
}
