import type { Category } from "./boxes.js";

/** Keep these faces and reroll the rest, or write the dice in a box. */
export type Action = { keep: readonly number[] } | { score: Category };

/** A box that the dice may go in, and what that pays. */
export interface Choice {
  category: Category;
  points: number;
  yahtzeeBonus: number;
}

/** Points by filled box. */
export type Card = Partial<Record<Category, number>>;

/** One player's card and its sums. */
export interface Standing {
  seat: number;
  /** The boxes still to fill. */
  open: Category[];
  card: Card;
  upperTotal: number;
  yahtzeeBonus: number;
  /** The boxes and the bonuses earned so far. */
  total: number;
}

/** What a player knows when it must move. It is a copy: changing it changes nothing in the game. */
export interface View extends Readonly<Standing> {
  /** Five faces, ascending. */
  readonly dice: number[];
  readonly rollsLeft: number;
  readonly round: number;
  readonly game: number;
  /** The boxes that these dice may go in, in card order. */
  readonly choices: Choice[];
  readonly opponents: Standing[];
}

/** Anything that plays: a person, a built-in agent or a user's bot. */
export interface Agent {
  decide(view: View): Action | Promise<Action>;
}
