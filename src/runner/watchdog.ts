import { type Fault, startAllowance, timeoutMessage } from "../agents/fault.js";
import { type Job, type Task, timeLimitFault } from "./job.js";
import type { Pulse } from "./pulse.js";

const TICK_MS = 25;
/** A longer gap between ticks means that this whole process was suspended, which is no bot's fault. */
const LONGEST_TICK = 0.25;
/** Typed arrays lie outside a thread's heap limit, so the process's growth within one move is capped too. */
const MOST_GROWTH_MB = 2048;

type Alarm = Pick<Fault, "kind" | "message">;

/** Watches one task's pulse from the main thread, and raises the alarm if a bot oversteps a limit. */
export class Watchdog {
  private readonly timer: NodeJS.Timeout;
  private readonly spent = new Map<number, number>();
  private lastTick = performance.now();
  private beat = -1;
  private stuckFor = 0;
  private memoryBefore = 0;

  constructor(
    private readonly job: Job,
    private readonly task: Pick<Task, "agents" | "secondsLeft">,
    private readonly pulse: Pulse,
    raise: (alarm: Alarm) => void,
  ) {
    this.timer = setInterval(() => {
      const now = performance.now();
      const seconds = Math.min((now - this.lastTick) / 1000, LONGEST_TICK);
      this.lastTick = now;
      const alarm = this.checkMove(seconds) ?? this.checkTimeLimit(seconds);
      if (alarm) raise(alarm);
    }, TICK_MS);
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private checkMove(seconds: number): Alarm | undefined {
    const { beat, stage } = this.pulse;
    if (stage !== "moving" && stage !== "loading") return;
    const memory = process.memoryUsage.rss() / 2 ** 20;
    if (beat !== this.beat) this.memoryBefore = memory;
    this.stuckFor = beat === this.beat ? this.stuckFor + seconds : 0;
    this.beat = beat;
    const allowed = stage === "loading" ? startAllowance(this.job.moveTimeout) : this.job.moveTimeout;
    if (this.stuckFor > allowed) return { kind: "timeout", message: timeoutMessage(allowed, stage === "loading") };
    if (stage === "moving" && memory - this.memoryBefore > MOST_GROWTH_MB) {
      return { kind: "out-of-memory", message: `It took more than ${MOST_GROWTH_MB} MB in one move.` };
    }
  }

  private checkTimeLimit(seconds: number): Alarm | undefined {
    const { agents, secondsLeft } = this.task;
    const { agent, stage } = this.pulse;
    if (!secondsLeft || stage === "loading" || stage === "off-the-clock") return;
    const spent = (this.spent.get(agent) ?? 0) + seconds;
    this.spent.set(agent, spent);
    if (spent > secondsLeft[agents.indexOf(agent)]) return timeLimitFault(this.job);
  }
}
