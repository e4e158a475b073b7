/** The course of `bench` and `match`: options, job, games, record, files. */
import { join } from "node:path";
import { runCommand } from "../analysis/commands.js";
import { gamesPerDeal, type Job } from "../analysis/job.js";
import type { Result } from "../analysis/record.js";
import { type Chunk, emptyTally, type Tally } from "../analysis/tally.js";
import { InputError, RunError } from "../common/errors.js";
import { tablesFor } from "../engine/rule-tables.js";
import { Solver } from "../solver/solver.js";
import { checkResumable, readCheckpoint } from "../store/checkpoint.js";
import { CHECKPOINT, Folder, type FolderOptions, folderFor, loadExporters } from "../store/folder.js";
import { Recorder, type Saved } from "../store/recorder.js";
import type { Backend, Executor } from "./executor.js";
import { type JobExtras, type JobOptions, makeJob, threadCount } from "./options.js";
import { playJob } from "./schedule.js";
import { ThreadPool } from "./threads/pool.js";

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

/** A stored run is read under the folder's lock, so that it cannot move on between the reading and the resuming. */
async function resumed(kind: Job["kind"], request: RunRequest): Promise<Run> {
  const { out, force } = request;
  if (force) throw new InputError("--resume goes on with a run and --force replaces it. Give one of them.");
  if (out === undefined) throw new InputError("--resume needs --out, with the folder of the run.");
  await readCheckpoint(join(out, CHECKPOINT));
  const folder = await Folder.open(out, true);
  try {
    const stored = await readCheckpoint(folder.file(CHECKPOINT));
    const { games = stored.job.games, seed = stored.job.seed } = request;
    const job = await makeJob(kind, { ...request, games, seed });
    checkResumable(stored, job);
    return new Run(job, stored.tally, folder, request);
  } catch (error) {
    folder.close();
    throw error;
  }
}

/** Checks everything that can be checked before any work, and takes the folder. */
export async function openRun(kind: Job["kind"], request: RunRequest): Promise<Run> {
  threadCount(request.threads);
  if (request.resume) return resumed(kind, request);
  const job = await makeJob(kind, request);
  return new Run(job, emptyTally(job), await folderFor(request, kind, job), request);
}

export class Run {
  readonly gamesBefore: number;
  private readonly began = performance.now();
  private readonly backend: Backend;
  private executor: Executor | undefined;

  constructor(
    readonly job: Job,
    private readonly tally: Tally,
    private readonly folder: Folder | undefined,
    private readonly request: RunRequest,
  ) {
    const { threads } = request;
    this.gamesBefore = this.games;
    this.backend = request.backend ?? { flags: { threads }, start: () => new ThreadPool(job, threadCount(threads)) };
  }

  get games(): number {
    return this.tally.deals * gamesPerDeal(this.job);
  }

  /** How far a solve is that holds up the games, from 0 to 1. */
  get solving(): number | undefined {
    return this.executor?.solving?.();
  }

  get resumeCommand(): string {
    return runCommand(this.job, { ...this.backend.flags, out: this.folder?.path, resume: true });
  }

  /** Plays the games that are left, saves the result, and gives up the folder. */
  async finish(): Promise<Outcome> {
    const recorder = this.folder && new Recorder(this.folder, this.job, this.tally);
    try {
      const result = await this.play(recorder);
      const played = Math.max(0, (result.games ?? 0) - this.gamesBefore);
      return { result, played, saved: await recorder?.finish(result) };
    } catch (error) {
      if (!recorder || !(error instanceof RunError)) throw error;
      throw new RunError(
        `${error.message} When that is mended, go on from the last checkpoint with:\n  ${this.resumeCommand}`,
      );
    } finally {
      this.folder?.close();
    }
  }

  private async play(recorder: Recorder | undefined): Promise<Result> {
    const { job, request } = this;
    const onChunk = async (chunk: Chunk, games: number): Promise<void> => {
      await recorder?.add(chunk);
      request.onProgress?.(games);
    };
    this.executor = this.backend.start(job);
    try {
      await recorder?.start();
      // These load while the threads start. A fault in them surfaces where they are used.
      const analysis = import("../analysis/result.js");
      void Promise.allSettled([analysis, recorder && loadExporters()]);
      const tally = await playJob(job, this.tally, this.executor, { signal: request.signal, onChunk });
      return (await analysis).resultOf(job, tally, (performance.now() - this.began) / 1000, () => this.optimalMean());
    } finally {
      await this.executor.close();
      this.executor = undefined;
    }
  }

  private optimalMean(): number {
    return this.executor?.optimalMean?.() ?? new Solver(tablesFor(this.job.rules)).solution().optimalMean;
  }
}
