import { realpath, rm, stat, utimes } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { InputError, messageOf } from "../common/errors.js";
import { savedForm } from "../play/saved-form.js";
import type { GameSetup } from "../play/seats.js";
import type { Session } from "../play/session.js";
import { dataFolder, newFileIn, readAll, readEach, store, type Warn } from "./data-folder.js";
import { lock, type Unlock } from "./lock.js";
import { GAME_FORMAT, type GameFile, gameIn, idOf, pathOfId } from "./past-games.js";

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

  static async start(session: Session, warn: Warn): Promise<SavedGame> {
    const path = await realPathOf(newFileIn(dataFolder("games")));
    return new SavedGame(session, path, await lock(path), warn);
  }

  /**
   * A game by its ID or its file, finished or not. A file from elsewhere stays as it is, and `adopt` makes its copy
   * fit to be played here.
   */
  static async named(typed: string, warn: Warn, adopt: (setup: GameSetup) => void): Promise<SavedGame> {
    const found = await pathOfId(typed);
    if (!found) {
      const { session } = await gameIn(typed, warn);
      adopt(session.setup);
      return SavedGame.start(session, warn);
    }
    const path = await realPathOf(join(dataFolder("games"), basename(found)));
    const unlock = await lock(path);
    if (!unlock) throw new InputError("That game is open in another terminal. Quit it there first.");
    const saved = new SavedGame((await gameIn(typed, warn)).session, path, unlock, warn);
    saved.finished = dirname(found) === dataFolder("finished");
    return saved;
  }

  /** The latest unfinished game that is not being played in another terminal. */
  static async latest(warn: Warn): Promise<SavedGame> {
    const all = await readAll(dataFolder("games"), GAME_FORMAT, warn);
    for (const found of all.sort((a, b) => (a.savedAt < b.savedAt ? 1 : -1))) {
      const path = await realPathOf(found.path);
      const unlock = await lock(path);
      if (!unlock) continue;
      // It may have moved on, or ended, before the lock was ours.
      for await (const { session } of readEach([path], GAME_FORMAT, warn))
        return new SavedGame(session, path, unlock, warn);
      unlock();
    }
    const why =
      all.length > 0 ? "The unfinished game is open in another terminal" : "There is no unfinished game to resume";
    throw new InputError(`${why}. Start a new one with: yahtzee-sim play`);
  }

  /**
   * Changes a game that is not being played, which keeps its date and so its place among the others. Returns false if
   * it is open in another terminal.
   */
  static async amend({ path }: GameFile, change: (session: Session) => void, warn: Warn): Promise<boolean> {
    const unlock = await lock(await realPathOf(join(dataFolder("games"), basename(path))));
    if (!unlock) return false;
    try {
      for await (const { session, savedAt } of readEach([path], GAME_FORMAT, warn)) {
        const { atime, mtime } = await stat(path);
        change(session);
        await store(path, { ...savedForm(session), savedAt });
        await utimes(path, atime, mtime);
        return true;
      }
      return false;
    } finally {
      unlock();
    }
  }

  get id(): string {
    return idOf(this.path);
  }

  /** Play goes on if this fails, with one warning. */
  save(): Promise<void> {
    const contents = savedForm(this.session);
    this.writing = this.writing.then(async () => {
      const problem = await store(this.path, contents).then(() => undefined, messageOf);
      if (problem && this.safe) this.warn(`${problem} You can play on, but this game is not being saved.`);
      this.safe = problem === undefined;
      // It is being played again.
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
    if (!this.finished) return;
    // The latest finished game is found by its file's time, which a later look at an old one must not move.
    const ended = new Date(this.session.endedAt as string);
    await Promise.allSettled([utimes(this.finishedPath, ended, ended), rm(this.path, { force: true })]);
  }

  private get finishedPath(): string {
    return join(dataFolder("finished"), basename(this.path));
  }

  close(): void {
    this.unlock?.();
  }
}
