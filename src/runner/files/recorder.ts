import { join } from "node:path";
import type { Result } from "../../report/record.js";
import type { Job } from "../job.js";
import type { Chunk, Tally } from "../tally.js";
import { writeCheckpoint } from "./checkpoint.js";
import { CHECKPOINT, type Folder, GAMES, GAMES_SO_FAR } from "./folder.js";
import type { GamesFile } from "./games-file.js";

const CHECKPOINT_MS = 2000;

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
    if (this.job.perGame) this.games = new (await import("./games-file.js")).GamesFile(this.folder, this.job);
    await this.games?.start(this.tally);
    await this.checkpoint();
  }

  async add(chunk: Chunk): Promise<void> {
    await this.games?.add(chunk);
    if (performance.now() - this.savedAt > CHECKPOINT_MS) await this.checkpoint();
  }

  /** A failure wipes an agent's figures. If they were there before this resume, they are kept, and this says where. */
  async keepEarlierResult({ agents }: Result): Promise<string | undefined> {
    const tally = this.resumedFrom;
    if (!tally || !agents.some(({ failure }, agent) => failure && !tally.faults[agent])) return undefined;
    const path = await this.folder.setAside("before-failure");
    await writeCheckpoint(join(path, CHECKPOINT), { job: this.job, tally });
    return path;
  }

  /** Writes the result, and returns the names of its files. */
  async finish(result: Result): Promise<string[]> {
    await this.checkpoint();
    // When every agent has failed there are no games to show, and the rows so far wait for another try.
    const games = this.games && result.games !== 0 ? [GAMES] : [];
    if (games.length > 0) await this.games?.finish(this.tally);
    return [
      ...(await this.folder.save(result, [CHECKPOINT, ...games, ...(this.games ? [GAMES_SO_FAR] : [])])),
      ...games,
    ];
  }

  private async checkpoint(): Promise<void> {
    await this.games?.flush();
    await writeCheckpoint(this.folder.file(CHECKPOINT), { job: this.job, tally: this.tally });
    this.savedAt = performance.now();
  }
}
