/**
 * Numbers the states between turns. A *state* is a sheet and an upper total, where all totals that
 * settle the upper bonus, by earning it or by putting it out of reach, count as one.
 */
import { range } from "../common/numbers.js";
import { DICE, FACES } from "../engine/dice.js";
import { firstBox, mostUpperToCome, type RuleTables, UPPER_BOXES, YAHTZEE_SCORED } from "../engine/rule-tables.js";
import { HIGHEST_THRESHOLD } from "../engine/rules.js";

/** Room for a settled total plus the most that one box adds. */
const TOTALS = HIGHEST_THRESHOLD + DICE * FACES + 1;

function reachableTotals(tables: RuleTables): Set<number>[] {
  const reachable = [new Set([0])];
  for (let filled = 1; filled <= UPPER_BOXES; filled++) {
    const totals = new Set<number>();
    for (const points of tables.possiblePoints(firstBox(filled))) {
      for (const before of reachable[filled & (filled - 1)]) totals.add(before + points);
    }
    reachable.push(totals);
  }
  return reachable;
}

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

export class States {
  readonly count: number;
  /** The upper totals that stand for a sheet's states, by its filled upper boxes. The settled one is first. */
  private readonly totals: Int32Array[];
  /** A state's place in its block, by filled upper boxes and upper total. */
  readonly slots = new Int32Array((UPPER_BOXES + 1) * TOTALS);
  /** Where each block starts. A block holds the states of the sheets that share their lower part. */
  readonly blocks = new Int32Array((2 * YAHTZEE_SCORED) >> FACES).fill(-1);

  /** Without `tracksUpper`, a sheet has one state whatever its upper total. */
  constructor(
    readonly tables: RuleTables,
    tracksUpper: boolean,
  ) {
    const { upperThreshold, upperBonus } = tables.rules;
    this.totals = reachableTotals(tables).map((totals, filled) => {
      const most = mostUpperToCome(filled);
      const live = range(upperThreshold).filter((total) => totals.has(total) && total + most >= upperThreshold);
      return Int32Array.from([upperThreshold, ...(tracksUpper && upperBonus > 0 ? live : [])]);
    });
    const perBlock = this.numberSlots();
    const lowerParts = sheetsByTurn(tables, UPPER_BOXES).flat();
    for (const [block, sheet] of lowerParts.entries()) this.blocks[sheet >> FACES] = block * perBlock;
    this.count = lowerParts.length * perBlock;
  }

  index(sheet: number, upperTotal: number): number {
    return this.block(sheet) + this.slots[this.slotRow(sheet) + upperTotal];
  }

  block(sheet: number): number {
    return this.blocks[sheet >> FACES];
  }

  slotRow(sheet: number): number {
    return (sheet & UPPER_BOXES) * TOTALS;
  }

  /** The sheet's first state. The others follow it in the order of `upperTotals`. */
  first(sheet: number): number {
    return this.index(sheet, TOTALS - 1);
  }

  upperTotals(sheet: number): Int32Array {
    return this.totals[sheet & UPPER_BOXES];
  }

  private numberSlots(): number {
    let first = 0;
    for (const [filled, totals] of this.totals.entries()) {
      this.slots.fill(first, filled * TOTALS, (filled + 1) * TOTALS);
      for (const [slot, total] of totals.entries()) this.slots[filled * TOTALS + total] = first + slot;
      first += totals.length;
    }
    return first;
  }
}
