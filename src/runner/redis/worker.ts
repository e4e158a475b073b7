import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Job as Queued } from "bullmq";
import type { TaskResult } from "../../analysis/played.js";
import { resultJson } from "../../analysis/played.js";
import { parseAgents } from "../../bots/spec.js";
import { messageOf } from "../../common/errors.js";
import { range } from "../../common/numbers.js";
import { printable } from "../../common/text.js";
import type { Job } from "../../job/job.js";
import { Semaphore } from "../semaphore.js";
import { LocalExecutor } from "../threads/local-executor.js";
import { admitJob, admitTask } from "./admission.js";
import { type Connection, refusalOf, within } from "./connection.js";
import { PREFIX, Registry } from "./registry.js";

const POLL_MS = 250;
const STEP_MS = 3000;
/** A run takes the workers' answers twice a second, so after this long it may have died. */
const SILENT_SECONDS = 1;
/** A killed worker's tasks go to another within seconds, however often that happens. */
const STALLS = { lockDuration: 4000, stalledInterval: 1000, maxStalledCount: 1_000_000 };

export interface WorkerOptions {
  /** The bots that it may run, as typed on its own command line. */
  agents: readonly string[];
  threads: number;
  say(news: string): void;
}

/** A run that this worker knows of, and either plays or has refused. */
interface KnownRun {
  refusal?: string;
  leave?(): Promise<void>;
}

/** Plays the tasks of every run on the registry that it can, until it is stopped. */
export class QueueWorker {
  private readonly name = `${hostname()}/${process.pid}`;
  private readonly registry: Registry;
  private readonly runs = new Map<string, KnownRun>();
  /** Each run has its own pool, but together they play no more tasks than there are threads. */
  private readonly cores: Semaphore<number>;
  private stopping: AbortSignal | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly options: WorkerOptions,
  ) {
    this.registry = new Registry(connection);
    this.cores = new Semaphore(range(options.threads));
  }

  async work(signal: AbortSignal): Promise<void> {
    this.stopping = signal;
    try {
      await this.poll(signal);
    } finally {
      await Promise.all([...this.runs.values()].map(({ leave }) => leave?.()));
      this.connection.redis.disconnect();
    }
  }

  private async poll(signal: AbortSignal): Promise<void> {
    for (let reachable = true; !signal.aborted; ) {
      const announcements = await within(STEP_MS, this.registry.announcements()).catch((error) => {
        const refusal = refusalOf(error, this.connection.address);
        if (refusal) throw refusal;
      });
      if (reachable && !announcements)
        this.options.say(`Waiting for Redis at ${this.connection.address} to come back.`);
      reachable = announcements !== undefined;
      if (announcements) await this.follow(announcements);
      await sleep(POLL_MS);
    }
  }

  private async follow(announcements: Map<string, string>): Promise<void> {
    const { threads } = this.options;
    for (const [run, { leave }] of this.runs) {
      if (announcements.has(run)) continue;
      this.runs.delete(run);
      await leave?.();
      // Its last polls of the queue may have made keys again after the run cleared them.
      await within(STEP_MS, this.registry.clear(run)).catch(() => {});
    }
    for (const [run, announcement] of announcements) {
      const known = this.runs.get(run) ?? this.admit(run, announcement);
      this.runs.set(run, known);
      await within(
        STEP_MS,
        this.registry.report(run, this.name, { threads, refusal: known.refusal, at: Date.now() }),
      ).catch(() => {});
    }
  }

  private admit(run: string, announcement: string): KnownRun {
    const { agents, say } = this.options;
    try {
      // The files are hashed for each run, because they may have changed since the last.
      const job = admitJob(announcement, parseAgents(agents));
      say(`Joined a ${job.kind} of ${job.agents.map(({ name }) => name).join(", ")}.`);
      return { leave: this.join(run, job) };
    } catch (error) {
      say(printable(`This worker refuses a run: ${messageOf(error)}`));
      return { refusal: messageOf(error) };
    }
  }

  private join(run: string, job: Job): () => Promise<void> {
    const { bullmq, redis } = this.connection;
    const { threads } = this.options;
    const pool = new LocalExecutor(job, threads);
    let left = false;
    const leaving = (): boolean => left || Boolean(this.stopping?.aborted);
    const queue = this.registry.queue(run);
    // A task's answers go to its own log in the queue, for the run and for any worker that has to take it over.
    const playLogged = async (queued: Queued): Promise<TaskResult> => {
      const task = admitTask(job, queued.data);
      if (!task.answers) return pool.run(task);
      for (const line of (await queue.getJobLogs(queued.id as string)).logs) task.answers.push(JSON.parse(line));
      return pool.run(task, async (line) => {
        task.answers?.push(line);
        await within(STEP_MS, queued.log(JSON.stringify(line))).catch(() => {});
        // Answers that no run takes are lost, so no more are bought until it is heard from.
        while (!leaving() && (await within(STEP_MS, this.registry.silentSeconds(run)).catch(() => 0)) > SILENT_SECONDS)
          await sleep(POLL_MS);
      });
    };
    const play = async (queued: Queued): Promise<TaskResult> => {
      const result = await this.cores
        .with(() => playLogged(queued))
        .catch((error) => (leaving() ? undefined : Promise.reject(error)));
      // A task cut short by leaving must stall and go to another worker, not count as failed.
      return leaving() || !result ? new Promise(() => {}) : JSON.parse(resultJson(result));
    };
    const worker = new bullmq.Worker(run, play, {
      connection: redis,
      prefix: PREFIX,
      concurrency: threads,
      runRetryDelay: 500,
      ...STALLS,
    });
    worker.on("error", () => {});
    return async () => {
      left = true;
      await Promise.all([
        within(STEP_MS, Promise.all([worker.close(true), queue.close()])).catch(() => {}),
        pool.close(),
      ]);
    };
  }
}
