import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Queue } from "bullmq";
import type { Keep } from "../../analysis/answers.js";
import type { TaskResult } from "../../analysis/played.js";
import type { Task } from "../../bots/task.js";
import { agentsIn } from "../../bots/task.js";
import { commandLine } from "../../common/command-line.js";
import { messageOf, RunError } from "../../common/errors.js";
import { printable } from "../../common/text.js";
import type { Job } from "../../job/job.js";
import type { Backend, Executor } from "../executor.js";
import { type Connection, connect, refusalOf, within } from "./connection.js";
import { Registry } from "./registry.js";
import { WorkerList } from "./worker-list.js";

const POLL_MS = 20;
const ROUND_MS = 500;
const NOTICE_OUTAGE_MS = 2000;
const LONGEST_OUTAGE_MS = 120_000;
const CLOSE_MS = 2000;
/** For a worker's own errors. A worker that dies costs no attempt, and a bot's failure is a result. */
const ATTEMPTS = 3;

interface Pending {
  task: Task;
  keep?: Keep;
  queued: boolean;
  /** How many lines of its log in the queue have been kept. */
  linesKept: number;
  resolve(result: TaskResult): void;
  reject(error: Error): void;
}

/**
 * Plays tasks through a BullMQ queue. It remembers each until its result is back, so a task that Redis loses
 * is put there again, and one that is played twice counts once.
 */
export class Dispatcher implements Executor {
  readonly taskSeconds = 0.5;
  onCapacity?: () => void;
  private readonly name = randomUUID();
  private readonly registry: Registry;
  private readonly queue: Queue;
  private readonly workers: WorkerList;
  private readonly pending = new Map<string, Pending>();
  private readonly serving: Promise<void>;
  private tasks = 0;
  private closed = false;
  private broken: Error | undefined;
  private lastRound = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly job: Job,
    private readonly connection: Connection,
    private readonly say: (news: string) => void,
  ) {
    this.registry = new Registry(connection);
    this.queue = this.registry.queue(this.name);
    const agent = job.agents.filter(({ kind }) => kind !== "built-in").map(({ source }) => source);
    const command = commandLine("worker", { redis: connection.address, agent: agent.length > 0 ? agent : undefined });
    this.workers = new WorkerList(command, say);
    this.serving = this.serve().catch((error) => this.giveUp(error));
  }

  /** One task waiting for each that is being played. */
  get capacity(): number {
    return 2 * Math.max(1, this.workers.threads);
  }

  run(task: Task, keep?: Keep): Promise<TaskResult> {
    if (this.broken) return Promise.reject(this.broken);
    const id = `task-${agentsIn(task).join("v")}-${task.first}-${this.tasks++}`;
    return new Promise((resolve, reject) =>
      this.pending.set(id, { task, keep, queued: false, linesKept: 0, resolve, reject }),
    );
  }

  async close(): Promise<void> {
    this.closed = true;
    // If Redis is away, the notice runs out and the next worker or run clears up.
    await within(
      CLOSE_MS,
      this.serving.then(() => this.keepAnswers([...this.pending.keys()])).then(() => this.registry.clear(this.name)),
    ).catch(() => {});
    this.connection.redis.disconnect();
  }

  private async serve(): Promise<void> {
    await this.retrying(() => this.registry.announcements());
    while (!this.closed) {
      await this.retrying(() => this.exchange());
      await sleep(POLL_MS);
    }
  }

  /** Sees a step through an outage, during which commands hang, or fail while Redis loads its data. */
  private async retrying(step: () => Promise<unknown>): Promise<void> {
    const { address } = this.connection;
    const deadline = performance.now() + LONGEST_OUTAGE_MS;
    const notice = setTimeout(
      () => this.closed || this.say(`Waiting for Redis at ${address} to come back.`),
      NOTICE_OUTAGE_MS,
    ).unref();
    try {
      while (!this.closed) {
        const error = await within(deadline - performance.now(), step()).then(
          () => undefined,
          (reason) => (reason instanceof RunError ? reason : (refusalOf(reason, address) ?? messageOf(reason))),
        );
        if (error === undefined) return;
        if (error instanceof RunError) throw error;
        if (performance.now() + ROUND_MS > deadline) throw new RunError(`Lost Redis at ${address}: ${error}.`);
        await sleep(ROUND_MS);
      }
    } finally {
      clearTimeout(notice);
    }
  }

  private async exchange(): Promise<void> {
    const round = performance.now() - this.lastRound > ROUND_MS;
    if (round) await this.registry.post(this.name, this.job);
    // BullMQ ignores a task that it already holds, so offering them all again only replaces the lost ones.
    const offered = [...this.pending].filter(([, { queued }]) => round || !queued);
    for (const [, pending] of offered) pending.queued = true;
    const jobs = offered.map(([jobId, { task }]) => ({
      name: "games",
      data: task,
      opts: { jobId, attempts: ATTEMPTS },
    }));
    if (jobs.length > 0) await this.queue.addBulk(jobs);
    await this.collect();
    if (!round) return;
    await this.keepAnswers([...this.pending.keys()]);
    this.workers.update(await this.registry.reports(this.name));
    this.lastRound = performance.now();
    this.onCapacity?.();
  }

  /** Takes the answers that the workers have logged in these tasks since the last look. */
  private async keepAnswers(ids: string[]): Promise<void> {
    const keepOf = async (id: string): Promise<void> => {
      const pending = this.pending.get(id);
      if (!pending?.keep) return;
      const { logs, count } = await this.queue.getJobLogs(id, pending.linesKept);
      for (const line of logs) await pending.keep(JSON.parse(line));
      // A Redis that has restarted begins the log anew.
      pending.linesKept = count < pending.linesKept ? 0 : count;
    };
    await Promise.all(ids.map(keepOf));
  }

  private async collect(): Promise<void> {
    const finished = (await this.queue.getJobs(["completed", "failed"])).filter(Boolean);
    await this.keepAnswers(finished.map(({ id = "" }) => id));
    for (const { id = "", returnvalue, failedReason } of finished) {
      const pending = this.pending.get(id);
      this.pending.delete(id);
      if (returnvalue) pending?.resolve(returnvalue);
      else pending?.reject(new RunError(printable(`The workers could not play a chunk: ${failedReason}`)));
    }
    await Promise.all(finished.map((job) => job.remove()));
  }

  private giveUp(error: Error): void {
    this.broken = error;
    for (const { reject } of this.pending.values()) reject(error);
  }
}

/** Connects before any folder is made, so that a wrong URL leaves nothing behind. */
export async function redisBackend(
  url: string,
  say: (news: string) => void,
): Promise<Backend & { disconnect(): void }> {
  const connection = await connect(url);
  return {
    flags: { redis: connection.address },
    start: (job) => new Dispatcher(job, connection, say),
    disconnect: () => connection.redis.disconnect(),
  };
}
