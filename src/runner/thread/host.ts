import { once } from "node:events";
import type { MessagePort } from "node:worker_threads";
import { BotLog } from "../../agents/bot-log.js";
import { describeThrown, loadBotModule } from "../../agents/bot-module.js";
import type { Reply } from "../../agents/bot-process.js";
import { BUILT_IN } from "../../agents/built-in.js";
import { AgentFault, type Fault } from "../../agents/fault.js";
import type { AgentFactory } from "../../agents/setup.js";
import { Dealer } from "../../engine/deal.js";
import { quote } from "../../engine/errors.js";
import { getRules } from "../../engine/rules.js";
import type { Tables } from "../../engine/tables.js";
import { type Workshop, workshopFor } from "../../solver/workshop.js";
import type { Job } from "../job.js";
import { Pulse } from "../pulse.js";
import type { Envelope, ProcessRequest, ThreadData } from "./messages.js";

/** What one thread keeps between tasks: loaded bots, their logs, and a clock that skips one-off work. */
export class Host {
  readonly job: Job;
  readonly tables: Tables;
  readonly workshop: Workshop;
  readonly dealer: Dealer;
  pulse = new Pulse();
  /** The process agents that must start anew before their next line. */
  readonly stale = new Set<number>();
  private port: MessagePort | undefined;
  private readonly factories = new Map<number, AgentFactory>();
  private readonly logs: BotLog[];
  private readonly solverUsers = new Set<number>();
  private skipped = 0;

  constructor({ job, shared }: ThreadData) {
    this.job = job;
    this.workshop = workshopFor(getRules(job.rules));
    this.workshop.join(shared);
    this.workshop.offTheClock = (solve) => this.offTheClock(solve);
    this.tables = this.workshop.tables;
    this.dealer = new Dealer(job.seed);
    this.logs = job.agents.map(({ name }) => new BotLog(name));
  }

  /** Seconds, on a clock that stands still during loading and solving. */
  get now(): number {
    return (performance.now() - this.skipped) / 1000;
  }

  async begin({ work, pulse, port }: Envelope): Promise<void> {
    this.pulse = new Pulse(pulse);
    this.port = port;
    for (const agent of work.agents) {
      this.pulse.agent = agent;
      if (this.logs[agent].tail) this.pulse.writeLog(agent, this.logs[agent].tail);
      if (!this.factories.has(agent)) await this.load(agent);
    }
    this.pulse.stage = "unwatched";
  }

  factory(agent: number): AgentFactory {
    return this.factories.get(agent) as AgentFactory;
  }

  /** Puts down to this agent any use of the solver since the workshop counted `before`. */
  noteSolverUse(agent: number, before: number): void {
    if (this.workshop.solverUses !== before) this.solverUsers.add(agent);
  }

  usedSolver(agent: number): boolean {
    return this.solverUsers.has(agent);
  }

  print(text: string): void {
    const { agent } = this.pulse;
    this.logs[agent].write(text);
    this.pulse.writeLog(agent, this.logs[agent].tail);
  }

  fault(agent: number, fault: Fault): AgentFault {
    this.pulse.leave();
    return new AgentFault(agent, { log: this.logs[agent].tail, ...fault });
  }

  async askProcess(agent: number, line: Uint8Array<ArrayBuffer>, views: number): Promise<Reply> {
    const port = this.port as MessagePort;
    const began = performance.now();
    port.postMessage({ agent, line, views, restart: this.stale.delete(agent) } satisfies ProcessRequest, [line.buffer]);
    const [reply] = (await once(port, "message")) as [Reply];
    this.pulse.stage = "unwatched";
    if ("fault" in reply) return reply;
    this.logs[agent].tail = reply.log;
    if (reply.started) this.skipped += performance.now() - began;
    return reply;
  }

  private async load(agent: number): Promise<void> {
    const { kind, target } = this.job.agents[agent];
    if (kind === "built-in") this.factories.set(agent, BUILT_IN[target].create);
    if (kind !== "module") return;
    const before = this.workshop.solverUses;
    this.pulse.stage = "loading";
    try {
      this.factories.set(agent, await loadBotModule(target));
    } catch (error) {
      throw this.fault(agent, { kind: "cannot-load", message: describeThrown(error, quote(error)), game: null });
    }
    this.noteSolverUse(agent, before);
  }

  private offTheClock<T>(work: () => T): T {
    const { stage } = this.pulse;
    const { skipped } = this;
    const began = performance.now();
    this.pulse.stage = "off-the-clock";
    try {
      return work();
    } finally {
      this.skipped = skipped + performance.now() - began;
      this.pulse.stage = stage;
    }
  }
}
