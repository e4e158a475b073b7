import type { DealtGame } from "./game.js";
import type { Position } from "./moves.js";
import type { RuleTables } from "./rule-tables.js";

/** Every turn of one seat over many games, as columns. A turn's number is `game * turnsPerGame + turn`, both from 0. */
export class TurnLog {
  readonly turnsPerGame: number;
  /** By turn: the card before it, as its sheet and, from bit 24, its upper total. */
  readonly cards: Int32Array;
  /** By turn: a byte for the roll of each step, and nine bits for its move. The last step is the first that is no keep.
   * After the moves comes a bit for each that was made at random, for the agent. */
  readonly rolls: Int32Array;
  readonly moves: Int32Array;

  constructor(
    readonly tables: RuleTables,
    readonly games: number,
  ) {
    this.turnsPerGame = tables.names.length;
    this.cards = new Int32Array(games * this.turnsPerGame).fill(NO_TURN);
    this.rolls = new Int32Array(this.cards.length);
    this.moves = new Int32Array(this.cards.length);
  }

  setStep(turn: number, step: number, roll: number, move: number): void {
    this.rolls[turn] |= roll << (8 * step);
    this.moves[turn] |= move << (9 * step);
  }

  /** Adds the move that is about to be made in this turn of a game, both from 0. */
  addMove(game: number, turn: number, from: Position & { upperTotal: number }, move: number): void {
    const at = game * this.turnsPerGame + turn;
    this.cards[at] = packedCard(from.sheet, from.upperTotal);
    this.setStep(at, this.tables.rerolls - from.rollsLeft, from.roll, move);
  }

  /** Adds one seat's turns of a finished game. `atRandom` has the places in its moves of those that were made so. */
  add(at: number, played: DealtGame, seat = 1, atRandom: readonly number[] = []): void {
    const game = played.restarted();
    const card = game.cards[seat - 1];
    for (const move of played.moves) {
      const { sheet, upperTotal, turns } = card;
      if (game.seat === seat)
        this.addMove(at, turns, { sheet, upperTotal, roll: game.roll, rollsLeft: game.rollsLeft }, move);
      if (atRandom.length > 0 && atRandom.includes(game.moves.length))
        this.moves[at * this.turnsPerGame + turns] |= AT_RANDOM << (this.tables.rerolls - game.rollsLeft);
      game.apply(move);
    }
  }
}

/** Stands for a turn that a shorter game did not have. */
export const NO_TURN = -1;
const AT_RANDOM = 1 << 27;
export const isRandomAt = (moves: number, step: number): boolean => (moves & (AT_RANDOM << step)) !== 0;
const packedCard = (sheet: number, upperTotal: number): number => sheet | (upperTotal << 24);
export const sheetOf = (card: number): number => card & 0xffffff;
export const upperTotalOf = (card: number): number => card >> 24;
export const rollAt = (rolls: number, step: number): number => (rolls >> (8 * step)) & 0xff;
export const moveAt = (moves: number, step: number): number => (moves >> (9 * step)) & 0x1ff;
