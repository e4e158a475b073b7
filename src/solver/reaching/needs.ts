/** A *need* is the points that a card still lacks for its target. */

import { ints, PRIVATE } from "../allocator.js";
import type { States } from "../states.js";
import type { Exit } from "./exits.js";
import { bonusesOf, exitsOf, sheetBeyond } from "./exits.js";

const NONE = 2 ** 30;

/** By state: the range of the needs that a game can have there. It is empty where `least` is above `most`. */
export class NeedRanges {
  readonly least: Int32Array;
  readonly most: Int32Array;

  /** It has ranges for the states of these sheets, and touches no other memory. */
  constructor(
    private readonly states: States,
    sheets: readonly number[],
    from = PRIVATE,
  ) {
    this.least = ints(from, states.count);
    this.most = ints(from, states.count);
    for (const sheet of sheets) {
      const first = states.first(sheet);
      const count = states.upperTotals(sheet).length;
      this.least.fill(NONE, first, first + count);
      this.most.fill(-NONE, first, first + count);
    }
  }

  widen(state: number, least: number, most: number): void {
    if (least < this.least[state]) this.least[state] = least;
    if (most > this.most[state]) this.most[state] = most;
  }

  width(state: number): number {
    return Math.max(0, this.most[state] - this.least[state] + 1);
  }

  /** Carries the ranges of a sheet's states on to the next turn. */
  spread(sheet: number): void {
    const { states } = this;
    const { tables } = states;
    const first = states.first(sheet);
    const totals = states.upperTotals(sheet);
    let exits: Exit[] | undefined;
    for (let slot = 0, state = first; slot < totals.length; slot++, state++) {
      if (this.width(state) === 0) continue;
      exits ??= exitsOf(tables, sheet);
      for (const exit of exits) {
        const next = states.index(sheetBeyond(tables, sheet, exit), totals[slot] + exit.upperPoints);
        const bonuses = bonusesOf(tables, totals[slot], exit);
        this.widen(next, this.least[state] - bonuses - exit.most, this.most[state] - bonuses - exit.least);
      }
    }
  }
}
