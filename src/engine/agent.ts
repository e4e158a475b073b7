import type { Category } from "./boxes.js";

/** Keep these faces and reroll the rest, or write the dice in a box. */
export type Action<Box extends string = Category> = { keep: readonly number[] } | { score: Box };

/** A box that the dice may go in, and what that pays. */
export interface Choice<Box extends string = Category> {
  category: Box;
  points: number;
  yahtzeeBonus: number;
}

/** Points by filled box. */
export type Card<Box extends string = Category> = Partial<Record<Box, number>>;

/** One player's card and its sums. */
export interface Standing<Box extends string = Category> {
  seat: number;
  /** The boxes still to fill. */
  open: Box[];
  card: Card<Box>;
  upperTotal: number;
  yahtzeeBonus: number;
  /** The boxes and the bonuses earned so far. */
  total: number;
}

/** What a player knows when it must move. It is a copy: changing it changes nothing in the game. */
export interface View<Box extends string = Category> extends Readonly<Standing<Box>> {
  /** The faces, ascending. */
  readonly dice: number[];
  readonly rollsLeft: number;
  readonly round: number;
  readonly game: number;
  /** The boxes that these dice may go in, in card order. */
  readonly choices: Choice<Box>[];
  readonly opponents: Standing<Box>[];
  /** In a run that forgives bad answers, when the last one was refused: what it was, and why. */
  readonly refused?: { answer: unknown; why: string };
}

/** Anything that plays: a person, a built-in agent or a user's bot. One that answers in words is an `Agent<Category, string>`. */
export interface Agent<Box extends string = Category, Answer = Action<Box>> {
  decide(view: View<Box>): Answer | Promise<Answer>;
}
