/** Many games of one seat, as columns: the fast twin of `Game`, whose objects would not fit in the processor's cache. */

import { type Dealer, type HandShape, handShape } from "../engine/deal.js";
import { FinalCards } from "../engine/final-cards.js";
import { boxOf, isKeep } from "../engine/moves.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { MOST_BOXES } from "../engine/rules.js";
import type { CardState } from "../engine/scorecard.js";
import { Scorecard } from "../engine/scorecard.js";
import type { TurnLog } from "../engine/turn-log.js";
import { numberedMove } from "./numbered-actions.js";

export class PackedGames {
  /** The cards so far. */
  readonly cards: FinalCards;
  readonly sheets: Int32Array;
  readonly rolls: Uint16Array;
  /** 0 once a game is over. */
  readonly rollsLeft: Uint8Array;
  private readonly throws: Uint16Array;
  private readonly shape: HandShape;
  private readonly empty: Scorecard;

  constructor(
    readonly tables: RuleTables,
    count: number,
  ) {
    this.cards = new FinalCards(count);
    this.sheets = new Int32Array(count);
    this.rolls = new Uint16Array(count);
    this.shape = handShape(tables.rules);
    this.rollsLeft = new Uint8Array(count);
    this.throws = new Uint16Array(count * this.shape.perGame);
    this.empty = new Scorecard(tables);
  }

  start(at: number, dealer: Dealer, number: number, card = this.empty, seat = 1): void {
    dealer.deal(seat, number, 1, this.throws.subarray(at * this.shape.perGame));
    this.cards.set(at, card);
    this.sheets[at] = card.sheet;
    this.startTurn(at);
  }

  /** Puts a game in this position. The points in its boxes are then unknown. */
  place(at: number, { sheet, upperTotal, total }: CardState, roll: number, rollsLeft: number): void {
    const { cards } = this;
    this.sheets[at] = sheet;
    this.rolls[at] = roll;
    this.rollsLeft[at] = rollsLeft;
    cards.upperTotals[at] = upperTotal;
    cards.totals[at] = total;
    cards.turns[at] = this.tables.filled(sheet).length;
  }

  cardState(at: number): CardState {
    return { sheet: this.sheets[at], upperTotal: this.cards.upperTotals[at], total: this.cards.totals[at] };
  }

  /** Puts a game at the start of a turn with this card. */
  placeCard(at: number, card: CardState): void {
    this.place(at, card, 0, 0);
    if (!this.isOver(at)) this.startTurn(at);
  }

  isOver(at: number): boolean {
    return this.tables.unfilled(this.sheets[at]) === 0;
  }

  moveOf(at: number, action: number): number {
    return numberedMove(this.tables, this.sheets[at], this.rolls[at], this.rollsLeft[at], action);
  }

  /** Applies a move that is known to be legal. */
  apply(at: number, move: number): void {
    if (isKeep(move)) {
      this.rolls[at] = this.tables.dice.rollAfter(move, this.thrown(at, this.tables.rerolls - --this.rollsLeft[at]));
      return;
    }
    this.fill(at, boxOf(move));
    if (this.isOver(at)) this.rollsLeft[at] = 0;
    else this.startTurn(at);
  }

  /** Logs the move that a game is about to make, as the log's game `row`. */
  log(log: TurnLog, row: number, at: number, move: number): void {
    const { cards, sheets, rolls, rollsLeft } = this;
    const from = { sheet: sheets[at], upperTotal: cards.upperTotals[at], roll: rolls[at], rollsLeft: rollsLeft[at] };
    log.addMove(row, cards.turns[at], from, move);
  }

  scorecard(at: number): Scorecard {
    const card = new Scorecard(this.tables);
    for (const box of this.tables.filled(this.sheets[at])) card.write(box, this.cards.points[at * MOST_BOXES + box]);
    card.addYahtzeeBonus(this.cards.yahtzeeBonuses[at]);
    return card;
  }

  private fill(at: number, box: number): void {
    const { tables, cards } = this;
    const sheet = this.sheets[at];
    const points = tables.points(sheet, this.rolls[at], this.rollsLeft[at], box);
    const yahtzeeBonus = tables.yahtzeeBonus(sheet, this.rolls[at]);
    const upperPoints = tables.isUpper(box) ? points : 0;
    cards.totals[at] += points + yahtzeeBonus + tables.upperBonusEarned(cards.upperTotals[at], upperPoints);
    cards.upperTotals[at] += upperPoints;
    cards.yahtzeeBonuses[at] += yahtzeeBonus;
    cards.points[at * MOST_BOXES + box] = points;
    cards.turns[at]++;
    this.sheets[at] = tables.sheetAfter(sheet, box, points);
  }

  private startTurn(at: number): void {
    this.rollsLeft[at] = this.tables.rerolls;
    this.rolls[at] = this.tables.dice.rollThrown(this.thrown(at, 0));
  }

  private thrown(at: number, step: number): number {
    return this.throws[at * this.shape.perGame + this.cards.turns[at] * this.shape.perTurn + step];
  }
}
