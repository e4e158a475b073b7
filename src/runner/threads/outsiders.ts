/** The agents that a thread asks in other processes. Its main thread owns those, so that it can always end them. */

import { MessageChannel, type MessagePort } from "node:worker_threads";
import type { OutsideRequest } from "../../bots/host.js";
import { BotProcess } from "../../bots/process.js";
import type { MoveRequest, PoolSetup } from "../../bots/task.js";
import type { Wait } from "../../bots/watchdog.js";
import { messageOf } from "../../common/errors.js";
import { PoolProcess } from "./pool-process.js";

interface Outsider {
  /** Whether it has started, and given its first reply. */
  readonly answered: boolean;
  ask(question: OutsideRequest["question"]): Promise<object>;
  close(): Promise<void>;
  kill(): void;
}

/** A module that plays apart has a pool of one thread to itself. */
class ApartModule implements Outsider {
  answered = false;
  private readonly pool: PoolProcess;

  constructor(setup: PoolSetup, agent: number) {
    this.pool = new PoolProcess({ ...setup, playing: [agent], apart: undefined }, { first: 1, most: 1 });
  }

  async ask(request: MoveRequest): Promise<object> {
    const reply = await this.pool.run(request).catch((error) => ({ error: messageOf(error) }));
    this.answered = true;
    return reply;
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  kill(): void {
    void this.pool.close();
  }
}

/** One copy of each such agent. They start on first use and last for the run. */
export class Outsiders {
  private readonly running = new Map<number, Outsider>();
  private asked: Outsider | undefined;
  private closed = false;

  constructor(private readonly setup: PoolSetup) {}

  get wait(): Wait {
    return this.asked && (this.asked.answered ? "process" : "process-start");
  }

  /** A port through which a thread reaches them during one task. */
  connect(): { port: MessagePort; hangUp(): void } {
    const { port1: ours, port2: port } = new MessageChannel();
    ours.on("message", async ({ agent, restart, question }: OutsideRequest) => {
      if (this.closed) return;
      const outsider = this.copyOf(agent, restart);
      this.asked = outsider;
      const reply = await outsider.ask(question);
      if (this.asked === outsider) this.asked = undefined;
      ours.postMessage(reply);
    });
    const hangUp = (): void => {
      ours.close();
      // The answer to a stopped task must not reach the next one.
      for (const [agent, outsider] of this.running) if (outsider === this.asked) this.running.delete(agent);
      void this.asked?.close();
      this.asked = undefined;
    };
    return { port, hangUp };
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.running.values()].map((outsider) => outsider.close()));
  }

  kill(): void {
    for (const outsider of this.running.values()) outsider.kill();
  }

  private copyOf(agent: number, restart: boolean): Outsider {
    const known = this.running.get(agent);
    if (known && !restart) return known;
    known?.kill();
    const { setup } = this;
    const outsider = setup.apart?.includes(agent)
      ? new ApartModule(setup, agent)
      : new BotProcess(setup.agents[agent], setup);
    this.running.set(agent, outsider);
    return outsider;
  }
}
