import { endingsFor, MOST_ENDINGS } from "../endings.js";
import type { Solution } from "../solution.js";
import type { States } from "../states.js";
import { LANES, TurnModule } from "../turn-module.js";
import type { Exit } from "./exits.js";
import { bonusesOf, exitsOf, sheetBeyond } from "./exits.js";
import type { TargetMemory } from "./layout.js";

/** The needs that one load of the kernel covers. With the widest card, their futures fill its 64 KB. */
const SLICE = 128;
const BYTES = Float32Array.BYTES_PER_ELEMENT;

/** Rows of chances by need. A need below a row's range is sure, and one above it is lost. */
export interface ChanceRows {
  /** Three for each row: the cell where its chances start, the first need in doubt, and how many are. */
  heads: Int32Array;
  chances: Float32Array;
}

export function chanceIn({ heads, chances }: ChanceRows, row: number, need: number): number {
  const at = need - heads[3 * row + 1];
  return at < 0 ? 1 : at < heads[3 * row + 2] ? chances[heads[3 * row] + at] : 0;
}

/** Where a turn's futures are read: a table, and the row in it of each state. */
export interface Futures {
  rows: ChanceRows;
  rowOf(state: number): number;
}

/** Works out and reads a table of the best chance of gaining the points still needed, by state and need. */
export class TargetKernel extends TurnModule {
  private memory!: TargetMemory;
  private own!: Futures;
  private readonly futures = this.floats("FUTURES", 65536 / BYTES);
  private readonly futureOf = this.offsets("ENDING_FUTURE", MOST_ENDINGS);
  private readonly expected = this.floats("ENDING_GAIN", MOST_ENDINGS);
  private sheet = -1;
  private exits: Exit[] = [];

  constructor(readonly states: States) {
    super(endingsFor(states.tables.rules));
  }

  /** Sets the table for the calls that follow. */
  using(memory: TargetMemory): this {
    this.memory = memory;
    this.own = { rows: memory, rowOf: Number };
    return this;
  }

  solve(sheet: number): void {
    for (const upperTotal of this.states.upperTotals(sheet)) this.solveState(sheet, upperTotal);
  }

  /** It knows every need that a game can have on its way from the goal's state. */
  chance(state: number, need: number): number {
    return chanceIn(this.memory, state, need);
  }

  /** Whether no move can matter any more, because the target is reached or lost. */
  isSettled(state: number, need: number): boolean {
    const { heads } = this.memory;
    return need <= 0 || need >= heads[3 * state + 1] + heads[3 * state + 2];
  }

  /**
   * Gives a function that fills `plans` for a need and the next ones, a lane each. Once the target is sure or lost, they
   * play for the mean. It takes needs in ascending order up to `most`, and holds until the kernel's next other use.
   */
  planner(solution: Solution, sheet: number, upperTotal: number, most: number): (need: number) => void {
    const { tables } = this.endings;
    let loaded = Number.NEGATIVE_INFINITY;
    return (need) => {
      if (need + LANES > loaded + SLICE) {
        this.load(this.own, sheet, upperTotal, need, Math.min(SLICE, most + LANES - need));
        this.loadExpected(solution, sheet, upperTotal);
        loaded = need;
      }
      this.wasm.planTarget(tables.offered(sheet), tables.rerolls, (need - loaded) * BYTES);
    };
  }

  private loadExpected(solution: Solution, sheet: number, upperTotal: number): void {
    const { tables, points } = this.endings;
    for (const exit of this.exits) {
      const rest =
        bonusesOf(tables, upperTotal, exit) +
        solution.toCome(sheetBeyond(tables, sheet, exit), upperTotal + exit.upperPoints);
      for (const ending of exit.endings) this.expected[ending] = points[ending] + rest;
    }
  }

  /** Fills `into` with the best chances of a turn, for as many needs as it has room for, from `least` on. */
  solveNeeds(futures: Futures, sheet: number, upperTotal: number, least: number, into: Float32Array): void {
    const { tables } = this.endings;
    const offered = tables.offered(sheet);
    const count = into.length;
    for (let at = 0; at < count; at += LANES) {
      if (at % SLICE === 0) this.load(futures, sheet, upperTotal, least + at, Math.min(SLICE, count - at));
      this.wasm.solveTarget(offered, tables.rerolls, (at % SLICE) * BYTES);
      for (let lane = Math.min(LANES, count - at) - 1; lane >= 0; lane--) into[at + lane] = this.means[lane];
    }
  }

  private solveState(sheet: number, upperTotal: number): void {
    const { heads, chances, goal } = this.memory;
    const head = 3 * this.states.index(sheet, upperTotal);
    if (heads[head + 2] === 0) return;
    const row = chances.subarray(heads[head], heads[head] + heads[head + 2]);
    if (this.endings.tables.offered(sheet) === 0) row.fill(goal.tie);
    else this.solveNeeds(this.own, sheet, upperTotal, heads[head + 1], row);
  }

  /** Gives the kernel the chances beyond each exit, for `count` needs. The endings of an exit read one run, shifted. */
  private load({ rows, rowOf }: Futures, sheet: number, upperTotal: number, need: number, count: number): void {
    const { tables, points } = this.endings;
    if (sheet !== this.sheet) this.loadSheet(sheet);
    let free = 0;
    for (const exit of this.exits) {
      const next = this.states.index(sheetBeyond(tables, sheet, exit), upperTotal + exit.upperPoints);
      const length = count + exit.most - exit.least;
      this.copy(rows, rowOf(next), need - bonusesOf(tables, upperTotal, exit) - exit.most, free, length);
      for (const ending of exit.endings) this.futureOf[ending] = (free + exit.most - points[ending]) * BYTES;
      free += length;
    }
  }

  private loadSheet(sheet: number): void {
    const { tables } = this.endings;
    for (const box of tables.listed(tables.offered(sheet))) this.loadFiveAlike(sheet, box);
    this.exits = exitsOf(tables, sheet);
    this.sheet = sheet;
  }

  /** As `chanceIn`, for a run of needs. */
  private copy({ heads, chances }: ChanceRows, state: number, need: number, to: number, length: number): void {
    const { futures } = this;
    const sure = heads[3 * state + 1] - need;
    const from = heads[3 * state] - sure;
    let at = 0;
    for (const end = Math.min(length, sure); at < end; at++) futures[to + at] = 1;
    for (const end = Math.min(length, sure + heads[3 * state + 2]); at < end; at++)
      futures[to + at] = chances[from + at];
    for (; at < length; at++) futures[to + at] = 0;
  }
}
