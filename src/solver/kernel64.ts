import { range } from "../common/numbers.js";
import { FIRST_ROLL, KEEPS, LARGER, ROLL_WAYS, ROLLS, SMALLER, THROWS } from "../engine/dice.js";
import type { Endings } from "./endings.js";
import { PLAN_BYTES, runStarts } from "./turn-module.js";
import { instantiate } from "./wasm.js";
import { TURN_64 } from "./wasm-code.js";

type DiceRegion = "CHOICES" | "LARGER" | "SMALLER" | "RUNS" | "FIRST_CHANCES";
type Region = DiceRegion | "KEEP_CELLS" | "ENDING_CELLS" | "POSSIBLE" | "PLAN" | "EVERY_THIRD";
type Exports = Record<Region, WebAssembly.Global> & {
  memory: WebAssembly.Memory;
  plan(boxes: number): void;
  beforeThreeRolls(): number;
  follow(endings: number, rerolls: number): number;
};

const BYTES = Float64Array.BYTES_PER_ELEMENT;

/** Feeds `assembly/turn64.ts`, which works on one state at a time where the kernel's precision is not enough. */
export class Kernel64 {
  /** After `follow`: the endings that can happen, and the chance of each, by ending. */
  readonly possible: Uint8Array;
  readonly chances: Float64Array;
  private readonly wasm = instantiate<Exports>(TURN_64);
  private readonly keeps: Float64Array;
  private readonly decisions: Uint8Array;

  constructor(readonly endings: Endings) {
    const { buffer } = this.wasm.memory;
    const at = (table: Region): number => this.wasm[table].value;
    const writeOffsets = (table: Region, cells: ArrayLike<number>): void =>
      new Uint16Array(buffer, at(table)).set(Array.from(cells, (cell) => cell * BYTES));
    this.possible = new Uint8Array(buffer, at("POSSIBLE"), endings.box.length);
    this.chances = new Float64Array(buffer, at("ENDING_CELLS"), endings.box.length);
    this.keeps = new Float64Array(buffer, at("KEEP_CELLS"), 2 * KEEPS);
    this.decisions = new Uint8Array(buffer, at("PLAN"));
    writeOffsets("CHOICES", endings.plain);
    writeOffsets("LARGER", LARGER);
    writeOffsets(
      "SMALLER",
      SMALLER.map((keeps) => keeps.toSorted((a, b) => a - b)).flatMap((keeps) =>
        [0, 1, 2, 3, 4].map((edge) => keeps[edge] ?? keeps[0] ?? 0),
      ),
    );
    new Uint16Array(buffer, at("RUNS")).set(runStarts());
    new Uint8Array(buffer, at("EVERY_THIRD")).set(range(PLAN_BYTES + 3).map((at) => (at % 3 === 0 ? 0xff : 0)));
    new Float64Array(buffer, at("FIRST_CHANCES"), ROLLS).set(ROLL_WAYS.map((ways) => ways / THROWS));
  }

  /** The value of each keep with one roll left, then with two. It holds until the next call. */
  plan(boxes: number, endingValues: Float64Array, fiveAlikeValues: readonly number[]): Float64Array {
    this.chances.set(endingValues);
    this.keeps.fill(Number.NEGATIVE_INFINITY, FIRST_ROLL, KEEPS).set(fiveAlikeValues, FIRST_ROLL);
    this.wasm.plan(boxes);
    return this.keeps;
  }

  /** The value of a whole turn, from what `plan` gave for it. A turn starts by keeping nothing. */
  meanOf(keeps: Float64Array): number {
    const { rerolls } = this.endings.tables;
    if (rerolls < 2) return keeps[rerolls * KEEPS];
    this.keeps.set(keeps.subarray(KEEPS));
    return this.wasm.beforeThreeRolls();
  }

  /** Works out the exact chances of a tabulated plan, and returns how many endings are possible. */
  follow(plan: Uint8Array): number {
    this.decisions.set(plan);
    return this.wasm.follow(this.chances.length, this.endings.tables.rerolls);
  }
}
