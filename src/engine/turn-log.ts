import type { DealtGame } from "./game.js";
import type { Position } from "./moves.js";
import type { RuleTables } from "./rule-tables.js";

/** Every turn of one seat over many games, as columns. A turn's number is `game * turnsPerGame + turn`, both from 0. */
export class TurnLog {
  readonly turnsPerGame: number;
  readonly stepsPerTurn: number;
  /** By turn: the card before it, as its sheet and, from bit 24, its upper total. */
  readonly cards: Int32Array;
  /** By `turn * stepsPerTurn + step`: a roll and its move. A turn's last step is the first that is no keep. */
  readonly steps: Int32Array;

  constructor(
    readonly tables: RuleTables,
    readonly games: number,
  ) {
    this.turnsPerGame = tables.names.length;
    this.stepsPerTurn = tables.rerolls + 1;
    this.cards = new Int32Array(games * this.turnsPerGame).fill(NO_TURN);
    this.steps = new Int32Array(this.cards.length * this.stepsPerTurn);
  }

  /** Adds the move that is about to be made in this turn of a game, both from 0. */
  addMove(game: number, turn: number, from: Position & { upperTotal: number }, move: number, atRandom = false): void {
    const at = game * this.turnsPerGame + turn;
    this.cards[at] = packedCard(from.sheet, from.upperTotal);
    this.steps[(at + 1) * this.stepsPerTurn - 1 - from.rollsLeft] =
      packedStep(from.roll, move) | (atRandom ? AT_RANDOM : 0);
  }

  /** Adds one seat's turns of a finished game. `atRandom` has the places in its moves of those that were made so. */
  add(at: number, played: DealtGame, seat = 1, atRandom: readonly number[] = []): void {
    const game = played.restarted();
    const card = game.cards[seat - 1];
    for (const move of played.moves) {
      const { sheet, upperTotal, turns } = card;
      const wasMadeForIt = atRandom.length > 0 && atRandom.includes(game.moves.length);
      if (game.seat === seat)
        this.addMove(at, turns, { sheet, upperTotal, roll: game.roll, rollsLeft: game.rollsLeft }, move, wasMadeForIt);
      game.apply(move);
    }
  }
}

/** Stands for a turn that a shorter game did not have. */
export const NO_TURN = -1;
export const packedCard = (sheet: number, upperTotal: number): number => sheet | (upperTotal << 24);
export const sheetOf = (card: number): number => card & 0xffffff;
export const upperTotalOf = (card: number): number => card >> 24;

/** A step has nine bits for its roll, ten for its move, and one that is set if the move was made at random for the agent. */
export const packedStep = (roll: number, move: number): number => roll | (move << 9);
const AT_RANDOM = 1 << 19;
export const rollIn = (step: number): number => step & 0x1ff;
export const moveIn = (step: number): number => (step >> 9) & 0x3ff;
export const isRandom = (step: number): boolean => (step & AT_RANDOM) !== 0;
