import { sum } from "../common/numbers.js";
import type { FinalCards } from "./final-cards.js";
import type { RuleTables } from "./rule-tables.js";
import { MOST_BOXES } from "./rules.js";

/** Sums over final cards. They count games, or add up to chances when `games` is 1. */
export interface CardTally {
  games: number;
  /** By box: its points, and the games in which it scored at all. */
  boxPoints: number[];
  boxHits: number[];
  upperBonuses: number;
  yahtzeeBonusGames: number;
  yahtzeeBonusPoints: number;
}

export function emptyCardTally(tables: RuleTables): CardTally {
  const zeros = (): number[] => tables.names.map(() => 0);
  return {
    games: 0,
    boxPoints: zeros(),
    boxHits: zeros(),
    upperBonuses: 0,
    yahtzeeBonusGames: 0,
    yahtzeeBonusPoints: 0,
  };
}

export function addCardTally(total: CardTally, more: CardTally): void {
  for (const key of ["games", "upperBonuses", "yahtzeeBonusGames", "yahtzeeBonusPoints"] as const)
    total[key] += more[key];
  for (const key of ["boxPoints", "boxHits"] as const)
    total[key] = total[key].map((value, box) => value + more[key][box]);
}

function sumColumn(column: Uint8Array | Uint16Array, first: number, step: number): [points: number, hits: number] {
  let points = 0;
  let hits = 0;
  for (let at = first; at < column.length; at += step) {
    points += column[at];
    // 1 unless the value is 0, without a branch to mispredict.
    hits += -column[at] >>> 31;
  }
  return [points, hits];
}

export function tallyCards(tables: RuleTables, cards: FinalCards): CardTally {
  const boxes = tables.names.map((_, box) => sumColumn(cards.points, box, MOST_BOXES));
  const [yahtzeeBonusPoints, yahtzeeBonusGames] = sumColumn(cards.yahtzeeBonuses, 0, 1);
  const boxPoints = boxes.map(([points]) => points);
  // What the boxes and Yahtzee bonuses leave of the totals is upper bonus.
  const upperBonusPoints = sumColumn(cards.totals, 0, 1)[0] - sum(boxPoints) - yahtzeeBonusPoints;
  return {
    games: cards.count,
    boxPoints,
    boxHits: boxes.map(([, hits]) => hits),
    upperBonuses: upperBonusPoints && upperBonusPoints / tables.rules.upperBonus,
    yahtzeeBonusGames,
    yahtzeeBonusPoints,
  };
}
