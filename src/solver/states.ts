/**
 * Numbers the states between turns. A *state* is a sheet and an upper total, where all totals that
 * settle the upper bonus, by earning it or by putting it out of reach, count as one.
 */

import { Recent } from "../common/recent.js";
import { firstBox, type RuleTables } from "../engine/rule-tables.js";
import { type AlikeRun, type Row, TOTALS, UpperRows } from "./upper-rows.js";

const NUMBERINGS_KEPT = 8;

/** Calls `visit` with each sheet that one more turn can lead to. */
export function eachNextSheet(tables: RuleTables, sheet: number, visit: (next: number) => void): void {
  for (let rest = tables.offered(sheet); rest !== 0; rest &= rest - 1) {
    const box = firstBox(rest);
    visit(tables.sheetAfter(sheet, box, 0));
    if (box === tables.yahtzeeBox) visit(tables.sheetAfter(sheet, box, 1));
  }
}

/** Every sheet that play can reach from this one, by the number of turns that it takes. */
export function sheetsByTurn(tables: RuleTables, from = 0): number[][] {
  const seen = new Uint8Array(tables.sheets);
  const turns: number[][] = [];
  for (let sheets = [from]; sheets.length > 0; ) {
    turns.push(sheets);
    const found: number[] = [];
    const add = (next: number): void => {
      if (seen[next] === 0) found.push(next);
      seen[next] = 1;
    };
    for (const sheet of sheets) eachNextSheet(tables, sheet, add);
    sheets = found;
  }
  return turns;
}

/** Every sheet that a turn can start from. */
export const sheetsInPlay = (tables: RuleTables): number[] =>
  sheetsByTurn(tables)
    .flat()
    .filter((sheet) => tables.unfilled(sheet) !== 0);

export class States {
  readonly count: number;
  /** As `starts` and `slots` in `upper`. */
  readonly rowStarts: Int32Array;
  readonly slots: Int32Array;
  /** Where each block starts, or -1 if it is left out. A block holds the states of the sheets that share their lower part. */
  readonly blocks: Int32Array;
  readonly upperPart: number;
  /** The upper boxes at the top of the card, which `blocks` has no need to make room for. */
  readonly shift: number;
  private readonly later = new Recent<States>(NUMBERINGS_KEPT);

  private constructor(
    readonly tables: RuleTables,
    readonly upper: UpperRows,
    /** A sheet of each block, in order. */
    private readonly blockSheets: readonly number[],
  ) {
    this.rowStarts = upper.starts;
    this.slots = upper.slots;
    this.upperPart = tables.upperBoxes;
    this.shift = firstBox(~this.upperPart);
    this.blocks = new Int32Array(tables.sheets >> this.shift).fill(-1);
    for (const [block, sheet] of blockSheets.entries())
      this.blocks[(sheet & ~this.upperPart) >> this.shift] = block * upper.count;
    this.count = blockSheets.length * upper.count;
  }

  /** The states of a whole game. Without `tracksUpper`, a sheet has one state whatever its upper total. */
  static of(tables: RuleTables, tracksUpper = true): States {
    return new States(tables, new UpperRows(tables, tracksUpper), sheetsByTurn(tables, tables.upperBoxes).flat());
  }

  /** Numbers afresh just the blocks that can follow a sheet, so that a table for the end of a game is small. */
  following(sheet: number): States {
    const lower = sheet & ~this.upperPart;
    if (lower === 0) return this;
    const follows = (each: number): boolean => (each & lower) === lower;
    return this.later.of(String(lower), () => new States(this.tables, this.upper, this.blockSheets.filter(follows)));
  }

  /** The number that one of these states has in what `following` gave. */
  numberIn(later: States, state: number): number {
    if (later === this) return state;
    const { count } = this.upper;
    return later.block(this.blockSheets[Math.floor(state / count)]) + (state % count);
  }

  index(sheet: number, upperTotal: number): number {
    return this.block(sheet) + this.slots[this.slotRow(sheet) + upperTotal];
  }

  block(sheet: number): number {
    return this.blocks[(sheet & ~this.upperPart) >> this.shift];
  }

  slotRow(sheet: number): number {
    return this.rowStarts[sheet & this.upperPart];
  }

  /** The sheet's first state. The others follow it in the order of `upperTotals`. */
  first(sheet: number): number {
    return this.index(sheet, TOTALS - 1);
  }

  upperTotals(sheet: number): Int32Array {
    return this.rowOf(sheet).totals;
  }

  alikeRuns(sheet: number): readonly AlikeRun[] {
    return this.rowOf(sheet).alike;
  }

  alikeRunOf(sheet: number, slot: number): AlikeRun {
    const runs = this.alikeRuns(sheet);
    // No run starts before its own number.
    let at = Math.min(slot, runs.length - 1);
    while (runs[at].slot > slot) at--;
    return runs[at];
  }

  /** Visits the states of these sheets that a game can reach. */
  eachReachable(sheets: readonly number[], visit: (state: number, sheet: number, upperTotal: number) => void): void {
    for (const sheet of sheets) {
      const first = this.first(sheet);
      const totals = this.upperTotals(sheet);
      for (let slot = this.firstReachable(sheet); slot < totals.length; slot++)
        visit(first + slot, sheet, totals[slot]);
    }
  }

  /** The first of a sheet's slots that a game can reach. */
  firstReachable(sheet: number): number {
    return this.rowOf(sheet).firstReachable;
  }

  private rowOf(sheet: number): Row {
    return this.upper.rows[(this.slotRow(sheet) / TOTALS) | 0];
  }
}
