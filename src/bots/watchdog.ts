import type { Fault } from "../job/fault.js";
import { hasBot, moveTimeoutOf } from "../job/job.js";
import { startAllowance, startTicker, timeoutMessage } from "./clock.js";
import type { Heartbeat } from "./heartbeat.js";
import type { PoolSetup, ThreadRequest } from "./task.js";
import { agentsIn, modulesOf } from "./task.js";

/** Typed arrays lie outside a thread's heap limit, so the process's growth within one move is capped too. */
const MOST_GROWTH_MB = 2048;

export type StopReason = Pick<Fault, "kind" | "message">;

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
    private readonly setup: PoolSetup,
    private readonly request: ThreadRequest,
    private readonly heartbeat: Heartbeat,
    waitingFor: () => Wait,
    stopThread: (reason: StopReason) => void,
  ) {
    const modules = modulesOf(setup).length > 0;
    this.stop = startTicker((seconds) => {
      const wait = waitingFor();
      const reason = (modules ? this.checkThread(seconds, wait) : undefined) ?? this.checkTimeLimit(seconds, wait);
      if (reason) stopThread(reason);
    });
  }

  /** A timer that a module left behind can hang the thread between moves too. That gets as long as starting up. */
  private checkThread(seconds: number, wait: Wait): StopReason | undefined {
    const { beat, activity } = this.heartbeat;
    const inMove = activity === "moving" || activity === "awaited";
    // A language model keeps its own time.
    const isExcused = activity === "solving" || (!inMove && this.setup.agents[this.heartbeat.agent].kind === "llm");
    const stuck = beat === this.beat && !isExcused && (inMove || activity === "loading" || !wait);
    const memory = process.memoryUsage.rss() / 2 ** 20;
    if (!stuck) this.memoryBefore = memory;
    this.stuckFor = stuck ? this.stuckFor + seconds : 0;
    this.beat = beat;
    const allowed = inMove ? moveTimeoutOf(this.setup) : startAllowance(moveTimeoutOf(this.setup));
    if (this.stuckFor > allowed) {
      return { kind: "timeout", message: timeoutMessage(this.setup, allowed, activity === "loading") };
    }
    if (inMove && memory - this.memoryBefore > MOST_GROWTH_MB) {
      return { kind: "out-of-memory", message: `It took more than ${MOST_GROWTH_MB} MB in one move.` };
    }
  }

  /** Built-in agents and modules that play apart are judged when the task ends, by the time that they report. */
  private checkTimeLimit(seconds: number, wait: Wait): StopReason | undefined {
    const { secondsLeft } = this.request;
    const { agent, activity } = this.heartbeat;
    if (!secondsLeft || ["loading", "untimed", "solving"].includes(activity) || wait === "process-start") return;
    const spent = (this.spent.get(agent) ?? 0) + seconds;
    this.spent.set(agent, spent);
    const isJudgedHere = hasBot(this.setup, [agent]) && !this.setup.apart?.includes(agent);
    const over = isJudgedHere && spent > secondsLeft[agentsIn(this.request).indexOf(agent)];
    if (over) return { kind: "time-limit", message: "It used up its time." };
  }
}
