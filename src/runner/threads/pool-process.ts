import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import type { Keep, SeatAnswers } from "../../analysis/answers.js";
import { DOUBT, OUT_OF_MEMORY } from "../../bots/blame.js";
import { botEnvironment } from "../../bots/environment.js";
import { BotLog, LOG_TAIL } from "../../bots/log.js";
import { allowForOurOwnStop, killTree, lastOutput, OWN_GROUP, shortageOf } from "../../bots/processes.js";
import type { PoolSetup } from "../../bots/task.js";
import { modulesOf } from "../../bots/task.js";
import { messageOf, RunError } from "../../common/errors.js";
import { packaged } from "../../paths.js";
import type { Pool, PoolReply, PoolSize, ThreadReply, Work } from "./messages.js";

export interface PoolStart {
  setup: PoolSetup;
  size: PoolSize;
}

type Progress = { solving?: number; moves: number };
export type ToPool = { id: number; work: Work } | { id: number; notKept?: string };
export type FromPool = { id: number; reply: ThreadReply } | { id: number; line: SeatAnswers } | Progress;

/** How V8's report of a fatal error starts. It is kept out of the bot's log, and only searched for the cause. */
const FATAL_REPORT =
  /\n*(<--- Last few GCs --->|FATAL ERROR: .*Allocation failed - |(#\s*)?# Fatal (error in|JavaScript|process)|----- Native stack trace)/;
const LACK_OF_MEMORY = /out of memory|Allocation failed|invalid (size|table size|array length)/i;
const GRACE_MS = 2000;
/** A heap size in NODE_OPTIONS would override the limit that each thread is given. */
const HEAP_SIZE = /"?--max[-_](old[-_]space|heap)[-_]size([-_]percentage)?[= ]+\d+"?/g;
const INHERITED_FLAGS = ["--disable-wasm-trap-handler"];

/**
 * A thread pool in a process of its own, for one entry with users' modules. Threads alone are not enough:
 * one large allocation makes V8 abort the whole process, and a thread in a blocking call cannot be stopped.
 */
export class PoolProcess implements Pool {
  private readonly child: ChildProcess;
  private readonly log: BotLog;
  private readonly pending = new Map<number, { resolve(reply: ThreadReply): void; keep?: Keep }>();
  /** Resolves when the process has gone, with the reply to all that it has left unanswered. */
  private readonly ended: Promise<ThreadReply>;
  private fatalReport = "";
  private progress: Progress = { moves: 0 };
  private sent = 0;

  constructor(
    private readonly setup: PoolSetup,
    size: PoolSize,
  ) {
    this.log = new BotLog(setup.agents[modulesOf(setup)[0]].name, setup.quiet, size.most * setup.playing.length + 1);
    this.child = fork(packaged("runner/threads/pool-main.js"), {
      ...OWN_GROUP,
      env: { ...botEnvironment(), NODE_OPTIONS: process.env.NODE_OPTIONS?.replace(HEAP_SIZE, "") },
      execArgv: process.execArgv.filter((flag) => INHERITED_FLAGS.includes(flag)),
      serialization: "advanced",
      stdio: ["ignore", "pipe", "pipe", "ipc"],
    });
    this.ended = this.watch();
    for (const stream of [this.child.stdout, this.child.stderr]) stream?.setEncoding("utf8").on("data", this.print);
    this.child.on("message", (message: FromPool) => {
      if ("reply" in message) this.pending.get(message.id)?.resolve(message.reply);
      else if ("line" in message) void this.keep(message.id, message.line);
      else this.progress = message;
    });
    this.send({ setup, size });
  }

  async run(work: Work, keep?: Keep): Promise<PoolReply> {
    const id = this.sent++;
    const reply = await new Promise<ThreadReply>((resolve) => {
      this.pending.set(id, { resolve, keep });
      if (this.child.connected) this.send({ id, work });
      else this.ended.then(resolve);
    });
    this.pending.delete(id);
    if ("error" in reply) throw new RunError(reply.error);
    return reply;
  }

  solving(): number | undefined {
    return this.progress.solving;
  }

  moves(): number {
    return this.progress.moves;
  }

  async close(): Promise<void> {
    const { child } = this;
    if (child.connected) child.disconnect();
    const late = setTimeout(() => killTree(child), GRACE_MS);
    await this.ended;
    clearTimeout(late);
  }

  private async keep(id: number, line: SeatAnswers): Promise<void> {
    try {
      await this.pending.get(id)?.keep?.(line);
      this.send({ id });
    } catch (error) {
      this.send({ id, notKept: messageOf(error) });
    }
  }

  private send(message: PoolStart | ToPool): void {
    if (this.child.connected) this.child.send(message, () => {});
  }

  private readonly print = (text: string): void => {
    const start = this.fatalReport ? 0 : text.search(FATAL_REPORT);
    if (start !== 0) this.log.write(start < 0 ? text : text.slice(0, start));
    if (start >= 0) this.fatalReport = (this.fatalReport + text.slice(start)).slice(0, LOG_TAIL * 4);
  };

  private async watch(): Promise<ThreadReply> {
    const { child } = this;
    const reply = await once(child, "exit").then(
      async ([code, signal]) => {
        killTree(child);
        await Promise.all([lastOutput(child), allowForOurOwnStop(code, signal)]);
        return this.crash(code, signal);
      },
      (error) => ({ error: shortageOf(error, this.setup) ?? `Cannot start a bot: ${messageOf(error)}.` }),
    );
    for (const { resolve } of this.pending.values()) resolve(reply);
    return reply;
  }

  private crash(code: number | null, signal: string | null): PoolReply {
    const modules = modulesOf(this.setup);
    if (modules.length > 1) return DOUBT;
    const how = signal ? `was ended by ${signal}` : `exited with code ${code}`;
    const cause =
      signal === "SIGKILL" || LACK_OF_MEMORY.test(this.fatalReport)
        ? OUT_OF_MEMORY
        : ({ kind: "exits", message: `The process that ran it ${how}.` } as const);
    return { agent: modules[0], fault: { ...cause, game: null, log: this.log.tail } };
  }
}
