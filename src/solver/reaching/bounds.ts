/** The points to come that are sure, and those that are possible at all. Neither counts the upper bonus. */

import { FACES } from "../../engine/dice.js";
import type { RuleTables } from "../../engine/rule-tables.js";
import { type Endings, endingsFor, MOST_ENDINGS } from "../endings.js";
import { exitsOf, sheetBeyond } from "./exits.js";

export interface Bounds {
  /** Both by sheet. */
  sure: Int32Array;
  most: Int32Array;
}

function boundSheet(endings: Endings, { sure, most }: Bounds, sheet: number, surely: Int32Array): void {
  const { tables, plain, points, yahtzeeBonus } = endings;
  for (const exit of exitsOf(tables, sheet)) {
    const next = sheetBeyond(tables, sheet, exit);
    most[sheet] = Math.max(most[sheet], exit.most + exit.yahtzeeBonus + most[next]);
    for (const ending of exit.endings) surely[ending] = points[ending] + yahtzeeBonus[ending] + sure[next];
  }
  // The worst roll, in its best box.
  const offered = tables.listed(tables.offered(sheet));
  let worst = most[sheet];
  for (let roll = 0, { rolls } = tables.dice; roll < rolls; roll++) {
    let best = 0;
    for (let at = 0; at < offered.length && best < worst; at++) {
      best = Math.max(
        best,
        surely[roll < FACES ? endings.of(sheet, roll, offered[at]) : plain[offered[at] * rolls + roll]],
      );
    }
    worst = Math.min(worst, best);
  }
  sure[sheet] = worst;
}

/** `turns` is as `sheetsByTurn` gives it. */
export function boundsOf(tables: RuleTables, turns: readonly number[][]): Bounds {
  const endings = endingsFor(tables.rules);
  const bounds = { sure: new Int32Array(tables.sheets), most: new Int32Array(tables.sheets) };
  const surely = new Int32Array(MOST_ENDINGS);
  for (const sheet of turns.toReversed().flat()) boundSheet(endings, bounds, sheet, surely);
  return bounds;
}
