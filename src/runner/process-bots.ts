import { MessageChannel, type MessagePort } from "node:worker_threads";
import { BotProcess } from "../agents/bot-process.js";
import type { Job } from "./job.js";
import type { ProcessRequest } from "./thread/messages.js";

/** One thread's copies of the process agents. They start on first use and last for the run. */
export class ProcessBots {
  private readonly running = new Map<number, BotProcess>();
  private closed = false;

  constructor(private readonly job: Job) {}

  /** A port through which a thread reaches the processes, until either end closes. */
  connect(): { port: MessagePort; hangUp(): void } {
    const { port1: ours, port2: port } = new MessageChannel();
    const asked = new Set<BotProcess>();
    ours.on("message", async ({ agent, line, views, restart }: ProcessRequest) => {
      if (this.closed) return;
      const bot = this.botFor(agent, restart);
      asked.add(bot);
      const reply = await bot.ask(line, views);
      asked.delete(bot);
      ours.postMessage(reply);
    });
    const hangUp = (): void => {
      ours.close();
      // The answer to a stopped task must not reach the next one.
      for (const bot of asked) void bot.close();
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
    const bot = new BotProcess(this.job.agents[agent], this.job.moveTimeout);
    this.running.set(agent, bot);
    return bot;
  }
}
