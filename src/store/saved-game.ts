import { rm } from "node:fs/promises";
import { InputError, messageOf } from "../common/errors.js";
import { readSavedForm, savedForm } from "../play/saved-form.js";
import { type GameSetup, Session } from "../play/session.js";
import { dataFolder, newFileIn, readAll, store, type Warn } from "./data-folder.js";
import { lock, type Unlock } from "./lock.js";

/** A session's file, which no other terminal can open meanwhile. */
export class SavedGame {
  /** False while the data folder cannot be written. */
  safe = true;
  /** Saves take turns, since they share a draft file. */
  private writing = Promise.resolve();

  private constructor(
    readonly session: Session,
    private readonly path: string,
    private readonly unlock: Unlock | undefined,
    private readonly warn: Warn,
  ) {}

  static async start(setup: GameSetup, warn: Warn): Promise<SavedGame> {
    const path = newFileIn(dataFolder("games"));
    return new SavedGame(new Session(setup), path, await lock(path), warn);
  }

  /** The latest unfinished game that is not being played in another terminal. */
  static async latest(warn: Warn): Promise<SavedGame> {
    const all = await readAll(dataFolder("games"), (contents, path) => ({ ...readSavedForm(contents), path }), warn);
    for (const { session, path } of all.sort((a, b) => (a.savedAt < b.savedAt ? 1 : -1))) {
      const unlock = await lock(path);
      if (unlock) return new SavedGame(session, path, unlock, warn);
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
    });
    return this.writing;
  }

  async discard(): Promise<void> {
    await rm(this.path, { force: true }).catch(() => {});
    this.unlock?.();
  }
}
