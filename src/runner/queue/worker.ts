import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { parseAgents } from "../../agents/spec.js";
import { range } from "../../engine/dice.js";
import { messageOf, printable } from "../../engine/errors.js";
import type { Job, TaskResult } from "../job.js";
import { Permits } from "../permits.js";
import { Pool } from "../pool.js";
import { admitJob, admitTask } from "./admission.js";
import { Board, PREFIX } from "./board.js";
import { type Connection, within } from "./connection.js";

const POLL_MS = 250;
const STEP_MS = 3000;
/** A killed worker's tasks go to another within seconds, however often that happens. */
const STALLS = { lockDuration: 4000, stalledInterval: 1000, maxStalledCount: 1_000_000 };

export interface WorkerOptions {
  /** The bots that it may run, as typed on its own command line. */
  agents: readonly string[];
  threads: number;
  say(news: string): void;
}

/** A run that this worker knows of, and either plays or has refused. */
interface Engagement {
  refusal?: string;
  leave?(): Promise<void>;
}

/** JSON would turn a typed array into an object. */
function asJson(result: TaskResult): TaskResult {
  if ("fault" in result) return result;
  const sides = result.sides.map(({ scores, review, ...rest }) => ({
    ...rest,
    scores: Array.from(scores),
    review: review && { ...review, luck: Array.from(review.luck) },
  }));
  return { ...result, sides };
}

/** Plays the tasks of every run on the board that it can, until it is stopped. */
export class QueueWorker {
  private readonly name = `${hostname()}/${process.pid}`;
  private readonly board: Board;
  private readonly runs = new Map<string, Engagement>();
  /** Each run has its own pool, but together they play no more tasks than there are threads. */
  private readonly cores: Permits<number>;

  constructor(
    private readonly connection: Connection,
    private readonly options: WorkerOptions,
  ) {
    this.board = new Board(connection);
    this.cores = new Permits(range(options.threads));
  }

  async work(signal: AbortSignal): Promise<void> {
    for (let reachable = true; !signal.aborted; ) {
      const notices = await within(STEP_MS, this.board.notices()).catch(() => undefined);
      if (reachable && !notices) this.options.say(`Waiting for Redis at ${this.connection.address} to come back.`);
      reachable = notices !== undefined;
      if (notices) await this.follow(notices);
      await sleep(POLL_MS);
    }
    await Promise.all([...this.runs.values()].map(({ leave }) => leave?.()));
    this.connection.redis.disconnect();
  }

  private async follow(notices: Map<string, string>): Promise<void> {
    const { threads } = this.options;
    for (const [run, { leave }] of this.runs) {
      if (notices.has(run)) continue;
      this.runs.delete(run);
      await leave?.();
      // Its last polls of the queue may have made keys again after the run cleared them.
      await within(STEP_MS, this.board.clear(run)).catch(() => {});
    }
    for (const [run, notice] of notices) {
      const engagement = this.runs.get(run) ?? (await this.engage(run, notice));
      this.runs.set(run, engagement);
      await within(
        STEP_MS,
        this.board.report(run, this.name, { threads, refusal: engagement.refusal, at: Date.now() }),
      ).catch(() => {});
    }
  }

  private async engage(run: string, notice: string): Promise<Engagement> {
    const { agents, say } = this.options;
    try {
      // The files are hashed for each run, because they may have changed since the last.
      const job = admitJob(notice, await parseAgents(agents));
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
    const pool = new Pool(job, threads);
    let leaving = false;
    const play = async ({ data }: { data: unknown }): Promise<TaskResult> => {
      const result = await this.cores
        .with(() => pool.run(admitTask(job, data)))
        .catch((error) => (leaving ? undefined : Promise.reject(error)));
      // A task cut short by leaving must stall and go to another worker, not count as failed.
      return leaving || !result ? new Promise(() => {}) : asJson(result);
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
      leaving = true;
      await Promise.all([within(STEP_MS, worker.close(true)).catch(() => {}), pool.close()]);
    };
  }
}
