import { range } from "../common/numbers.js";
import { DICE, FACES, KEEP_FACES, KEEPS, LARGER, ROLL_WAYS, ROLLS, SMALLER } from "../engine/dice.js";
import { firstBox, hasBox } from "../engine/rule-tables.js";
import { MOST_BOXES } from "../engine/rules.js";
import { type Endings, MOST_ENDINGS, NO_ENDING } from "./endings.js";
import { eachNextSheet } from "./states.js";
import type { ValueFunction } from "./strategy.js";
import { TurnPlan } from "./turn-plan.js";
import { instantiate } from "./wasm.js";

/** How many states of one sheet the kernel plans at once. */
export const LANES = 8;
/** A plan holds a byte at `roll * 3 + rollsLeft`: an ending, a keep, or `FIRST_ROLL` for all five dice. */
export const PLAN_BYTES = 768;
// The hottest loop reads these, and the optimiser folds only constants that are neither imported nor exported.
const CELLS_PER_FUTURE = LANES;
const FUTURES_PER_BOX = FACES * LANES;
const MOST_ALIKE = DICE;
const WIDE = LANES * Float32Array.BYTES_PER_ELEMENT;

type Region =
  "EXPLAINED" | "ENDINGS" | "FUTURES" | "MEANS" | "PLANS" | "CHOICES" | "LARGER" | "SMALLER" | "RUNS" | "WAYS";
type EndingRegion = "FIRST_ENDING" | "ENDING_FUTURE" | "ENDING_GAIN";
type Exports = Record<Region | EndingRegion, WebAssembly.Global> &
  Record<"explain" | "solve" | "plan", (boxes: number, rerolls: number) => void> & { memory: WebAssembly.Memory };

/** Where each run of keeps with one size and one number of distinct faces starts. */
function runStarts(): number[] {
  const shape = (keep: number): string => `${KEEP_FACES[keep].length} ${SMALLER[keep].length}`;
  return [...range(KEEPS).filter((keep) => keep > 0 && shape(keep) !== shape(keep - 1)), KEEPS];
}

/** Feeds `assembly/turn.ts` from the rule tables and a value function. Each thread needs its own. */
export class Kernel {
  /** The last `plan`: `PLAN_BYTES` for each lane. */
  readonly plans: Uint8Array;
  private readonly wasm = instantiate<Exports>("turn");
  private readonly means = this.floats("MEANS", LANES);
  private readonly explained = this.floats("EXPLAINED", 3 * KEEPS * LANES);
  private readonly endingValues = this.floats("ENDINGS", MOST_ENDINGS * LANES);
  /** The worth of the next state: for an upper box by its count of dice, for the Yahtzee box by hit or miss. */
  private readonly futures = this.floats("FUTURES", MOST_BOXES * FACES * LANES);
  private readonly choices = this.offsets("CHOICES", MOST_BOXES * ROLLS);
  private loadedSheet = -1;
  private valueFunction!: ValueFunction;
  /** The first of the states whose plans are in `plans`, and how many they are. */
  planned = -1;
  lanes = 0;

  constructor(private readonly endings: Endings) {
    this.plans = new Uint8Array(this.wasm.memory.buffer, this.wasm.PLANS.value, LANES * PLAN_BYTES);
    this.writeDiceTables();
    this.writeEndingTables();
  }

  /** Sets the value function for the calls that follow. */
  using(valueFunction: ValueFunction): this {
    if (valueFunction === this.valueFunction) return this;
    const { points, yahtzeeBonus } = this.endings;
    if (valueFunction.countsBonuses !== this.valueFunction?.countsBonuses) {
      const gains = points.map((each, ending) => each + (valueFunction.countsBonuses ? yahtzeeBonus[ending] : 0));
      this.floats("ENDING_GAIN", gains.length).set(gains);
    }
    this.valueFunction = valueFunction;
    this.loadedSheet = this.planned = -1;
    return this;
  }

  /** Sets the worth of a sheet's states to the expectation of their turn, played best. */
  solve(sheet: number): void {
    const { states, values } = this.valueFunction;
    const first = states.first(sheet);
    const count = states.upperTotals(sheet).length;
    for (let slot = 0; slot < count; slot += LANES) {
      const lanes = Math.min(LANES, count - slot);
      this.wasm.solve(this.load(sheet, slot, lanes), states.tables.rerolls);
      for (let lane = 0; lane < lanes; lane++) values[first + slot + lane] = this.means[lane];
    }
  }

  /** Plans the group of states that holds this one, and returns its lane. */
  plan(sheet: number, state: number): number {
    const { states } = this.valueFunction;
    const lane = (state - states.first(sheet)) % LANES;
    if (this.planned === state - lane) return lane;
    const slot = state - lane - states.first(sheet);
    this.planned = state - lane;
    this.lanes = Math.min(LANES, states.upperTotals(sheet).length - slot);
    this.wasm.plan(this.load(sheet, slot, this.lanes), states.tables.rerolls);
    return lane;
  }

