/** The announcement registry in Redis, through which runs and workers find each other. Each run has its own queue. */
import type { Queue } from "bullmq";
import { RELEASE } from "../../common/release.js";
import type { Job } from "../../job/job.js";
import type { Connection } from "./connection.js";

export const PREFIX = "yahtzee-sim";
const RUNS = `${PREFIX}:runs`;
const announcementKey = (run: string): string => `${PREFIX}:notice:${run}`;
const workersKey = (run: string): string => `${PREFIX}:workers:${run}`;
/** A run that has not renewed its announcement for this long is abandoned. */
const ANNOUNCEMENT_SECONDS = 15;

/** What a worker tells a run. `at` changes with each report, which shows that the worker is alive. */
export interface WorkerReport {
  threads: number;
  refusal?: string;
  at: number;
}

export class Registry {
  constructor(private readonly connection: Connection) {}

  queue(run: string): Queue {
    const { bullmq, redis } = this.connection;
    // Nothing reads the stream of events, so it is kept short.
    const queue = new bullmq.Queue(run, { connection: redis, prefix: PREFIX, streams: { events: { maxLen: 1 } } });
    return queue.on("error", () => {});
  }

  async post(run: string, job: Job): Promise<void> {
    const announcement = JSON.stringify({ release: RELEASE, job });
    await this.connection.redis
      .multi()
      .set(announcementKey(run), announcement, "EX", ANNOUNCEMENT_SECONDS)
      .sadd(RUNS, run)
      .exec();
  }

  /** The announcement of each live run. On the way, it clears what abandoned runs have left. */
  async announcements(): Promise<Map<string, string>> {
    const { redis } = this.connection;
    const announcements = new Map<string, string>();
    for (const run of await redis.smembers(RUNS)) {
      const announcement = await redis.get(announcementKey(run));
      if (announcement === null) await this.clear(run);
      else announcements.set(run, announcement);
    }
    return announcements;
  }

  /** How long ago a run renewed its announcement. One that has ended has been silent for ever. */
  async silentSeconds(run: string): Promise<number> {
    const left = await this.connection.redis.pttl(announcementKey(run));
    return left < 0 ? Number.POSITIVE_INFINITY : ANNOUNCEMENT_SECONDS - left / 1000;
  }

  async report(run: string, worker: string, report: WorkerReport): Promise<void> {
    const key = workersKey(run);
    await this.connection.redis
      .multi()
      .hset(key, worker, JSON.stringify(report))
      .expire(key, ANNOUNCEMENT_SECONDS)
      .exec();
  }

  async reports(run: string): Promise<[worker: string, report: WorkerReport][]> {
    const reports = await this.connection.redis.hgetall(workersKey(run));
    return Object.entries(reports).map(([worker, text]) => [worker, JSON.parse(text)]);
  }

  /** Removes every key of a run. Its name goes last, so that another can finish if this is cut short. */
  async clear(run: string): Promise<void> {
    const { redis } = this.connection;
    await redis.del(announcementKey(run), workersKey(run));
    const queue = this.queue(run);
    await queue.obliterate({ force: true }).finally(() => queue.close());
    await redis.srem(RUNS, run);
  }
}
