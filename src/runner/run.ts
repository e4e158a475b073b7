/** The course of `bench` and `match`: options, job, games, record, files. */

import { setImmediate } from "node:timers/promises";
import type { Result } from "../analysis/record.js";
import { emptyTally, retry, type Tally } from "../analysis/tally.js";
import { RunError } from "../common/errors.js";
import { tablesFor } from "../engine/rule-tables.js";
import { runCommand } from "../job/commands.js";
import { entriesOf, gamesPerDeal, type Job } from "../job/job.js";
import { PRIVATE } from "../solver/allocator.js";
import { type PerfectPlay, perfectPlay } from "../solver/perfect-play.js";
import { Solver } from "../solver/solver.js";
import type { Saved } from "../store/folder.js";
import { type Folder, type FolderOptions, folderFor, loadExporters } from "../store/folder.js";
import { Log } from "../store/log.js";
import type { Beginning } from "../store/recorder.js";
import { Recorder } from "../store/recorder.js";
import { TableStore } from "../tables/store.js";
import { threadCount } from "../tables/thread-count.js";
import type { Backend, Executor } from "./executor.js";
import { type JobExtras, type JobOptions, makeJob } from "./options.js";
import { paced, unlessAborted } from "./paced.js";
import { afterRetries, storedRun } from "./resume.js";
import { checkSameBots } from "./same-bots.js";
import { loggedTask, playJob, type RunHooks } from "./schedule.js";
import { LocalExecutor } from "./threads/local-executor.js";
import { playsInTurn } from "./turn-taking.js";

export interface RunOptions extends JobOptions, Pick<FolderOptions, "out" | "force"> {
  /** The default is all cores. */
  threads?: number;
  /** Goes on with the run in `out`, or extends it to more `games`. */
  resume?: boolean;
  /** Stops the run, which then returns its finished games with `complete: false`. */
  signal?: AbortSignal;
  /** Called with the number of games finished. */
  onProgress?(games: number): void;
}

export interface RunRequest extends RunOptions, JobExtras, FolderOptions {
  /** Plays the games elsewhere than on this machine's threads. */
  backend?: Backend;
}

export interface Outcome<Kind extends Result = Result> {
  result: Kind;
  /** The games that were added, which a resumed run tells apart from the whole. */
  played: number;
  saved?: Saved;
}

/** It takes long enough to load that a run starts this while its threads start. */
const loadAnalysis = () => import("../analysis/result.js");

/** Checks everything that can be checked before any work, and takes the folder. */
export async function openRun(kind: Job["kind"], request: RunRequest): Promise<Run> {
  threadCount(request.threads);
  if (request.resume) {
    const { job, tally, folder, beginning } = await storedRun(kind, request);
    return new Run(job, tally, folder, request, beginning);
  }
  const job = makeJob(kind, request);
  return new Run(job, emptyTally(job), await folderFor(request, job), request);
}

export class Run {
  gamesBefore: number;
  /** The games beyond `gamesBefore` so far, as a mean over the entries. Where they play in turn, `games` lags far behind. */
  played = 0;
  /** The part of `played` that came from the unfinished chunk of a stopped run. */
  restored = 0;
  /** The entries that have saved games beyond `games`. */
  private readonly ahead = new Set<number>();

  private readonly began = performance.now();
  private readonly backend: Backend;
  private executor: Executor | undefined;

  constructor(
    readonly job: Job,
    private tally: Tally,
    private readonly folder: Folder | undefined,
    private readonly request: RunRequest,
    readonly beginning: Beginning = {},
  ) {
    const { threads } = request;
    this.gamesBefore = this.games;
    // The first entry's threads start while the run opens its files.
    const start = (): Executor => new LocalExecutor(job, threadCount(threads)).warm(entriesOf(job)[0]);
    this.backend = request.backend ?? { flags: { threads }, start };
  }

  get games(): number {
    return this.tally.deals * gamesPerDeal(this.job);
  }

  /** How far a solve is that holds up the games, from 0 to 1. */
  get solving(): number | undefined {
    return this.executor?.solving?.();
  }

  /** The moves of the games that are under way. */
  get moves(): number {
    return this.executor?.moves?.() ?? 0;
  }

  get resumeCommand(): string {
    return runCommand(this.job, { ...this.backend.flags, out: this.folder?.path, resume: true });
  }