  /** The value of every move in the turns of a sheet's states, a lane each from this slot on. It holds until the next use. */
  explain(sheet: number, slot: number, lanes: number): TurnPlan {
    this.wasm.explain(this.load(sheet, slot, lanes), this.endings.tables.rerolls);
    return new TurnPlan(this.endings, sheet, { endings: this.endingValues, keeps: this.explained, stride: LANES });
  }

  /** Writes what depends on the state, and returns the boxes on offer. */
  private load(sheet: number, slot: number, lanes: number): number {
    const { tables } = this.endings;
    const offered = tables.offered(sheet);
    const { prepare } = this.valueFunction;
    if (prepare && sheet !== this.loadedSheet) eachNextSheet(tables, sheet, prepare);
    for (let rest = offered; rest !== 0; rest &= rest - 1) {
      const box = firstBox(rest);
      if (sheet !== this.loadedSheet) this.loadFiveAlike(sheet, box);
      if (tables.isUpper(box)) {
        this.loadUpperFutures(sheet, box, slot, lanes);
      } else {
        this.loadLowerFuture(tables.sheetAfter(sheet, box, 0), box * FACES, slot, lanes);
        if (box === tables.yahtzeeBox)
          this.loadLowerFuture(tables.sheetAfter(sheet, box, 1), box * FACES + 1, slot, lanes);
      }
    }
    this.loadedSheet = sheet;
    return offered;
  }

  /** Only five alike score differently from sheet to sheet. */
  private loadFiveAlike(sheet: number, box: number): void {
    const plain = !hasBox(sheet, this.endings.tables.yahtzeeBox);
    for (let roll = 0; roll < FACES; roll++) {
      const at = box * ROLLS + roll;
      this.choices[at] = (plain ? this.endings.plain[at] : this.endings.of(sheet, roll, box)) * WIDE;
    }
  }

  private loadUpperFutures(sheet: number, box: number, slot: number, lanes: number): void {
    const { futures } = this;
    const { states, values, countsBonuses } = this.valueFunction;
    const { tables, slots } = states;
    const totals = states.upperTotals(sheet);
    const next = tables.sheetAfter(sheet, box, 0);
    const block = states.block(next);
    const row = states.slotRow(next);
    const face = tables.faces[box];
    for (let lane = 0; lane < lanes; lane++) {
      const total = totals[slot + lane];
      const bonusSoFar = tables.upperBonus(total);
      let cell = box * FUTURES_PER_BOX + lane;
      for (let after = total; after <= total + MOST_ALIKE * face; after += face, cell += CELLS_PER_FUTURE) {
        futures[cell] =
          values[block + slots[row + after]] + (countsBonuses ? tables.upperBonus(after) - bonusSoFar : 0);
      }
    }
  }

  /** A lower box leaves the upper total alone, so each state leads to the same slot of the next sheet. */
  private loadLowerFuture(next: number, future: number, slot: number, lanes: number): void {
    const { states, values } = this.valueFunction;
    const first = states.first(next) + slot;
    for (let lane = 0; lane < lanes; lane++) this.futures[future * LANES + lane] = values[first + lane];
  }

  private writeDiceTables(): void {
    this.offsets("LARGER", LARGER.length).set(LARGER.map((keep) => keep * WIDE));
    this.offsets("SMALLER", LARGER.length).set(SMALLER.flat().map((keep) => keep * WIDE));
    this.offsets("RUNS", 16).set(runStarts());
    this.floats("WAYS", ROLLS).set(ROLL_WAYS);
  }

  private writeEndingTables(): void {
    const { box, points, first, plain, tables } = this.endings;
    const futureOf = (ending: number): number => {
      if (tables.isUpper(box[ending])) return points[ending] / tables.faces[box[ending]];
      return box[ending] === tables.yahtzeeBox && points[ending] > 0 ? 1 : 0;
    };

    new Uint8Array(this.wasm.memory.buffer, this.wasm.FIRST_ENDING.value).set(first);
    this.offsets("ENDING_FUTURE", box.length).set(box.map((each, ending) => (each * FACES + futureOf(ending)) * WIDE));

    this.choices.set(Array.from(plain, (ending) => ending * WIDE));
    this.endingValues.fill(Number.NEGATIVE_INFINITY, NO_ENDING * LANES, (NO_ENDING + 1) * LANES);
  }

  private floats(table: Region | EndingRegion, length: number): Float32Array {
    return new Float32Array(this.wasm.memory.buffer, this.wasm[table].value, length);
  }

  private offsets(table: Region | EndingRegion, length: number): Uint16Array {
    return new Uint16Array(this.wasm.memory.buffer, this.wasm[table].value, length);
  }
}
