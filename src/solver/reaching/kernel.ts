import type { CardState } from "../../engine/scorecard.js";
import { isDone } from "../backward-pass.js";
import { endingsFor, MOST_ENDINGS } from "../endings.js";
import { LANES, writeLane, writeRecord } from "../lanes.js";
import type { Solution } from "../solution.js";
import type { States } from "../states.js";
import { TurnModule } from "../turn-module.js";
import type { AlikeRun } from "../upper-rows.js";
import type { Exit } from "./exits.js";
import { bonusesOf, exitsOf, sheetBeyond } from "./exits.js";
import { covers, type TargetMemory } from "./layout.js";

/** The needs that one load of the kernel covers. With the widest card, their futures fill its 64 KB. */
const SLICE = 128;
const BYTES = Float32Array.BYTES_PER_ELEMENT;
/** Where each lane is a card of its own, the futures hold each ending's chances, and from this cell on its points. */
const LANE_POINTS = MOST_ENDINGS * LANES;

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
  private readonly solved = this.floats("CHANCES", SLICE);
  private readonly futureOf = this.offsets("ENDING_FUTURE", MOST_ENDINGS);
  private readonly expected = this.floats("ENDING_GAIN", MOST_ENDINGS);
  private sheet = -1;
  private exits: Exit[] = [];
  private exitsSheet = -1;
  private later!: States;
  /** By exit of the card being added: its row's head, with the need counted from the first in doubt, and its points to come. */
  private readonly found = new Int32Array(3 * MOST_ENDINGS);
  private readonly toCome = new Float64Array(MOST_ENDINGS);
  /** How many lanes have been added. */
  private lanes = 0;

  constructor(readonly states: States) {
    super(endingsFor(states.tables.rules));
  }

  /** Sets the table for the calls that follow. */
  using(memory: TargetMemory): this {
    if (memory === this.memory) return this;
    this.later = this.states.following(memory.goal.sheet);
    this.memory = memory;
    this.own = { rows: memory, rowOf: (state) => this.states.numberIn(this.later, state) };
    return this;
  }

  solve(sheet: number): void {
    for (const run of this.states.alikeRuns(sheet)) this.solveRow(sheet, run);
  }

  /** It knows every need that a game can have on its way from the goal's state. */
  chance(state: number, need: number): number {
    return chanceIn(this.memory, this.own.rowOf(state), need);
  }

  /** Whether the table in use has this card's chances worked out. */
  knows(card: CardState, need: number): boolean {
    return covers(this.states, this.memory, card, need) && isDone(this.memory.passState, card.sheet);
  }

  /** Puts any card that it `knows` in the next lane. */
  add(solution: Solution, { sheet, upperTotal }: CardState, need: number): void {
    const { futures, states, found, toCome } = this;
    const { heads, chances } = this.memory;
    const { tables, points } = this.endings;
    const lane = this.lanes++;
    if (lane === 0) this.clearLanes();
    writeRecord(this.records, lane, tables, sheet);
    writeLane(this.group, lane, lane, 0);
    const exits = this.exitsFor(sheet);
    // Each loop waits on memory once for all the exits, where a single one would wait three times for each.
    for (let at = 0; at < exits.length; at++) {
      const exit = exits[at];
      const next = states.index(sheetBeyond(tables, sheet, exit), upperTotal + exit.upperPoints);
      const head = 3 * states.numberIn(this.later, next);
      const bonuses = bonusesOf(tables, upperTotal, exit);
      found[3 * at] = heads[head];
      found[3 * at + 1] = need - bonuses - heads[head + 1];
      found[3 * at + 2] = heads[head + 2];
      toCome[at] = bonuses + solution.values[next];
    }
    // This only has the chances fetched, and stores them so that the reads are not dropped.
    for (let at = 0; at < exits.length; at++)
      this.solved[at] =
        chances[found[3 * at] + Math.max(0, Math.min(found[3 * at + 1] - exits[at].most, found[3 * at + 2] - 1))];
    for (let at = 0; at < exits.length; at++) {
      const { endings } = exits[at];
      for (let each = 0; each < endings.length; each++) {
        const ending = endings[each];
        const cell = found[3 * at + 1] - points[ending];
        futures[ending * LANES + lane] = cell < 0 ? 1 : cell < found[3 * at + 2] ? chances[found[3 * at] + cell] : 0;
        futures[LANE_POINTS + ending * LANES + lane] = points[ending] + toCome[at];
      }
    }
  }

  private exitsFor(sheet: number): Exit[] {
    if (sheet !== this.exitsSheet) this.exits = exitsOf(this.endings.tables, sheet);
    this.exitsSheet = sheet;
    return this.exits;
  }

  /** Fills `plans` for the lanes that were added, as `planner` would for each. */
  planLanes(): void {
    if (this.lanes > 0) this.wasm.planTargets(this.lanes);
    this.lanes = 0;
  }

  private clearLanes(): void {
    this.sheet = -1;
    this.records.fill(0);
    this.wasm.clearTargets();
  }

  /** Whether no move can matter any more, because the target is reached or lost. */
  isSettled(state: number, need: number): boolean {
    const { heads } = this.memory;
    const head = 3 * this.own.rowOf(state);
    return need <= 0 || need >= heads[head + 1] + heads[head + 2];
  }

  /**
   * Gives a function that fills `plans` for a need and the next ones, a lane each. Once the target is sure or lost, they
   * play for the mean. It takes needs in ascending order up to `most`, and holds until the kernel's next other use.
   */
  planner(solution: Solution, sheet: number, upperTotal: number, most: number): (need: number) => void {
    let loaded = Number.NEGATIVE_INFINITY;
    return (need) => {
      if (need + LANES > loaded + SLICE) {
        this.load(this.own, sheet, upperTotal, need, Math.min(SLICE, most + LANES - need));
        this.loadExpected(solution, sheet, upperTotal);
        loaded = need;
      }
      this.wasm.planTarget((need - loaded) * BYTES);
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
    for (let at = 0; at < into.length; at += SLICE) {
      const count = Math.min(SLICE, into.length - at);
      this.load(futures, sheet, upperTotal, least + at, count);
      this.wasm.solveTarget(count);
      into.set(this.solved.subarray(0, count), at);
    }
  }

  /** The settled state's row comes first. A need that is met before the bonus can be earned has the chance that it has there. */
  private solveRow(sheet: number, { slot, toBonus }: AlikeRun): void {
    const { memory, states } = this;
    const { heads, chances, goal } = memory;
    const settled = this.own.rowOf(states.first(sheet));
    const head = 3 * (settled + slot);
    const row = chances.subarray(heads[head], heads[head] + heads[head + 2]);
    if (states.tables.offered(sheet) === 0) {
      row.fill(goal.tie);
      return;
    }
    const least = heads[head + 1];
    let at = 0;
    for (; at < row.length && least + at <= toBonus; at++) row[at] = chanceIn(memory, settled, least + at);
    this.solveNeeds(this.own, sheet, states.upperTotals(sheet)[slot], least + at, row.subarray(at));
  }

  /** Gives the kernel the chances beyond each exit, for `count` needs. The endings of an exit read one run, shifted. */
  private load({ rows, rowOf }: Futures, sheet: number, upperTotal: number, need: number, count: number): void {
    const { tables, points } = this.endings;
    if (sheet !== this.sheet) this.loadSheet(sheet);
    let free = 0;
    for (const exit of this.exits) {
      const next = this.states.index(sheetBeyond(tables, sheet, exit), upperTotal + exit.upperPoints);
      const length = count + exit.most - exit.least;
      free = this.copy(rows, rowOf(next), need - bonusesOf(tables, upperTotal, exit) - exit.most, free, length);
      for (const ending of exit.endings) this.futureOf[ending] = (free + exit.most - points[ending]) * BYTES;
      free += length;
    }
  }

  private loadSheet(sheet: number): void {
    const { tables } = this.endings;
    writeRecord(this.records.fill(0), 0, tables, sheet);
    this.group.fill(0);
    this.exitsFor(sheet);
    this.sheet = sheet;
  }

  /** As `chanceIn`, for a run of needs. It writes them at `free` or one cell on, and returns which. */
  private copy({ heads, chances }: ChanceRows, row: number, need: number, free: number, length: number): number {
    const { futures } = this;
    const sure = heads[3 * row + 1] - need;
    const from = heads[3 * row] - sure;
    // Shared memory is copied a byte at a time unless both sides have the same place in a word of eight bytes.
    const to = free + ((free ^ from) & 1);
    const start = Math.max(0, Math.min(length, sure));
    const end = Math.max(start, Math.min(length, sure + heads[3 * row + 2]));
    if (start > 0) futures.fill(1, to, to + start);
    if (end > start) futures.set(chances.subarray(from + start, from + end), to + start);
    if (length > end) futures.fill(0, to + end, to + length);
    return to;
  }
}
