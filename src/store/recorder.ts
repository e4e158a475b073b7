import { existsSync } from "node:fs";
import type { Result } from "../analysis/record.js";
import type { Chunk, Tally } from "../analysis/tally.js";
import { type Job, keepsAnswers } from "../job/job.js";
import { AnswerRows } from "./answer-rows.js";
import { changeFiles, writeAtomically } from "./atomic.js";
import { checkpointText } from "./checkpoint.js";
import type { Folder, Saved, Saving } from "./folder.js";
import { savingOf } from "./folder.js";
import { GameRows } from "./game-rows.js";
import { Log } from "./log.js";
import { MoveRows } from "./move-rows.js";
import { wasChanged } from "./older-runs.js";
import { RowsFile } from "./rows-file.js";
import { CHECKPOINT, LOG, NEXT, PARTIAL, SLOW_GAMES, WORKING_FILES } from "./run-files.js";

const CHECKPOINT_MS = 2000;

/** How a run begins in its folder. */
export interface Beginning {
  /** The prefix of the checkpoint that it goes on from. Without this, it starts from its first game. */
  from?: "" | typeof NEXT;
  /** The job as that checkpoint has it. */
  stored?: Job;
  /** The folder holds this same run, without sums that are now needed. That is kept aside. */
  restarting?: boolean;
}

/** Keeps a run's folder in step with its tally, so that the run can go on from there whatever stops it. */
export class Recorder {
  /** Whether the folder holds a checkpoint of this run. */
  resumable = false;
  private readonly streams: RowsFile[];
  private readonly began = Date.now();
  private log!: Log;
  private saveAt = 0;
  /** Where a resumed run stood. */
  private resumedFrom: Tally | undefined;
  /** Goes before the names of its working files. */
  private readonly prefix: string;

  constructor(
    private readonly folder: Folder,
    private readonly job: Job,
    private tally: Tally,
    private readonly beginning: Beginning,
  ) {
    this.prefix = beginning.from ?? (folder.holdsEarlier ? NEXT : "");
    const rows = [
      job.perGame && new GameRows(job),
      job.perMove && new MoveRows(job),
      keepsAnswers(job) && new AnswerRows(job),
    ];
    this.streams = rows.flatMap((each) => (each ? new RowsFile(this.working(each.name + PARTIAL), each) : []));
  }

  /** What the run has paid for beyond its checkpoint. */
  async openLog(): Promise<Log> {
    const path = this.working(LOG);
    this.log = this.beginning.from === undefined ? new Log() : await Log.read(this.job, path, this.working(SLOW_GAMES));
    this.log.path = path;
    return this.log;
  }

  /** `tally` is where the run goes on from, which after a failure may be further back than it stood. */
  async start(tally: Tally): Promise<void> {
    const { folder, job, tally: stood } = this;
    this.tally = tally;
    if (this.beginning.from === undefined) {
      // What another run left must be gone before this one's checkpoint is there to be resumed with it.
      await changeFiles({ remove: WORKING_FILES.map((name) => this.working(name)), journalIn: folder.path });
    }
    if (this.beginning.from === undefined || tally !== stood)
      await writeAtomically(this.working(CHECKPOINT), checkpointText({ job, tally }));
    this.resumable = true;
    this.saveAt = performance.now() + CHECKPOINT_MS;
    if (stood.deals > 0 && this.prefix === "") this.resumedFrom = structuredClone(stood);
    for (const stream of this.streams) await stream.start(tally, folder.file(this.prefix + stream.rows.name));
  }

  async add(chunk: Chunk): Promise<void> {
    for (const stream of this.streams) await stream.add(chunk);
    if (performance.now() < this.saveAt && !this.log.holdsTasks) return;
    await this.checkpoint();
    this.log.cutDown();
  }

  async finish(result: Result, alone: Result[]): Promise<Saved> {
    const { tally, log } = this;
    await this.checkpoint();
    if (!log.holdsTasks) log.cutDown();
    // When every agent has failed there are no games to show, and the rows so far wait for another try.
    const finished = result.games === 0 ? [] : this.streams;
    const games = finished.map(({ rows }) => rows.name);
    // An agent that failed has no score, so its rows go. They stay in the working file, for when it is tried again.
    const sifted = tally.faults.some(Boolean) ? finished : [];
    const { files, empty } = await savingOf(result, alone);
    const saving = {
      files: { ...files, ...Object.fromEntries(sifted.map((stream) => [stream.rows.name, stream.counted(tally)])) },
      empty: empty && this.prefix === NEXT,
      kept: this.kept(sifted.length > 0 ? [] : games),
      aside: this.aside(result),
    };
    const saved = await this.folder.save(saving);
    if (!saved.spared && !tally.beforeFailure?.deals)
      await changeFiles({ remove: sifted.map(({ rows }) => this.folder.file(rows.name + PARTIAL)) });
    if (saved.spared && tally.deals === 0 && log.isEmpty && result.agents.every(({ failure }) => failure)) {
      await changeFiles({ remove: WORKING_FILES.map((name) => this.working(name)), journalIn: this.folder.path });
    }
    return saved.spared ? saved : { ...saved, files: [...new Set([...saved.files, ...games])] };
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

  /** A failure wipes an agent's figures, and a retry that is stopped has fewer games. What was there before is kept. */
  private aside({ agents }: Result): Saving["aside"] {
    const tally = this.resumedFrom;
    if (this.beginning.restarting) return { name: "before-restart", files: {} };
    const newlyFailed = agents.some(({ failure }, agent) => failure && !tally?.faults[agent]);
    if (!tally || (!newlyFailed && this.tally.deals >= tally.deals)) return undefined;
    return { name: "before-failure", files: { [CHECKPOINT]: checkpointText({ job: this.job, tally }) } };
  }

  private async checkpoint(): Promise<void> {
    const began = performance.now();
    for (const file of this.job.agents.flatMap(({ data = [] }) => data))
      if (wasChanged(file, this.began)) file.written = true;
    for (const stream of this.streams) await stream.flush();
    await writeAtomically(this.working(CHECKPOINT), checkpointText({ job: this.job, tally: this.tally }));
    // The reviews of many agents make a large checkpoint, which must not take more than a tenth of the time.
    this.saveAt = performance.now() + Math.max(CHECKPOINT_MS, 10 * (performance.now() - began));
  }
}
