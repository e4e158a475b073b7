import type { Standing, View } from "./agent.js";
import { type Dealer, THROWS_PER_TURN } from "./deal.js";
import { firstRoll, freshFaces, REROLLS, rollAfter, rollOf } from "./dice.js";
import { IllegalMoveError } from "./errors.js";
import { boxOf, isKeep, moveOf, type Position } from "./moves.js";
import { Scorecard } from "./scorecard.js";
import type { Tables } from "./tables.js";

/** One game in progress. The dice are always rolled and waiting for a move, until it is over. */
export class Game implements Position {
  readonly cards: Scorecard[] = [];
  /** Every move so far. With the seed, they make the game again. */
  readonly moves: number[] = [];
  /** The seat to move, from 1. */
  seat = 1;
  roll = 0;
  rollsLeft = REROLLS;
  over = false;
  private readonly hands: number[][] = [];
  /** What the seat to move sees of the cards. Costly to build, so the views of one turn share it. */
  private seen: { own: Standing; opponents: Standing[] } | undefined;

  constructor(
    readonly tables: Tables,
    readonly dealer: Dealer,
    readonly number: number,
    seats: number,
  ) {
    for (let seat = 1; seat <= seats; seat++) {
      this.cards.push(new Scorecard(tables));
      this.hands.push(dealer.hand(seat, number));
    }
    this.roll = firstRoll(this.thrown);
  }

  /** The game in which a player has this view. */
  static at(tables: Tables, dealer: Dealer, view: View): Game {
    const game = new Game(tables, dealer, view.game, view.opponents.length + 1);
    for (const standing of [view, ...view.opponents]) game.cards[standing.seat - 1] = Scorecard.from(tables, standing);
    game.seat = view.seat;
    game.roll = rollOf(view.dice);
    game.rollsLeft = view.rollsLeft;
    return game;
  }

  /** The card of the seat to move. */
  get card(): Scorecard {
    return this.cards[this.seat - 1];
  }

  get sheet(): number {
    return this.card.sheet;
  }

  /** The throw that made the dice now showing. */
  get thrown(): number {
    return this.hands[this.seat - 1][this.card.turns * THROWS_PER_TURN + REROLLS - this.rollsLeft];
  }

  /** The same deal, before its first move. */
  restarted(): Game {
    return new Game(this.tables, this.dealer, this.number, this.cards.length);
  }

  view(): View {
    this.seen ??= this.seeCards();
    const { own, opponents } = this.seen;
    return {
      dice: freshFaces(this.roll),
      rollsLeft: this.rollsLeft,
      round: this.card.turns + 1,
      game: this.number,
      seat: this.seat,
      choices: this.card.choices(this.roll),
      open: own.open,
      card: own.card,
      upperTotal: own.upperTotal,
      yahtzeeBonus: own.yahtzeeBonus,
      total: own.total,
      opponents,
    };
  }

  /** Checks an action and applies it. An illegal one throws and changes nothing. */
  step(action: unknown): void {
    if (this.over) throw new IllegalMoveError("The game is over.");
    this.apply(moveOf(this.tables, this, action));
  }

  /** Applies a move that is known to be legal. */
  apply(move: number): void {
    this.moves.push(move);
    if (isKeep(move)) {
      this.rollsLeft--;
      this.roll = rollAfter(move, this.thrown);
    } else {
      this.card.fill(boxOf(move), this.roll);
      this.passDice();
    }
  }

  private passDice(): void {
    this.seen = undefined;
    for (let asked = 0; asked < this.cards.length; asked++) {
      this.seat = (this.seat % this.cards.length) + 1;
      if (this.card.full) continue;
      this.rollsLeft = REROLLS;
      this.roll = firstRoll(this.thrown);
      return;
    }
    this.over = true;
  }

  private seeCards(): { own: Standing; opponents: Standing[] } {
    const opponents: Standing[] = [];
    for (let seat = 1; seat <= this.cards.length; seat++) {
      if (seat !== this.seat) opponents.push(this.cards[seat - 1].standing(seat));
    }
    return { own: this.card.standing(this.seat), opponents };
  }
}
