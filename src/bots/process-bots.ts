import { MessageChannel, type MessagePort } from "node:worker_threads";
import { BotProcess, type ProcessRequest } from "./process.js";
import type { PoolSetup } from "./task.js";
import type { Wait } from "./watchdog.js";

/** One thread's copies of the process agents. They start on first use and last for the run. */
export class ProcessBots {
  private readonly running = new Map<number, BotProcess>();
  private asked: BotProcess | undefined;
  private closed = false;

  constructor(private readonly job: PoolSetup) {}

  get wait(): Wait {
    return this.asked && (this.asked.answered ? "process" : "process-start");
  }

  /** A port through which a thread reaches the processes, until either end closes. */
  connect(): { port: MessagePort; hangUp(): void } {
    const { port1: ours, port2: port } = new MessageChannel();
    ours.on("message", async ({ agent, restart, ...question }: ProcessRequest) => {
      if (this.closed) return;
      const bot = this.botFor(agent, restart);
      this.asked = bot;
      const reply = await bot.ask(question);
      if (this.asked === bot) this.asked = undefined;
      ours.postMessage(reply);
    });
    const hangUp = (): void => {
      ours.close();
      // The answer to a stopped task must not reach the next one.
      for (const [agent, bot] of this.running) if (bot === this.asked) this.running.delete(agent);
      void this.asked?.close();
      this.asked = undefined;
    };
    return { port, hangUp };
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.running.values()].map((bot) => bot.close()));
  }

  kill(): void {
    for (const bot of this.running.values()) bot.kill();
  }

  private botFor(agent: number, restart: boolean): BotProcess {
    const known = this.running.get(agent);
    if (known && !restart) return known;
    known?.kill();
    const bot = new BotProcess(this.job.agents[agent], this.job);
    this.running.set(agent, bot);
    return bot;
  }
}
