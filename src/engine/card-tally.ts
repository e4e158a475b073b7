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

function sumColumn(column: Uint16Array): [points: number, hits: number] {
  let points = 0;
  let hits = 0;
  for (let at = 0; at < column.length; at++) {
    points += column[at];
    // 1 unless the value is 0, without a branch to mispredict.
    hits += -column[at] >>> 31;
  }
  return [points, hits];
}

/** As `sumColumn` for every box, adding four boxes at a time as the bytes of one word. */
function sumBoxes({ points, count }: FinalCards, boxes: number, boxPoints: Float64Array, boxHits: Float64Array): void {
  const stride = MOST_BOXES / 4;
  const words = new Int32Array(points.buffer, points.byteOffset, count * stride);
  // 128 games cannot overflow a half word of points, or a byte of hits.
  for (let start = 0; start < words.length; start += 128 * stride) {
    const end = Math.min(words.length, start + 128 * stride);
    for (let word = 0; 4 * word < boxes; word++) {
      let even = 0;
      let odd = 0;
      let hits = 0;
      for (let at = start + word; at < end; at += stride) {
        const four = words[at];
        even = (even + (four & 0xff00ff)) | 0;
        odd = (odd + ((four >>> 8) & 0xff00ff)) | 0;
        hits = (hits + (((((four & 0x7f7f7f7f) + 0x7f7f7f7f) | four) >>> 7) & 0x1010101)) | 0;
      }
      for (let byte = 0; byte < 4; byte++) {
        boxPoints[4 * word + byte] += ((byte & 1 ? odd : even) >>> (byte & 2 ? 16 : 0)) & 0xffff;
        boxHits[4 * word + byte] += (hits >>> (8 * byte)) & 0xff;
      }
    }
  }
}

export function tallyCards(tables: RuleTables, cards: FinalCards): CardTally {
  const [points, hits] = [new Float64Array(MOST_BOXES), new Float64Array(MOST_BOXES)];
  sumBoxes(cards, tables.names.length, points, hits);
  const [yahtzeeBonusPoints, yahtzeeBonusGames] = sumColumn(cards.yahtzeeBonuses);
  const boxPoints = [...points.subarray(0, tables.names.length)];
  // What the boxes and Yahtzee bonuses leave of the totals is upper bonus.
  const upperBonusPoints = sumColumn(cards.totals)[0] - sum(boxPoints) - yahtzeeBonusPoints;
  return {
    games: cards.count,
    boxPoints,
    boxHits: [...hits.subarray(0, tables.names.length)],
    upperBonuses: upperBonusPoints && upperBonusPoints / tables.rules.upperBonus,
    yahtzeeBonusGames,
    yahtzeeBonusPoints,
  };
}
