/** Decisions packed into a few whole numbers, so that thousands are cheap to send and to save. */
import { range } from "../../common/numbers.js";
import { MOST_BOXES } from "../../engine/rules.js";
import { sheetOf, upperTotalOf } from "../../engine/turn-log.js";

/** A position of one player, and the move made there. */
export interface Choosing {
  sheet: number;
  upperTotal: number;
  roll: number;
  rollsLeft: number;
  move: number;
}

export interface SampledMistake extends Choosing {
  best: number;
  units: number;
  yahtzeeBonuses: number;
  /** By box, as the game ended. Those of `sheet` were there already. */
  points: number[];
}

export const EARLY_GAMES = 300;
const SAMPLE_LENGTH = 4 + MOST_BOXES / 4;
/** The mistakes kept for each mix-up, and the numbers that they take. */
export const SAMPLES = 32;
export const SAMPLED = SAMPLES * SAMPLE_LENGTH;

/** `card` is as in a `TurnLog`, and `extra` is below 1,024. */
export const packDecision = (card: number, roll: number, rollsLeft: number, move: number, extra: number): number[] => [
  card,
  roll | (rollsLeft << 9) | (move << 11) | (extra << 21),
];

function unpackDecision(card: number, rest: number): Choosing & { extra: number } {
  const roll = rest & 511;
  const rollsLeft = (rest >> 9) & 3;
  const move = (rest >> 11) & 1023;
  const extra = rest >> 21;
  return { sheet: sheetOf(card), upperTotal: upperTotalOf(card), roll, rollsLeft, move, extra };
}

/** Each has the kind of the best move if that was missed, and else -1. */
export const earlyDecisions = (packed: readonly number[]): (Choosing & { missed: number })[] =>
  range(packed.length / 2).map((at) => {
    const decision = unpackDecision(packed[2 * at], packed[2 * at + 1]);
    return Object.assign(decision, { missed: decision.extra - 1 });
  });

/** `points` is the game's part of `FinalCards.points`. */
export const packSample = (decision: number[], units: number, yahtzeeBonuses: number, points: Uint8Array): number[] => [
  ...decision,
  units,
  yahtzeeBonuses,
  ...[0, 4, 8, 12, 16].map(
    (at) => points[at] | (points[at + 1] << 8) | (points[at + 2] << 16) | (points[at + 3] << 24),
  ),
];

export const sampledMistakes = (packed: readonly number[]): SampledMistake[] =>
  range(packed.length / SAMPLE_LENGTH).map((at) => {
    const [card, rest, units, yahtzeeBonuses, ...words] = packed.slice(at * SAMPLE_LENGTH, (at + 1) * SAMPLE_LENGTH);
    const { extra: best, ...decision } = unpackDecision(card, rest);
    return {
      ...decision,
      best,
      units,
      yahtzeeBonuses,
      points: words.flatMap((word) => [0, 8, 16, 24].map((shift) => (word >>> shift) & 255)),
    };
  });
