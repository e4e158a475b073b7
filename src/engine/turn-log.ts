import { THROWS_PER_TURN } from "./deal.js";
import type { Game } from "./game.js";
import type { RuleTables } from "./rule-tables.js";

/** Every turn of one seat over many games, as columns. A turn's number is `game * turnsPerGame + turn`, both from 0. */
export class TurnLog {
  readonly turnsPerGame: number;
  /** By turn: the card before it, as its sheet and, from bit 24, its upper total. */
  readonly cards: Int32Array;
  /** By `turn * 3 + step`. A turn's last step is its first move that is no keep. */
  readonly rolls: Uint8Array;
  readonly moves: Uint16Array;

  constructor(
    readonly tables: RuleTables,
    readonly games: number,
  ) {
    this.turnsPerGame = tables.names.length;
    this.cards = new Int32Array(games * this.turnsPerGame).fill(NO_TURN);
    this.rolls = new Uint8Array(this.cards.length * THROWS_PER_TURN);
    this.moves = new Uint16Array(this.cards.length * THROWS_PER_TURN);
  }

  /** Adds a finished game of one seat. */
  add(at: number, played: Game): void {
    const game = played.restarted();
    const { card } = game;
    for (const move of played.moves) {
      const turn = at * this.turnsPerGame + card.turns;
      const step = turn * THROWS_PER_TURN + this.tables.rerolls - game.rollsLeft;
      this.cards[turn] = card.sheet | (card.upperTotal << 24);
      this.rolls[step] = game.roll;
      this.moves[step] = move;
      game.apply(move);
    }
  }
}

/** Stands for a turn that a shorter game did not have. */
export const NO_TURN = -1;
export const sheetOf = (card: number): number => card & 0xffffff;
export const upperTotalOf = (card: number): number => card >> 24;
