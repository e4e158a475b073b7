/** The course of `bench` and `match`: options, job, games, record, files. */
import { join } from "node:path";
import { printable, RunError } from "../engine/errors.js";
import { count, type Flags } from "../report/format.js";
import type { Result } from "../report/record.js";
import { checkResumable, readCheckpoint } from "../runner/files/checkpoint.js";
import { CHECKPOINT, Folder, loadExporters } from "../runner/files/folder.js";
import { Recorder } from "../runner/files/recorder.js";
import { type Executor, gamesPerDeal, type Job, makeJob, threadCount } from "../runner/job.js";
import { runCommand } from "../runner/results/commands.js";
import { playJob } from "../runner/run.js";
import { emptyTally, type Tally } from "../runner/tally.js";
import { type Args, countOf, numberOf, textOf, textsOf } from "./options.js";
import { gamesReading, Progress, type Reading } from "./progress.js";
import { announce, loadResultText, openFolder, resumedFolder } from "./results.js";
import { rulesOf } from "./rules-option.js";
import { interruption, note } from "./terminal.js";

/** Where the games are played. */
interface Venue {
  /** The flags that choose it again. */
  flags: Flags;
  start(job: Job, say: (news: string) => void): Executor;
  abandon?(): void;
}

function jobOf(kind: Job["kind"], args: Args, recorded?: Job): Promise<Job> {
  return makeJob(kind, {
    ...rulesOf(args),
    agents: textsOf(args, "agent"),
    games: countOf(args, "games") ?? recorded?.games,
    seed: textOf(args, "seed") ?? recorded?.seed,
    review: Boolean(args.review),
    perGame: Boolean(args["per-game"]),
    moveTimeout: numberOf(args, "move-timeout"),
    timeLimit: numberOf(args, "time-limit"),
    batchSize: countOf(args, "batch-size"),
  });
}

/** Checks the threads or the connection, before any folder is made. */
async function venueOf(args: Args): Promise<Venue> {
  const url = textOf(args, "redis");
  if (url === undefined) {
    const threads = threadCount(countOf(args, "threads"));
    const { Pool } = await import("../runner/pool.js");
    return { flags: { threads: countOf(args, "threads") }, start: (job) => new Pool(job, threads) };
  }
  if (args.threads !== undefined) note("With --redis, the workers choose their own --threads.");
  const [{ connect }, { Dispatcher }] = await Promise.all([
    import("../runner/queue/connection.js"),
    import("../runner/queue/dispatcher.js"),
  ]);
  const connection = await connect(url);
  return {
    flags: { redis: connection.address },
    start: (job, say) => new Dispatcher(job, connection, say),
    abandon: () => connection.redis.disconnect(),
  };
}

/** A stored run is read under the folder's lock, so that it cannot move on between the reading and the resuming. */
async function storedRun(args: Args): Promise<{ folder: Folder; job: Job; tally: Tally }> {
  const path = join(resumedFolder(args), CHECKPOINT);
  await readCheckpoint(path);
  const folder = await Folder.open(resumedFolder(args), true);
  return { folder, ...(await readCheckpoint(path)) };
}

async function resultMaker(kind: Job["kind"]): Promise<(job: Job, tally: Tally, seconds: number) => Result> {
  if (kind === "match") return (await import("../runner/results/match.js")).matchResult;
  return (await import("../runner/results/bench.js")).benchResult;
}

class Run {
  private readonly began = performance.now();
  private readonly gamesBefore: number;
  private playingSince = this.began;
  private executor: Executor | undefined;

  constructor(
    private readonly job: Job,
    private readonly tally: Tally,
    private readonly folder: Folder,
    private readonly venue: Venue,
  ) {
    this.gamesBefore = this.games;
  }

  private get games(): number {
    return this.tally.deals * gamesPerDeal(this.job);
  }

  get resumeCommand(): string {
    return runCommand(this.job, { ...this.venue.flags, out: this.folder.path, resume: true });
  }

  async finish(args: Args, signal: AbortSignal): Promise<void> {
    const { job, folder } = this;
    const recorder = new Recorder(folder, job, this.tally);
    const tally = await this.play(recorder, signal);
    const result = (await resultMaker(job.kind))(job, tally, (performance.now() - this.began) / 1000);
    const earlier = await recorder.keepEarlierResult(result);
    const files = await recorder.finish(result);
    await announce(args, result, Math.max(0, (result.games ?? 0) - this.gamesBefore), folder, files);
    if (earlier) note(`\nThe run as it stood before this resume is kept in ${printable(earlier)}`);
    if (signal.aborted && !result.complete)
      note(`\nStopped after ${count(this.games)} of ${count(job.games)} games. To go on:\n  ${this.resumeCommand}`);
  }

  private async play(recorder: Recorder, signal: AbortSignal): Promise<Tally> {
    const progress = new Progress(() => this.reading());
    this.executor = this.venue.start(this.job, (news) => progress.say(news));
    try {
      await Promise.all([recorder.start(), progress.start()]);
      // These load while the threads start. A fault in them surfaces where they are used.
      void Promise.allSettled([resultMaker(this.job.kind), loadExporters(), loadResultText()]);
      return await playJob(this.job, this.tally, this.executor, { signal, onChunk: (chunk) => recorder.add(chunk) });
    } finally {
      progress.stop();
      await this.executor.close();
    }
  }

  private reading(): Reading {
    const solved = this.executor?.solving?.();
    const played = this.games - this.gamesBefore;
    if (solved !== undefined && played === 0) this.playingSince = performance.now();
    if (solved !== undefined) return { label: "Solving", done: solved };
    return gamesReading(this.games, this.job.games, played, (performance.now() - this.playingSince) / 1000);
  }
}

export async function runGames(kind: Job["kind"], args: Args): Promise<void> {
  const signal = interruption();
  const stored = args.resume ? await storedRun(args) : undefined;
  const job = await jobOf(kind, args, stored?.job);
  if (stored) checkResumable(stored, job);
  const venue = await venueOf(args);
  let run: Run | undefined;
  try {
    run = new Run(job, stored?.tally ?? emptyTally(job), stored?.folder ?? (await openFolder(args, kind, job)), venue);
    await run.finish(args, signal);
  } catch (error) {
    if (!run || !(error instanceof RunError)) throw error;
    throw new RunError(
      `${error.message} When that is mended, go on from the last checkpoint with:\n  ${run.resumeCommand}`,
    );
  } finally {
    venue.abandon?.();
  }
}
