/**
 * Numbers the states between turns. A *state* is a sheet and an upper total, where all totals that
 * settle the upper bonus, by earning it or by putting it out of reach, count as one.
 */

import { DICE, FACES } from "../engine/dice.js";
import { firstBox, type RuleTables, reachableTotals, YAHTZEE_SCORED } from "../engine/rule-tables.js";
import { HIGHEST_THRESHOLD } from "../engine/rules.js";

/** Room for a settled total plus the most that one box adds. */
export const TOTALS = HIGHEST_THRESHOLD + DICE * FACES + 1;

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
  const seen = new Uint8Array(2 * YAHTZEE_SCORED);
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

/** States in a row of one sheet. */
export interface AlikeRun {
  slot: number;
  count: number;
  /** The fewest upper points that can still come and that earn the bonus. It is 0 once that is settled. */
  toBonus: number;
}

export class States {
  readonly count: number;
  /** The upper totals that each set of filled upper boxes can have, in the order of the rows. */
  readonly reachable: Map<number, Set<number>>;
  /** The upper totals that stand for a sheet's states, in the order of the rows. The settled one is first. */
  private readonly totals: Int32Array[] = [];
  /** By row: whether any game has settled the bonus by then. The settled state is numbered even if none has. */
  private readonly settling: boolean[] = [];
  private readonly alike: AlikeRun[][] = [];
  /** Where the slots of a sheet start, by its filled upper boxes. */
  readonly rows: Int32Array;
  /** A state's place in its block, by row and upper total. */
  readonly slots = new Int32Array(2 ** FACES * TOTALS);
  /** Where each block starts. A block holds the states of the sheets that share their lower part. */
  readonly blocks: Int32Array;
  readonly upperPart: number;
  /** The upper boxes at the top of the card, which `blocks` has no need to make room for. */
  readonly shift: number;

  /** Without `tracksUpper`, a sheet has one state whatever its upper total. */
  constructor(
    readonly tables: RuleTables,
    tracksUpper: boolean,
  ) {
    this.reachable = reachableTotals(tables);
    this.upperPart = tables.upperBoxes;
    this.shift = firstBox(~this.upperPart);
    this.rows = new Int32Array(this.upperPart + 1);
    this.blocks = new Int32Array((2 * YAHTZEE_SCORED) >> this.shift);
    const perBlock = this.numberSlots(tracksUpper && tables.rules.upperBonus > 0);
    const lowerParts = sheetsByTurn(tables, this.upperPart).flat();
    for (const [block, sheet] of lowerParts.entries())
      this.blocks[(sheet & ~this.upperPart) >> this.shift] = block * perBlock;
    this.count = lowerParts.length * perBlock;
  }

  index(sheet: number, upperTotal: number): number {
    return this.block(sheet) + this.slots[this.slotRow(sheet) + upperTotal];
  }

  block(sheet: number): number {
    return this.blocks[(sheet & ~this.upperPart) >> this.shift];
  }

  slotRow(sheet: number): number {
    return this.rows[sheet & this.upperPart];
  }

  /** The sheet's first state. The others follow it in the order of `upperTotals`. */
  first(sheet: number): number {
    return this.index(sheet, TOTALS - 1);
  }

  upperTotals(sheet: number): Int32Array {
    return this.totals[(this.slotRow(sheet) / TOTALS) | 0];
  }

  /**
   * A sheet's states, in runs that are *alike*: whatever the open upper boxes go on to hold, all or none of a run earn the
   * bonus. With only sixes open, totals of 51 to 56 all need two. What follows from the rules is the same for a whole run.
   */
  alikeRuns(sheet: number): readonly AlikeRun[] {
    const row = this.slotRow(sheet) / TOTALS;
    this.alike[row] ??= this.findAlike(sheet);
    return this.alike[row];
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
    return this.settling[this.slotRow(sheet) / TOTALS] ? 0 : 1;
  }

  private findAlike(sheet: number): AlikeRun[] {
    const sums = this.reachable.get(this.upperPart & ~sheet) as Set<number>;
    const totals = this.upperTotals(sheet);
    const runs: AlikeRun[] = [];
    for (let slot = 0; slot < totals.length; slot++) {
      let toBonus = this.tables.rules.upperThreshold - totals[slot];
      while (!sums.has(toBonus)) toBonus++;
      if (toBonus !== runs.at(-1)?.toBonus) runs.push({ slot, count: 0, toBonus });
      runs[runs.length - 1].count++;
    }
    return runs;
  }

  private numberSlots(tracksUpper: boolean): number {
    const { upperThreshold } = this.tables.rules;
    let first = 0;
    for (const [filled, reachable] of this.reachable) {
      const most = this.tables.mostUpperToCome(filled);
      const live = tracksUpper
        ? [...reachable].filter((total) => total < upperThreshold && total + most >= upperThreshold)
        : [];
      const totals = Int32Array.from([upperThreshold, ...live.sort((a, b) => a - b)]);
      const row = (this.totals.push(totals) - 1) * TOTALS;
      this.settling.push(live.length < reachable.size);
      this.rows[filled] = row;
      this.slots.fill(first, row, row + TOTALS);
      for (const [slot, total] of totals.entries()) this.slots[row + total] = first + slot;
      first += totals.length;
    }
    return first;
  }
}
