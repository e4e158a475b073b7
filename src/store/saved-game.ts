import { realpath, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { InputError, messageOf } from "../common/errors.js";
import { readSavedForm, SAVED_VERSION, savedForm } from "../play/saved-form.js";
import { type GameSetup, Session } from "../play/session.js";
import { Unreadable } from "../play/stored.js";
import { dataFolder, filesIn, newFileIn, readAll, readEach, readOne, store, type Warn } from "./data-folder.js";
import { lock, type Unlock } from "./lock.js";

const FORMAT = {
  version: SAVED_VERSION,
  read: (contents: unknown, path: string) => ({ ...readSavedForm(contents), path }),
};

/** A game from a file, finished or not. */
export async function gameIn(path: string): Promise<{ session: Session; path: string }> {
  return readOne(path, FORMAT).catch((error) => {
    if (!(error instanceof Unreadable)) throw error;
    const problem = error.message.replace("is damaged", "is damaged, or is no saved game");
    throw new InputError(`${path} ${problem}. Give a game that play kept, or that the page exported.`);
  });
}

export async function latestFinished(warn: Warn): Promise<{ session: Session; path: string }> {
  const paths = await filesIn(dataFolder("finished"));
  const times = await Promise.all(
    paths.map((path) =>
      stat(path).then(
        ({ mtimeMs }) => mtimeMs,
        () => 0,
      ),
    ),
  );
  const newestFirst = [...paths.keys()].sort((a, b) => times[b] - times[a] || b - a).map((at) => paths[at]);
  for await (const game of readEach(newestFirst, FORMAT, warn)) return game;
  throw new InputError("There is no finished game to review. Play one with yahtzee-sim play, or give a game's file.");
}

/** A path without its symbolic links, by which a game is locked. Its last parts need not exist yet. */
const realPathOf = (path: string): Promise<string> =>
  realpath(path).catch(async () =>
    dirname(path) === path ? path : join(await realPathOf(dirname(path)), basename(path)),
  );

/** A session's file, which no other terminal can open meanwhile. */
export class SavedGame {
  /** False while the data folder cannot be written. */
  safe = true;
  /** Saves take turns, since they share a draft file. */
  private writing = Promise.resolve();
  private finished = false;

  private constructor(
    readonly session: Session,
    private readonly path: string,
    private readonly unlock: Unlock | undefined,
    private readonly warn: Warn,
  ) {}

  static async start(setup: GameSetup, warn: Warn): Promise<SavedGame> {
    const path = await realPathOf(newFileIn(dataFolder("games")));
    return new SavedGame(new Session(setup), path, await lock(path), warn);
  }

  /** The latest unfinished game that is not being played in another terminal. */
  static async latest(warn: Warn): Promise<SavedGame> {
    const all = await readAll(dataFolder("games"), FORMAT, warn);
    for (const found of all.sort((a, b) => (a.savedAt < b.savedAt ? 1 : -1))) {
      const path = await realPathOf(found.path);
      const unlock = await lock(path);
      if (!unlock) continue;
      // It may have moved on, or ended, before the lock was ours.
      for await (const { session } of readEach([path], FORMAT, warn)) return new SavedGame(session, path, unlock, warn);
      unlock();
    }
    const why =
      all.length > 0 ? "The unfinished game is open in another terminal" : "There is no unfinished game to resume";
    throw new InputError(`${why}. Start a new one with: yahtzee-sim play`);
  }

  /** Play goes on if this fails, with one warning. */
  save(): Promise<void> {
    const contents = savedForm(this.session);
    this.writing = this.writing.then(async () => {
      const problem = await store(this.path, contents).then(() => undefined, messageOf);
      if (problem && this.safe) this.warn(`${problem} You can play on, but this game is not being saved.`);
      this.safe = problem === undefined;
      // The last move was taken back.
      if (this.finished && this.safe) await rm(this.finishedPath, { force: true }).catch(() => {});
      this.finished &&= !this.safe;
    });
    return this.writing;
  }

  /** Moves the game among the finished ones. */
  async finish(): Promise<void> {
    const problem = await store(this.finishedPath, savedForm(this.session)).then(() => undefined, messageOf);
    if (problem && this.safe) this.warn(`${problem} The game stays among the unfinished ones, in ${this.path}.`);
    this.finished = problem === undefined;
    if (this.finished) await rm(this.path, { force: true }).catch(() => {});
  }

  private get finishedPath(): string {
    return join(dataFolder("finished"), basename(this.path));
  }

  close(): void {
    this.unlock?.();
  }
}
