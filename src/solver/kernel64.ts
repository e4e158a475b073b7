import type { Endings } from "./endings.js";
import { largeKeeps, ruleNumbers, type TakesRules } from "./plans.js";
import { runStarts } from "./turn-module.js";
import { instantiate } from "./wasm.js";
import { TURN_64 } from "./wasm-code.js";

type DiceRegion = "CHOICES" | "LARGER" | "SMALLER" | "RUNS" | "FIRST_CHANCES" | "LARGE_KEEPS";
type Region = DiceRegion | "KEEP_CELLS" | "ENDING_CELLS" | "POSSIBLE" | "PLAN";
interface Exports extends Record<Region, WebAssembly.Global>, TakesRules {
  memory: WebAssembly.Memory;
  plan(boxes: number): void;
  meanOfTurn(): number;
  follow(endings: number): number;
}

const BYTES = Float64Array.BYTES_PER_ELEMENT;
const MOST_SMALLER = 6;

/** Feeds `assembly/turn64.ts`, which works on one state at a time where the kernel's precision is not enough. */
export class Kernel64 {
  /** After `follow`: the endings that can happen, and the chance of each, by ending. */
  readonly possible: Uint8Array;
  readonly chances: Float64Array;
  /** After `plan`: the value of each keep with one roll left, then with two, and so on. */
  readonly keeps: Float64Array;
  private readonly wasm = instantiate<Exports>(TURN_64);
  private readonly decisions: Uint8Array;

  constructor(readonly endings: Endings) {
    const { dice, rerolls, names } = endings.tables;
    const { buffer } = this.wasm.memory;
    const at = (table: Region): number => this.wasm[table].value;
    const shorts = (table: Region): Uint16Array => new Uint16Array(buffer, at(table));
    this.wasm.setRules(...ruleNumbers(endings.tables));
    this.possible = new Uint8Array(buffer, at("POSSIBLE"), endings.box.length);
    this.chances = new Float64Array(buffer, at("ENDING_CELLS"), endings.box.length);
    this.keeps = new Float64Array(buffer, at("KEEP_CELLS"), Math.max(1, rerolls) * dice.keeps);
    this.decisions = new Uint8Array(buffer, at("PLAN"));
    shorts("CHOICES").set(
      Uint16Array.from(endings.plain.subarray(0, names.length * dice.rolls), (ending) => ending * BYTES),
    );
    shorts("LARGER").set(dice.larger.map((keep) => keep * BYTES));
    const smaller = shorts("SMALLER");
    for (const [keep, keeps] of dice.smaller.entries())
      smaller.set(
        keeps.map((each) => each * BYTES).sort((a, b) => a - b),
        keep * MOST_SMALLER,
      );
    shorts("RUNS").set(runStarts(dice));
    shorts("LARGE_KEEPS").set(largeKeeps(dice));
    new Float64Array(buffer, at("FIRST_CHANCES")).set(dice.rollWays.map((ways) => ways / dice.throws));
  }

  /** Fills `keeps`, which holds until the next call. */
  plan(boxes: number, endingValues: Float64Array, allAlikeValues: readonly number[]): void {
    const { partKeeps, keeps } = this.endings.tables.dice;
    this.chances.set(endingValues);
    this.keeps.fill(Number.NEGATIVE_INFINITY, partKeeps, keeps).set(allAlikeValues, partKeeps);
    this.wasm.plan(boxes);
  }

  /** The value of a whole turn, from what `plan` gave for it. It knows of no first roll that pays more. */
  meanOf(keeps: Float64Array): number {
    this.keeps.set(keeps);
    return this.wasm.meanOfTurn();
  }

  /** Works out the exact chances of a tabulated plan, and returns how many endings are possible. */
  follow(plan: Uint8Array): number {
    this.decisions.set(plan);
    return this.wasm.follow(this.chances.length);
  }
}
