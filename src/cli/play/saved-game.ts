import { rm } from "node:fs/promises";
import * as v from "valibot";
import { Dealer, MOST_GAMES } from "../../engine/deal.js";
import { InputError, messageOf } from "../../engine/errors.js";
import { Game } from "../../engine/game.js";
import { actionOf } from "../../engine/moves.js";
import { tablesFor } from "../../engine/tables.js";
import { lock, type Unlock } from "../../runner/files/lock.js";
import { note } from "../terminal.js";
import { Hand } from "./hand.js";
import { dataFolder, newFileIn, readAll, STORED_RULES, STORED_TEXT, store } from "./store.js";

export const MOST_SEATS = 12;

const SETUP = v.object({
  rules: STORED_RULES,
  seed: STORED_TEXT,
  game: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MOST_GAMES)),
  /** A bot's seat has what `--bot` said, which is read from `folder`. */
  seats: v.pipe(
    v.array(v.object({ name: STORED_TEXT, bot: v.optional(v.string()) })),
    v.minLength(1),
    v.maxLength(MOST_SEATS),
  ),
  folder: v.string(),
  chosenSeed: v.boolean(),
  coach: v.boolean(),
});

const SAVED = v.object({
  ...SETUP.entries,
  savedAt: v.string(),
  hinted: v.boolean(),
  actions: v.array(v.unknown()),
  hand: v.object({ faces: v.array(v.number()), held: v.array(v.boolean()), move: v.number() }),
});

export type Setup = v.InferOutput<typeof SETUP>;

/** A game at the table and its file. The seed and the actions make it again, with the same dice to come. */
export class SavedGame {
  readonly game: Game;
  readonly hand = new Hand();
  hinted = false;
  /** False while the data folder cannot be written. */
  safe = true;
  private savedAt = "";
  private unlock: Unlock | undefined;
  /** Saves take turns, since they share a draft file. */
  private writing = Promise.resolve();

  private constructor(
    readonly setup: Setup,
    private readonly path: string,
  ) {
    this.game = new Game(tablesFor(setup.rules), new Dealer(setup.seed), setup.game, setup.seats.length);
  }

  static async start(setup: Setup): Promise<SavedGame> {
    const saved = new SavedGame(setup, newFileIn(dataFolder("games")));
    saved.unlock = await lock(saved.path);
    return saved;
  }

  /** The latest unfinished game that is not being played in another terminal. */
  static async latest(): Promise<SavedGame> {
    const all = await readAll(dataFolder("games"), SavedGame.read);
    for (const saved of all.sort((a, b) => (a.savedAt < b.savedAt ? 1 : -1))) {
      saved.unlock = await lock(saved.path);
      if (saved.unlock) return saved;
    }
    const why =
      all.length > 0 ? "The unfinished game is open in another terminal" : "There is no unfinished game to resume";
    throw new InputError(`${why}. Start a new one with: yahtzee-sim play`);
  }

  private static read(contents: unknown, path: string): SavedGame {
    const { savedAt, hinted, actions, hand, ...setup } = v.parse(SAVED, contents);
    const saved = new SavedGame(setup, path);
    saved.savedAt = savedAt;
    saved.hinted = hinted;
    Object.assign(saved.hand, hand);
    for (const action of actions) saved.game.step(action);
    return saved;
  }

  /** Play goes on if this fails, with one warning. */
  save(): Promise<void> {
    const { setup, hinted, hand, game } = this;
    const actions = game.moves.map((move) => actionOf(game.tables, move));
    const contents = structuredClone({ ...setup, savedAt: new Date().toISOString(), hinted, actions, hand });
    this.writing = this.writing.then(async () => {
      const problem = await store(this.path, contents).then(() => undefined, messageOf);
      if (problem && this.safe) note(`${problem} You can play on, but this game is not being saved.`);
      this.safe = problem === undefined;
    });
    return this.writing;
  }

  async discard(): Promise<void> {
    await rm(this.path, { force: true }).catch(() => {});
    this.unlock?.();
  }
}
