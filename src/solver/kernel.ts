import { range } from "../common/numbers.js";
import { MOST_DICE } from "../engine/dice.js";
import { grow } from "./allocator.js";
import { type Endings, MOST_ENDINGS } from "./endings.js";
import { LANES, writeLane, writeRecord } from "./lanes.js";
import { eachNextSheet, type States } from "./states.js";
import { TurnModule, WIDE } from "./turn-module.js";
import { TurnPlan, type TurnValues } from "./turn-plan.js";
import { TOTALS } from "./upper-rows.js";
import type { ValueFunction } from "./value-function.js";

const CELL_BYTES = 4;
const MOST_EPOCHS = 255;

/**
 * Plans turns for the highest value under a value function. It takes up to `LANES` states of any sheets through `add`,
 * and then works on them together. What it gives holds until its next use.
 */
export class Kernel extends TurnModule {
  /** The sheet in each lane that has been added. */
  private readonly sheets = new Int32Array(LANES);
  private lanes = 0;
  private valueFunction!: ValueFunction;
  /** The kernel reads its own copy of the values, into which each sheet's are copied when they are first needed. */
  private copy!: Float32Array;
  /** By sheet: the `epoch` in which it was copied. Each change of value function starts a new one. */
  private readonly copiedIn = new Uint8Array(this.endings.tables.sheets);
  private epoch = 0;
  /** The first state of the row that `planOf` has planned. */
  private planned = -1;
  private means!: Float32Array;
  private explained!: TurnValues;

  constructor(endings: Endings) {
    super(endings);
    this.writeFutures();
  }

  /** Sets the value function for the calls that follow, and empties the lanes. */
  using(valueFunction: ValueFunction): this {
    const before: ValueFunction | undefined = this.valueFunction;
    this.lanes = 0;
    if (valueFunction === before) return this;
    if (valueFunction.states !== before?.states) this.writeIndex(valueFunction.states);
    if (valueFunction.countsBonuses !== before?.countsBonuses) this.writeGains(valueFunction.countsBonuses);
    this.valueFunction = valueFunction;
    this.epoch = (this.epoch % MOST_EPOCHS) + 1;
    if (this.epoch === 1 && before) this.copiedIn.fill(0);
    this.planned = -1;
    return this;
  }

  /** Puts the state of a card that a game can reach in the next lane, and returns that lane. */
  add(sheet: number, upperTotal: number): number {
    const { tables } = this.endings;
    const { lanes: lane, sheets } = this;
    const { prepare } = this.valueFunction;
    if (lane === 0) this.records.fill(0);
    let record = lane;
    while (record > 0 && sheets[record - 1] === sheet) record--;
    if (record === lane) {
      if (prepare) eachNextSheet(tables, sheet, prepare);
      eachNextSheet(tables, sheet, this.copySheet);
      writeRecord(this.records, record, tables, sheet);
    }
    writeLane(this.group, lane, record, Math.min(upperTotal, tables.rules.upperThreshold));
    sheets[lane] = sheet;
    return this.lanes++;
  }

  /** By lane: the expectation of its turn, played best. */
  solve(): Float32Array {
    this.wasm.solve(0, this.takeLanes());
    return this.means;
  }

  /** Fills `plans`. */
  plan(): void {
    this.planned = -1;
    this.wasm.plan(this.takeLanes());
  }

  /** Gives the value of every move in a lane's turn. */
  explain(): (lane: number) => TurnPlan {
    this.wasm.explain(this.takeLanes());
    return (lane) => new TurnPlan(this.endings, this.sheets[lane], this.explained, lane);
  }

  /** One state's plan. Its neighbours are planned with it, for a caller that takes a sheet's states in order. */
  planOf(sheet: number, upperTotal: number): Uint8Array {
    const { states } = this.valueFunction;
    const state = states.index(sheet, upperTotal);
    const slot = state - states.first(sheet);
    const lane = slot % LANES;
    if (this.planned !== state - lane) {
      const totals = states.upperTotals(sheet);
      for (let at = slot - lane; at < totals.length && this.lanes < LANES; at++) this.add(sheet, totals[at]);
      this.plan();
      this.planned = state - lane;
    }
    return this.lanePlans[lane];
  }

  /** What a thread needs to take part in a sweep with these values: the kernel's memory up to its copy of them. */
  image(): Uint8Array {
    return new Uint8Array(this.copy.buffer, 0, this.copy.byteOffset).slice();
  }

  private takeLanes(): number {
    const { lanes } = this;
    this.lanes = 0;
    return lanes;
  }

  private readonly copySheet = (sheet: number): void => {
    if (this.copiedIn[sheet] === this.epoch) return;
    const { copy } = this;
    const { states, values } = this.valueFunction;
    const first = states.first(sheet);
    const end = first + states.upperTotals(sheet).length;
    for (let state = first; state < end; state++) copy[state] = values[state];
    this.copiedIn[sheet] = this.epoch;
  };

  /** Lays out the rows, the blocks and the copy, in that order. */
  private writeIndex({ rowStarts: rows, blocks, slots, upperPart, shift, count }: States): void {
    const rowsAt: number = this.wasm.FREE.value;
    const blocksAt = rowsAt + rows.byteLength;
    const copyAt = blocksAt + blocks.byteLength;
    // The system backs only what is written.
    grow(this.wasm.memory, copyAt + count * CELL_BYTES);
    this.viewLanes();
    this.viewResults();
    const free = this.ints("FREE");
    free.set(rows);
    for (let at = 0; at < blocks.length; at++) free[rows.length + at] = copyAt + blocks[at] * CELL_BYTES;
    this.ints("SLOTS").set(slots);
    this.ints("INDEX").set([rowsAt, blocksAt, upperPart, shift]);
    this.copy = new Float32Array(this.wasm.memory.buffer, copyAt, count);
  }

  private viewResults(): void {
    const { dice, rerolls } = this.endings.tables;
    const rows = this.wasm.VALUES.value - rerolls * dice.keeps * WIDE;
    const keeps = new Float32Array(this.wasm.memory.buffer, rows, (rerolls + 1) * dice.keeps * LANES);
    this.means = this.floats("MEANS", LANES);
    this.explained = { endings: this.floats("ENDINGS", MOST_ENDINGS * LANES), keeps, stride: LANES };
  }

  private writeGains(countsBonuses: boolean): void {
    const { points, yahtzeeBonus, tables } = this.endings;
    this.floats("ENDING_GAIN").set(points.map((each, ending) => each + (countsBonuses ? yahtzeeBonus[ending] : 0)));
    this.floats("UPPER_BONUS").set(range(TOTALS).map((total) => (countsBonuses ? tables.upperBonus(total) : 0)));
  }

  /** An upper box has a future for each count of dice. A box whose points set a flag on the sheet has a second for that. */
  private writeFutures(): void {
    const { box, points, tables } = this.endings;
    const flagOf = (each: number, paid: number): number => tables.sheetAfter(0, each, paid) & tables.scoredFlag;
    const futureOf = (ending: number): number =>
      tables.isUpper(box[ending])
        ? points[ending] / tables.faces[box[ending]]
        : Math.sign(flagOf(box[ending], points[ending]));
    this.offsets("ENDING_FUTURE").set(box.map((each, ending) => (each * (MOST_DICE + 1) + futureOf(ending)) * WIDE));
    this.bytes("FACES").set(tables.faces);
    this.ints("FLAGS").set(tables.names.map((_, each) => flagOf(each, 1)));
  }
}
