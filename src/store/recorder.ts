import { join } from "node:path";
import type { Job } from "../analysis/job.js";
import type { Result } from "../analysis/record.js";
import type { Chunk, Tally } from "../analysis/tally.js";
import { writeCheckpoint } from "./checkpoint.js";
import { CHECKPOINT, type Folder, GAMES, GAMES_SO_FAR } from "./folder.js";
import { GamesFile } from "./games-file.js";

const CHECKPOINT_MS = 2000;

export interface Saved {
  path: string;
  files: string[];
  /** Where the run as it stood before a resume is kept. */
  earlier?: string;
}

/** Keeps a run's folder in step with its tally, so that the run can go on from there whatever stops it. */
export class Recorder {
  private games: GamesFile | undefined;
  private savedAt = 0;
  /** Where a resumed run stood. */
  private resumedFrom: Tally | undefined;

  constructor(
    private readonly folder: Folder,
    private readonly job: Job,
    private readonly tally: Tally,
  ) {}

  async start(): Promise<void> {
    if (this.tally.deals > 0) this.resumedFrom = structuredClone(this.tally);
    if (this.job.perGame) this.games = new GamesFile(this.folder, this.job);
    await this.games?.start(this.tally);
    await this.checkpoint();
  }

  async add(chunk: Chunk): Promise<void> {
    await this.games?.add(chunk);
    if (performance.now() - this.savedAt > CHECKPOINT_MS) await this.checkpoint();
  }

  /** A failure wipes an agent's figures. If they were there before this resume, they are kept, and this says where. */
  private async keepEarlierResult({ agents }: Result): Promise<string | undefined> {
    const tally = this.resumedFrom;
    if (!tally || !agents.some(({ failure }, agent) => failure && !tally.faults[agent])) return undefined;
    const path = await this.folder.setAside("before-failure");
    await writeCheckpoint(join(path, CHECKPOINT), { job: this.job, tally });
    return path;
  }

  async finish(result: Result): Promise<Saved> {
    const earlier = await this.keepEarlierResult(result);
    await this.checkpoint();
    // When every agent has failed there are no games to show, and the rows so far wait for another try.
    const games = this.games && result.games !== 0 ? [GAMES] : [];
    if (games.length > 0) await this.games?.finish(this.tally);
    const files = await this.folder.save(result, [CHECKPOINT, ...games, ...(this.games ? [GAMES_SO_FAR] : [])]);
    return { path: this.folder.path, files: [...files, ...games], earlier };
  }

  private async checkpoint(): Promise<void> {
    await this.games?.flush();
    await writeCheckpoint(this.folder.file(CHECKPOINT), { job: this.job, tally: this.tally });
    this.savedAt = performance.now();
  }
}
