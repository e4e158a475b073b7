import { DICE, FACES, KEEPS } from "../engine/dice.js";
import { firstBox } from "../engine/rule-tables.js";
import { MOST_BOXES } from "../engine/rules.js";
import type { Endings } from "./endings.js";
import { eachNextSheet } from "./states.js";
import { LANES, PLAN_BYTES, TurnModule, WIDE } from "./turn-module.js";
import { TurnPlan } from "./turn-plan.js";
import type { ValueFunction } from "./value-function.js";

// The hottest loop reads these, and the optimiser folds only constants that are neither imported nor exported.
const CELLS_PER_FUTURE = LANES;
const FUTURES_PER_BOX = FACES * LANES;
const MOST_ALIKE = DICE;

/** Plans turns for the highest value under a value function, a state to a lane. */
export class Kernel extends TurnModule {
  private readonly explained = this.floats("EXPLAINED", 3 * KEEPS * LANES);
  /** The worth of the next state: for an upper box by its count of dice, for the Yahtzee box by hit or miss. */
  private readonly futures = this.floats("FUTURES", MOST_BOXES * FACES * LANES);
  private loadedSheet = -1;
  private valueFunction!: ValueFunction;
  /** The first of the states whose plans are in `plans`, and how many they are. */
  planned = -1;
  lanes = 0;

  constructor(endings: Endings) {
    super(endings);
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
    this.loadedSheet = -1;
    this.planned = -1;
    return this;
  }

  /** Sets the worth of a sheet's states to the expectation of their turn, played best. */
  solve(sheet: number): void {
    const { states, values } = this.valueFunction;
    const first = states.first(sheet);
    const count = states.upperTotals(sheet).length;
    for (let slot = 0; slot < count; slot += LANES) {
      const lanes = Math.min(LANES, count - slot);
      const means = this.meansOf(sheet, slot, lanes);
      for (let lane = 0; lane < lanes; lane++) values[first + slot + lane] = means[lane];
    }
  }

  /** That expectation for a sheet's states, a lane each from this slot on. It holds until the next use. */
  meansOf(sheet: number, slot: number, lanes: number): Float32Array {
    this.wasm.solve(this.load(sheet, slot, lanes), this.endings.tables.rerolls);
    return this.means;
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

  /** One state's plan. It holds until the next use. */
  planOf(sheet: number, upperTotal: number): Uint8Array {
    const lane = this.plan(sheet, this.valueFunction.states.index(sheet, upperTotal));
    return this.plans.subarray(lane * PLAN_BYTES, (lane + 1) * PLAN_BYTES);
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

  private writeEndingTables(): void {
    const { box, points, tables } = this.endings;
    const futureOf = (ending: number): number => {
      if (tables.isUpper(box[ending])) return points[ending] / tables.faces[box[ending]];
      return box[ending] === tables.yahtzeeBox && points[ending] > 0 ? 1 : 0;
    };

    this.offsets("ENDING_FUTURE", box.length).set(box.map((each, ending) => (each * FACES + futureOf(ending)) * WIDE));
  }
}
