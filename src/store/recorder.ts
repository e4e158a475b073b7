import { existsSync } from "node:fs";
import { appendFile, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Result } from "../analysis/record.js";
import type { Chunk, Tally } from "../analysis/tally.js";
import type { Job } from "../job/job.js";
import { writeAtomically, writing } from "./atomic.js";
import { type Checkpoint, checkpointText } from "./checkpoint.js";
import type { Folder, Saved } from "./folder.js";
import { GamesFile } from "./games-file.js";
import { type Part, type Pending, pendingLine, readPending } from "./pending.js";
import { CHECKPOINT, GAMES, GAMES_SO_FAR, PENDING } from "./run-files.js";

const CHECKPOINT_MS = 2000;

/** Keeps a run's folder in step with its tally, so that the run can go on from there whatever stops it. */
export class Recorder {
  /** Whether the folder holds a checkpoint of this run. */
  resumable = false;
  private games: GamesFile | undefined;
  /** Lines take turns, so that they cannot mix. */
  private appending = Promise.resolve();
  private saveAt = 0;
  private earlier: string | undefined;
  /** Where a resumed run stood. */
  private resumedFrom: Tally | undefined;

  constructor(
    private readonly folder: Folder,
    private readonly job: Job,
    private readonly tally: Tally,
  ) {}

  /** Returns what a resumed run had played beyond its checkpoint. A new run replaces the earlier one whole, or not at all. */
  async start(resuming: boolean, outdated?: Checkpoint): Promise<Pending | undefined> {
    const { folder, job, tally } = this;
    if (outdated) this.earlier = await this.setAside("before-restart", outdated);
    if (!resuming || outdated) await folder.replace({ [CHECKPOINT]: checkpointText({ job, tally }) }, []);
    this.resumable = true;
    this.saveAt = performance.now() + CHECKPOINT_MS;
    if (tally.deals > 0) this.resumedFrom = structuredClone(tally);
    if (job.perGame) this.games = new GamesFile(folder, job);
    await this.games?.start(tally);
    return readPending(folder.file(PENDING));
  }

  addPart(chunk: Chunk, part: Part): Promise<void> {
    const [path, line] = [this.folder.file(PENDING), pendingLine(chunk, part)];
    this.appending = this.appending.then(() => writing(path, () => appendFile(path, line)));
    return this.appending;
  }

  async add(chunk: Chunk): Promise<void> {
    await this.games?.add(chunk);
    const pending = this.folder.file(PENDING);
    if (performance.now() < this.saveAt && !existsSync(pending)) return;
    await this.checkpoint();
    await rm(pending, { force: true });
  }

  /** A failure wipes an agent's figures. If they were there before this resume, they are kept, and this says where. */
  private async keepEarlierResult({ agents }: Result): Promise<string | undefined> {
    const tally = this.resumedFrom;
    if (!tally || !agents.some(({ failure }, agent) => failure && !tally.faults[agent])) return undefined;
    return this.setAside("before-failure", { job: this.job, tally });
  }

  private async setAside(name: string, checkpoint: Checkpoint): Promise<string> {
    const path = await this.folder.setAside(name);
    await writeAtomically(join(path, CHECKPOINT), checkpointText(checkpoint));
    return path;
  }

  async finish(result: Result, alone: Result[]): Promise<Saved> {
    await this.appending;
    const earlier = (await this.keepEarlierResult(result)) ?? this.earlier;
    await this.checkpoint();
    // When every agent has failed there are no games to show, and the rows so far wait for another try.
    const games = this.games && result.games !== 0 ? [GAMES] : [];
    if (games.length > 0) await this.games?.finish(this.tally);
    const files = await this.folder.save(
      result,
      [CHECKPOINT, PENDING, ...games, ...(this.games ? [GAMES_SO_FAR] : [])],
      alone,
    );
    return { path: this.folder.path, files: [...files, ...games], earlier };
  }

  private async checkpoint(): Promise<void> {
    const began = performance.now();
    await this.games?.flush();
    await writeAtomically(this.folder.file(CHECKPOINT), checkpointText({ job: this.job, tally: this.tally })); // The reviews of many agents make a large checkpoint, which must not take more than a tenth of the time.
    this.saveAt = performance.now() + Math.max(CHECKPOINT_MS, 10 * (performance.now() - began));
  }
}