  /** Plays the games that are left, saves the result, and gives up the folder. */
  async finish(): Promise<Outcome> {
    const recorder = this.folder && new Recorder(this.folder, this.job, this.tally, this.beginning);
    try {
      const result = await this.play(recorder);
      if (recorder && result.games === 0 && this.games > 0) {
        const command = runCommand({ ...this.job, games: this.games }, { out: this.folder?.path, resume: true });
        result.saved = { games: this.games, command };
      }
      if (recorder && !result.complete && this.request.signal?.aborted)
        result.stopped = { of: this.job.games, ahead: this.ahead.size, command: this.resumeCommand };
      const played = Math.max(0, (result.games ?? 0) - this.gamesBefore - Math.round(this.restored));
      const alone = this.job.perAgent ? (await loadAnalysis()).resultsAlone(this.job, result) : [];
      return { result, played, saved: await recorder?.finish(result, alone) };
    } catch (error) {
      if (!recorder?.resumable || !(error instanceof RunError)) throw error;
      throw new RunError(
        `${error.message} When that is mended, go on from the last checkpoint with:\n  ${this.resumeCommand}`,
      );
    } finally {
      this.folder?.close();
    }
  }

  private async play(recorder: Recorder | undefined): Promise<Result> {
    const { job } = this;
    this.executor = this.backend.start(job);
    try {
      const log = (await recorder?.openLog()) ?? new Log();
      if (this.beginning.stored) await this.takeUp(this.beginning.stored, log, this.executor);
      retry(this.tally);
      await recorder?.start(this.tally);
      for (const { entry } of log.chunk?.tasks ?? []) this.ahead.add(entry);
      // These load while the games are played. An error in loading is thrown later, where each is awaited.
      void Promise.allSettled([loadAnalysis(), recorder && loadExporters()]);
      const solving = job.review && job.kind === "bench" ? this.perfectPlay() : undefined;
      const isDecided = async (): Promise<boolean> => (await loadAnalysis()).isDecided(job, this.tally, await solving);
      const playing = playJob(job, this.tally, this.executor, { ...this.hooks(recorder, log), isDecided });
      const [tally, perfect] = await Promise.all([playing, solving]);
      return (await loadAnalysis()).resultOf(job, tally, (performance.now() - this.began) / 1000, perfect);
    } finally {
      await this.executor.close();
      this.executor = undefined;
    }
  }

  /** Tries the failed agents of a stored run again, and checks that its bots are still the same. */
  private async takeUp(before: Job, log: Log, executor: Executor): Promise<void> {
    const { job, request } = this;
    const retrying = afterRetries(job, before, this.tally, async (agents, deals) => {
      const { task, keep } = loggedTask(log, agents, deals);
      return executor.run(task, keep).finally(() => playsInTurn(job) && executor.release?.(agents));
    });
    this.tally = (await unlessAborted(retrying, request.signal)) ?? this.tally;
    this.gamesBefore = this.games;
    await checkSameBots(job, this.tally, log, executor, request.signal);
  }

  private hooks(recorder: Recorder | undefined, log: Log): RunHooks {
    return {
      log,
      signal: this.request.signal,
      onTask: (games) => {
        this.played += games;
      },
      onRestored: (games) => {
        this.restored += games;
      },
      onLogged: (entry) => {
        this.ahead.add(entry);
        this.request.onProgress?.(Math.min(this.job.games, Math.floor(this.gamesBefore + this.played)));
      },
      onChunk: async (chunk, games) => {
        this.ahead.clear();
        log.forget(this.tally);
        await recorder?.add(chunk);
        this.request.onProgress?.(games);
      },
    };
  }

  /** Works out the figures that a review sets beside an agent's. This thread has little else to do while the others start. */
  private async perfectPlay(): Promise<PerfectPlay> {
    await setImmediate();
    const { rules } = this.job;
    const source = this.executor?.tableSource?.() ?? new TableStore(rules, { allocator: PRIVATE });
    const solver = new Solver(tablesFor(rules), {}, { source });
    return paced(perfectPlay(solver)).finally(() => solver.dispose());
  }
}

export const STARTING_AGAIN = "The checkpoint lacks figures that are now needed, so the run starts again from game 1.";
