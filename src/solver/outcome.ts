/** The exact figures of a way of playing, and their form in a table. */

import type { CardTally } from "../engine/card-tally.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { type Allocator, doubles } from "./allocator.js";

export const WORKING_OUT = "Working out";

export interface ExactOutcome {
  /** The chance of gaining each number of points, which from an empty card is the final score. */
  chances: Float64Array;
  cards: CardTally;
}

export interface OutcomeMemory {
  scores: Float64Array;
  /** A `CardTally`: its three sums, and then its two lists. */
  tally: Float64Array;
}

export const outcomeMemory = (tables: RuleTables, from: Allocator): OutcomeMemory => ({
  scores: doubles(from, tables.highestScore + 2),
  tally: doubles(from, 3 + 2 * tables.names.length),
});

export function tallyIn({ tally }: OutcomeMemory): CardTally {
  const [upperBonuses, yahtzeeBonusGames, yahtzeeBonusPoints, ...boxPoints] = tally;
  const boxHits = boxPoints.splice(boxPoints.length / 2);
  return { games: 1, boxPoints, boxHits, upperBonuses, yahtzeeBonusGames, yahtzeeBonusPoints };
}

export function writeTally({ tally }: OutcomeMemory, cards: CardTally): void {
  const { upperBonuses, yahtzeeBonusGames, yahtzeeBonusPoints, boxPoints, boxHits } = cards;
  tally.set([upperBonuses, yahtzeeBonusGames, yahtzeeBonusPoints, ...boxPoints, ...boxHits]);
}

export const outcomeIn = (memory: OutcomeMemory): ExactOutcome => ({
  chances: memory.scores.slice(),
  cards: tallyIn(memory),
});
