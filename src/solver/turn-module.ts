import { range, sum } from "../common/numbers.js";
import { FACES, FIRST_ROLL, KEEP_FACES, KEEPS, LARGER, ROLL_WAYS, ROLLS, SMALLER } from "../engine/dice.js";
import { MOST_BOXES } from "../engine/rules.js";
import { grow } from "./allocator.js";
import type { Endings } from "./endings.js";
import { AS_JOKER, GROUP_CELLS, LANES, RECORD_CELLS, VARIANTS, WITH_BONUS } from "./lanes.js";
import type { SweepExports } from "./sweep.js";
import { instantiate } from "./wasm.js";
import { TURN } from "./wasm-code.js";

/** A plan holds a byte at `roll * 3 + rollsLeft`: an ending, a keep, or `FIRST_ROLL` for all five dice. */
export const PLAN_BYTES = 768;
/** Bytes in one value for all lanes. */
export const WIDE = LANES * Float32Array.BYTES_PER_ELEMENT;
/** Scoring takes an ending's rolls this many at a time. */
const ROLLS_AT_ONCE = 4;

type DiceRegion = "LARGER" | "SMALLER" | "RUNS" | "WAYS";
type EndingRegion = "ENDINGS" | "FUTURES" | "FIRST_ENDING" | "ENDING_FUTURE" | "ENDING_GAIN";
type ScoringRegion = "DENSE_BOXES" | "ROLLS_OF" | "FIRST_ROLL_OF" | "FIVE_ALIKE_ENDINGS";
type StateRegion = "RECORDS" | "GROUPS" | "SLOTS" | "INDEX" | "UPPER_BONUS" | "FACES" | "FLAGS";
type ResultRegion = "EXPLAINED" | "MEANS" | "PLANS" | "CHANCES";
type Region = DiceRegion | EndingRegion | ScoringRegion | StateRegion | ResultRegion | "FREE";

interface Exports extends Record<Region, WebAssembly.Global>, SweepExports {
  solve(group: number, lanes: number, rerolls: number): void;
  explain(lanes: number, rerolls: number): void;
  plan(lanes: number, rerolls: number): void;
  solveTarget(needs: number, rerolls: number): void;
  planTarget(shift: number, rerolls: number): void;
}

/** Where each run of keeps with one size and one number of distinct faces starts. */
export function runStarts(): number[] {
  const changes = (keep: number): boolean =>
    KEEP_FACES[keep].length !== KEEP_FACES[keep - 1].length || SMALLER[keep].length !== SMALLER[keep - 1].length;
  return [...range(KEEPS).filter((keep) => keep > 0 && changes(keep)), KEEPS];
}

/** An instance of `assembly/turn.ts` with the tables of the dice and the rules. Each thread needs its own. */
export class TurnModule {
  readonly wasm = instantiate<Exports>(TURN);
  /** The last plan: `PLAN_BYTES` for each lane. */
  readonly plans: Uint8Array;
  protected readonly records: Int32Array;
  protected readonly group: Uint16Array;

  /** `freeBytes` is the room to leave at `FREE`. */
  constructor(
    protected readonly endings: Endings,
    freeBytes = 0,
  ) {
    grow(this.wasm.memory, freeBytes);
    this.plans = this.bytes("PLANS", LANES * PLAN_BYTES);
    this.records = this.ints("RECORDS", LANES * RECORD_CELLS);
    this.group = this.offsets("GROUPS", GROUP_CELLS);
    this.offsets("LARGER").set(LARGER.map((keep) => keep * WIDE));
    this.offsets("SMALLER").set(SMALLER.flat().map((keep) => keep * WIDE));
    this.offsets("RUNS").set(runStarts());
    this.floats("WAYS").set(ROLL_WAYS);
    this.bytes("FIRST_ENDING").set(endings.first);
    this.writeRollsOfEndings();
    this.writeFiveAlike();
  }

  private writeRollsOfEndings(): void {
    const { box, plain, first, tables } = this.endings;
    const rollsOf = box.map((): number[] => []);
    for (let at = 0; at < plain.length; at++) rollsOf[plain[at]].push((FIRST_ROLL + (at % ROLLS)) * WIDE);
    const [listed, starts] = [this.offsets("ROLLS_OF"), this.offsets("FIRST_ROLL_OF")];
    // A box's first ending is its lowest.
    const isDense = (each: number): boolean => rollsOf[first[each]].length < ROLLS / 4;
    this.ints("DENSE_BOXES")[0] = sum(tables.names.map((_, each) => (isDense(each) ? 1 << each : 0)));
    let count = 0;
    for (const [ending, rolls] of rollsOf.entries()) {
      // To score a roll twice does no harm.
      while (rolls.length % ROLLS_AT_ONCE !== 0) rolls.push(rolls[0]);
      listed.set(rolls, count);
      count += rolls.length;
      starts[ending + 1] = count * Uint16Array.BYTES_PER_ELEMENT;
    }
  }

  private writeFiveAlike(): void {
    const { endings } = this;
    const { tables } = endings;
    const table = this.bytes("FIVE_ALIKE_ENDINGS");
    for (let row = 0; row < VARIANTS * FACES; row++) {
      const variant = Math.floor(row / FACES);
      const bonus = variant & WITH_BONUS ? tables.rules.yahtzeeBonus : 0;
      for (let box = 0; box < tables.names.length; box++) {
        const points = tables.pointsAs((variant & AS_JOKER) !== 0, row % FACES, box);
        table[row * MOST_BOXES + box] = endings.numberOf(box, points, bonus);
      }
    }
  }

  protected bytes(table: Region, length?: number): Uint8Array {
    return new Uint8Array(this.wasm.memory.buffer, this.wasm[table].value, length);
  }

  protected offsets(table: Region, length?: number): Uint16Array {
    return new Uint16Array(this.wasm.memory.buffer, this.wasm[table].value, length);
  }

  protected ints(table: Region, length?: number): Int32Array {
    return new Int32Array(this.wasm.memory.buffer, this.wasm[table].value, length);
  }

  protected floats(table: Region, length?: number): Float32Array {
    return new Float32Array(this.wasm.memory.buffer, this.wasm[table].value, length);
  }
}
