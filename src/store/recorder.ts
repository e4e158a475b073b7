import { existsSync } from "node:fs";
import { appendFile, rm } from "node:fs/promises";
import { resolve } from "node:path";
import type { Result } from "../analysis/record.js";
import type { Chunk, Tally } from "../analysis/tally.js";
import type { Job } from "../job/job.js";
import { changeFiles, writeAtomically, writing } from "./atomic.js";
import { checkpointText } from "./checkpoint.js";
import type { Folder, Saved, Saving } from "./folder.js";
import { savingOf } from "./folder.js";
import { GameRows } from "./game-rows.js";
import { MoveRows } from "./move-rows.js";
import type { FinishedTask, Pending } from "./pending.js";
import { pendingLine, readPending } from "./pending.js";
import { RowsFile } from "./rows-file.js";
import { CHECKPOINT, NEXT, PARTIAL, PENDING, SLOW_GAMES, WORKING_FILES } from "./run-files.js";

const CHECKPOINT_MS = 2000;

/** How a run begins in its folder. */
export interface Beginning {
  /** The prefix of the checkpoint that it goes on from. Without this, it starts from its first game. */
  from?: "" | typeof NEXT;
  /** The job as that checkpoint has it. */
  stored?: Job;
  /** The agents that have games in the file of slow games. */
  slow?: number[];
  /** The folder holds this same run, without sums that are now needed. That is kept aside. */
  restarting?: boolean;
}

/** Keeps a run's folder in step with its tally, so that the run can go on from there whatever stops it. */
export class Recorder {
  /** Whether the folder holds a checkpoint of this run. */
  resumable = false;
  private readonly streams: RowsFile[];
  /** Lines take turns, so that they cannot mix. */
  private appending = Promise.resolve();
  private saveAt = 0;
  /** Where a resumed run stood. */
  private resumedFrom: Tally | undefined;
  /** Goes before the names of its working files. */
  private readonly prefix: string;

  constructor(
    private readonly folder: Folder,
    private readonly job: Job,
    private readonly tally: Tally,
    private readonly beginning: Beginning,
  ) {
    this.prefix = beginning.from ?? (folder.holdsEarlier ? NEXT : "");
    const rows = [job.perGame && new GameRows(job), job.perMove && new MoveRows(job)];
    this.streams = rows.flatMap((each) => (each ? new RowsFile(this.working(each.name + PARTIAL), each) : []));
  }

  /** Where the threads keep the games of slow agents. */
  get slowGames(): string {
    return resolve(this.working(SLOW_GAMES));
  }

  /** What a resumed run had played beyond its checkpoint. */
  async pending(): Promise<Pending | undefined> {
    return this.beginning.from === undefined ? undefined : readPending(this.working(PENDING));
  }

  async start(): Promise<void> {
    const { folder, job, tally } = this;
    if (this.beginning.from === undefined) {
      // What another run left must be gone before this one's checkpoint is there to be resumed with it.
      await changeFiles({ remove: WORKING_FILES.map((name) => this.working(name)), journalIn: folder.path });
      await writeAtomically(this.working(CHECKPOINT), checkpointText({ job, tally }));
    }
    this.resumable = true;
    this.saveAt = performance.now() + CHECKPOINT_MS;
    if (tally.deals > 0 && this.prefix === "") this.resumedFrom = structuredClone(tally);
    for (const stream of this.streams) await stream.start(tally, folder.file(this.prefix + stream.rows.name));
  }

  addPending(chunk: Chunk, finished: FinishedTask): Promise<void> {
    const path = this.working(PENDING);
    const line = pendingLine(chunk, finished);
    this.appending = this.appending.then(() => writing(path, () => appendFile(path, line)));
    return this.appending;
  }

  async add(chunk: Chunk): Promise<void> {
    for (const stream of this.streams) await stream.add(chunk);
    const pending = this.working(PENDING);
    if (performance.now() < this.saveAt && !existsSync(pending)) return;
    await this.checkpoint();
    await writing(pending, () => rm(pending, { force: true }));
  }

  async finish(result: Result, alone: Result[]): Promise<Saved> {
    await this.appending;
    await this.checkpoint();
    // When every agent has failed there are no games to show, and the rows so far wait for another try.
    const finished = result.games === 0 ? [] : this.streams;
    const games = finished.map(({ rows }) => rows.name);
    for (const stream of finished) await stream.dropFailed(this.tally);
    const { files, empty } = await savingOf(result, alone);
    const saving = {
      files,
      empty: empty && this.prefix === NEXT,
      kept: this.kept(games),
      aside: this.aside(result),
    };
    const saved = await this.folder.save(saving);
    if (saved.spared && this.tally.deals === 0 && result.agents.every(({ failure }) => failure)) {
      await changeFiles({ remove: WORKING_FILES.map((name) => this.working(name)), journalIn: this.folder.path });
    }
    return saved.spared ? saved : { ...saved, files: [...saved.files, ...games] };
  }

  private working(name: string): string {
    return this.folder.file(this.prefix + name);
  }

  /** Its own working files under their lasting names, and those of an unfinished run that was to replace it. */
  private kept(finished: string[]): [string, string][] {
    const own = WORKING_FILES.filter(
      (name) => !name.endsWith(PARTIAL) || this.streams.some(({ rows }) => rows.name + PARTIAL === name),
    );
    const others = this.prefix === NEXT ? [] : WORKING_FILES.map((name) => NEXT + name);
    const renames = own.map((name): [string, string] => [
      this.prefix + name,
      finished.find((each) => each + PARTIAL === name) ?? name,
    ]);
    return [...renames, ...others.map((name): [string, string] => [name, name])].filter(([from]) =>
      existsSync(this.folder.file(from)),
    );
  }

  /** A failure wipes an agent's figures. If they were there before this resume, they are kept. */
  private aside({ agents }: Result): Saving["aside"] {
    const tally = this.resumedFrom;
    if (this.beginning.restarting) return { name: "before-restart", files: {} };
    if (!tally || !agents.some(({ failure }, agent) => failure && !tally.faults[agent])) return undefined;
    return { name: "before-failure", files: { [CHECKPOINT]: checkpointText({ job: this.job, tally }) } };
  }

  private async checkpoint(): Promise<void> {
    const began = performance.now();
    for (const stream of this.streams) await stream.flush();
    await writeAtomically(this.working(CHECKPOINT), checkpointText({ job: this.job, tally: this.tally }));
    // The reviews of many agents make a large checkpoint, which must not take more than a tenth of the time.
    this.saveAt = performance.now() + Math.max(CHECKPOINT_MS, 10 * (performance.now() - began));
  }
}
