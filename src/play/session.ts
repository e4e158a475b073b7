import { Dealer } from "../engine/deal.js";
import { Game } from "../engine/game.js";
import { tablesFor } from "../engine/rule-tables.js";
import type { Rules } from "../engine/rules.js";
import { Hand } from "./hand.js";

export const MOST_SEATS = 12;

export interface GameSetup {
  rules: Rules;
  seed: string;
  game: number;
  /** A bot's seat has what `--bot` said, which is read from `folder`. */
  seats: { name: string; bot?: string }[];
  folder: string;
  chosenSeed: boolean;
  coach: boolean;
}

/** A game between people, with what the engine does not know: names, holds, and whether it had help. */
export class Session {
  readonly game: Game;
  readonly hand = new Hand();
  hinted = false;

  constructor(readonly setup: GameSetup) {
    this.game = new Game(tablesFor(setup.rules), new Dealer(setup.seed), setup.game, setup.seats.length);
  }

  get names(): string[] {
    return this.setup.seats.map(({ name }) => name);
  }

  /** The people's totals, or why they count for no high score. */
  highScores(): { name: string; total: number }[] | string {
    const { seats, chosenSeed, coach } = this.setup;
    if (chosenSeed) return "a chosen seed";
    if (coach || this.hinted) return "hints or coaching";
    return seats.flatMap(({ name, bot }, at) =>
      bot === undefined ? [{ name, total: this.game.cards[at].total }] : [],
    );
  }
}
