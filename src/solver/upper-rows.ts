/** Numbers the states within a block. Each set of filled upper boxes has a *row*, with a *slot* for each of its states. */

import { FACES, MOST_DICE } from "../engine/dice.js";
import { type RuleTables, reachableTotals } from "../engine/rule-tables.js";
import { HIGHEST_THRESHOLD } from "../engine/rules.js";

/** Room for a settled total plus the most that one box adds. */
export const TOTALS = HIGHEST_THRESHOLD + MOST_DICE * FACES + 2;

/**
 * States in a row that are *alike*: whatever the open upper boxes go on to hold, all or none of them earn the bonus. With
 * only sixes open, totals of 51 to 56 all need two. So what follows from the rules is the same for a whole run.
 */
export interface AlikeRun {
  slot: number;
  count: number;
  /** The fewest upper points that can still come and that earn the bonus. It is 0 once that is settled. */
  toBonus: number;
}

export interface Row {
  /** Its filled upper boxes. */
  filled: number;
  /** The upper totals that stand for its states. The settled one is first. */
  totals: Int32Array;
  /** The first slot that a game can reach: 1 if none has settled the bonus by then, and else 0. */
  firstReachable: number;
  alike: AlikeRun[];
}

/** `sums` are those that the open upper boxes can add up to. */
function alikeRuns(totals: Int32Array, upperThreshold: number, sums: ReadonlySet<number>): AlikeRun[] {
  const runs: AlikeRun[] = [];
  for (let slot = 0; slot < totals.length; slot++) {
    let toBonus = upperThreshold - totals[slot];
    while (!sums.has(toBonus)) toBonus++;
    if (toBonus !== runs.at(-1)?.toBonus) runs.push({ slot, count: 0, toBonus });
    runs[runs.length - 1].count++;
  }
  return runs;
}

export class UpperRows {
  /** In the order of their states. */
  readonly rows: Row[] = [];
  /** Where a row starts in `slots`, by its filled upper boxes. */
  readonly starts: Int32Array;
  /** A state's place in its block, by row and upper total. */
  readonly slots = new Int32Array(2 ** FACES * TOTALS);
  /** How many states a block has. */
  readonly count: number = 0;

  /** Without `tracksUpper`, a row has one state whatever its upper total. */
  constructor(tables: RuleTables, tracksUpper: boolean) {
    const { upperThreshold, upperBonus } = tables.rules;
    const reachable = reachableTotals(tables.rules);
    this.starts = new Int32Array(tables.upperBoxes + 1);
    for (const [filled, possible] of reachable) {
      const most = tables.mostUpperToCome(filled);
      const isLive = (total: number): boolean => total < upperThreshold && total + most >= upperThreshold;
      const live = tracksUpper && upperBonus > 0 ? [...possible].filter(isLive) : [];
      const totals = Int32Array.from([upperThreshold, ...live.sort((a, b) => a - b)]);
      const alike = alikeRuns(
        totals,
        upperThreshold,
        reachable.get(tables.upperBoxes & ~filled) as ReadonlySet<number>,
      );
      const start = this.rows.length * TOTALS;
      this.rows.push({ filled, totals, firstReachable: live.length < possible.size ? 0 : 1, alike });
      this.starts[filled] = start;
      this.slots.fill(this.count, start, start + TOTALS);
      for (let slot = 0; slot < totals.length; slot++) this.slots[start + totals[slot]] = this.count + slot;
      this.count += totals.length;
    }
  }
}
