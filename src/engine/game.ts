import { IllegalMoveError } from "../common/errors.js";
import type { Standing, View } from "./agent.js";
import type { Dealer } from "./deal.js";
import { boxOf, isKeep, moveOf, type Position } from "./moves.js";
import type { RuleTables } from "./rule-tables.js";
import { Scorecard } from "./scorecard.js";

/** A game's position as plain data, which can cross threads. */
export interface GameSnapshot extends Pick<DealtGame, "number" | "seat" | "roll" | "rollsLeft"> {
  standings: Standing[];
  left?: readonly number[];
}

const NOBODY: readonly number[] = [];

/** One game in progress. The dice are always rolled and waiting for a move, until it is over. */
export class DealtGame implements Position {
  readonly cards: Scorecard[] = [];
  /** Every move so far. With the seed, they make the game again. */
  readonly moves: number[] = [];
  /** The seat to move, from 1. */
  seat = 1;
  roll = 0;
  rollsLeft: number;
  over = false;
  /** The seats of those who have left, in the order in which they did. */
  left: readonly number[] = NOBODY;
  private readonly hands: number[][] = [];
  /** What the seat to move sees of the cards. Costly to build, so the views of one turn share it. */
  private seen: { own: Standing; opponents: Standing[] } | undefined;

  constructor(
    readonly tables: RuleTables,
    readonly dealer: Dealer,
    readonly number: number,
    seats: number,
  ) {
    for (let seat = 1; seat <= seats; seat++) {
      this.cards.push(new Scorecard(tables));
      this.hands.push(dealer.hand(seat, number));
    }
    this.rollsLeft = tables.rerolls;
    this.roll = tables.dice.rollThrown(this.thrown);
  }

  static restore(tables: RuleTables, dealer: Dealer, { number, standings, ...turn }: GameSnapshot): DealtGame {
    const game = new DealtGame(tables, dealer, number, standings.length);
    for (const [at, standing] of standings.entries()) game.cards[at] = Scorecard.from(tables, standing);
    return Object.assign(game, turn);
  }

  /** Starts from these cards, one for each seat. The first with the fewest turns moves, and is dealt that turn's dice. */
  startFrom(cards: readonly Scorecard[]): void {
    for (const [at, card] of cards.entries()) this.cards[at] = card.copy();
    const fewest = Math.min(...cards.map(({ full, turns }) => (full ? Number.POSITIVE_INFINITY : turns)));
    // The dice pass to it from the seat before.
    this.seat = cards.findIndex(({ full, turns }) => !full && turns === fewest);
    this.passDice();
  }

  snapshot(): GameSnapshot {
    const { number, seat, roll, rollsLeft, left } = this;
    return { number, seat, roll, rollsLeft, left, standings: this.standings() };
  }

  standings(): Standing[] {
    return this.cards.map((card, at) => card.standing(at + 1));
  }

  /** The card of the seat to move. */
  get card(): Scorecard {
    return this.cards[this.seat - 1];
  }

  get lastMove(): number {
    return this.moves[this.moves.length - 1];
  }

  get sheet(): number {
    return this.card.sheet;
  }

  /** The throw that made the dice now showing. */
  get thrown(): number {
    return this.hands[this.seat - 1][this.card.turns * this.dealer.perTurn + this.tables.rerolls - this.rollsLeft];
  }

  get faces(): readonly number[] {
    return this.tables.dice.faces[this.roll];
  }

  /** Whether the dice show the first roll of a turn. */
  get turnStarts(): boolean {
    return this.rollsLeft === this.tables.rerolls;
  }

  /** The same deal, before its first move. */
  restarted(): DealtGame {
    return new DealtGame(this.tables, this.dealer, this.number, this.cards.length);
  }

  view(): View {
    this.seen ??= this.seeCards();
    const { own, opponents } = this.seen;
    return {
      dice: this.tables.dice.freshFaces(this.roll),
      rollsLeft: this.rollsLeft,
      round: this.card.turns + 1,
      game: this.number,
      seat: this.seat,
      choices: this.card.choices(this.roll, this.rollsLeft),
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
      this.roll = this.tables.dice.rollAfter(move, this.thrown);
    } else {
      this.card.fill(boxOf(move), this.roll, this.rollsLeft);
      this.passDice();
    }
  }

  /** Ends the turn with points that a score pad was told of. It is no move, since the dice are unknown. */
  write(box: number, points: number): void {
    this.card.write(box, points);
    this.passDice();
  }

  writeYahtzeeBonus(): void {
    this.card.addYahtzeeBonus(this.tables.rules.yahtzeeBonus);
    this.seen = undefined;
  }

  hasLeft(seat: number): boolean {
    return this.left.length > 0 && this.left.includes(seat);
  }

  /** That seat has no more turns, and is nobody's opponent. */
  leave(seat: number): void {
    this.left = [...this.left, seat];
    this.seen = undefined;
    if (seat === this.seat) this.passDice();
  }

  /** Adds a last seat, with an empty card and that seat's dice. */
  join(): void {
    this.cards.push(new Scorecard(this.tables));
    this.hands.push(this.dealer.hand(this.cards.length, this.number));
    this.seen = undefined;
  }

  /** Gives the dice to the next seat whose card is not full, or ends the game. */
  passDice(): void {
    this.seen = undefined;
    for (let asked = 0; asked < this.cards.length; asked++) {
      this.seat = (this.seat % this.cards.length) + 1;
      if (this.card.full || this.hasLeft(this.seat)) continue;
      this.rollsLeft = this.tables.rerolls;
      this.roll = this.tables.dice.rollThrown(this.thrown);
      return;
    }
    this.over = true;
  }

  private seeCards(): { own: Standing; opponents: Standing[] } {
    const opponents: Standing[] = [];
    for (let seat = 1; seat <= this.cards.length; seat++) {
      if (seat !== this.seat && !this.hasLeft(seat)) opponents.push(this.cards[seat - 1].standing(seat));
    }
    return { own: this.card.standing(this.seat), opponents };
  }
}
