import { range } from "../common/numbers.js";
import { FACES, KEEP_FACES, KEEPS, LARGER, ROLL_WAYS, ROLLS, SMALLER } from "../engine/dice.js";
import { hasBox } from "../engine/rule-tables.js";
import { MOST_BOXES } from "../engine/rules.js";
import { type Endings, MOST_ENDINGS, NO_ENDING } from "./endings.js";
import { instantiate } from "./wasm.js";

/** How many lanes a kernel plans at once. */
export const LANES = 8;
/** A plan holds a byte at `roll * 3 + rollsLeft`: an ending, a keep, or `FIRST_ROLL` for all five dice. */
export const PLAN_BYTES = 768;
/** Bytes in one value for all lanes. */
export const WIDE = LANES * Float32Array.BYTES_PER_ELEMENT;

type DiceRegion = "CHOICES" | "LARGER" | "SMALLER" | "RUNS" | "WAYS";
type EndingRegion = "ENDINGS" | "FUTURES" | "FIRST_ENDING" | "ENDING_FUTURE" | "ENDING_GAIN";
type Region = DiceRegion | EndingRegion | "EXPLAINED" | "MEANS" | "PLANS";
type Exports = Record<Region, WebAssembly.Global> &
  Record<"explain" | "solve" | "plan", (boxes: number, rerolls: number) => void> &
  Record<"solveTarget" | "planTarget", (boxes: number, rerolls: number, shift: number) => void> & {
    memory: WebAssembly.Memory;
  };

/** Where each run of keeps with one size and one number of distinct faces starts. */
export function runStarts(): number[] {
  const shape = (keep: number): string => `${KEEP_FACES[keep].length} ${SMALLER[keep].length}`;
  return [...range(KEEPS).filter((keep) => keep > 0 && shape(keep) !== shape(keep - 1)), KEEPS];
}

/** An instance of `assembly/turn.ts` with the tables of the dice and the rules. Each thread needs its own. */
export class TurnModule {
  protected readonly wasm = instantiate<Exports>("turn");
  /** The last plan: `PLAN_BYTES` for each lane. */
  readonly plans = new Uint8Array(this.wasm.memory.buffer, this.wasm.PLANS.value, LANES * PLAN_BYTES);
  protected readonly means = this.floats("MEANS", LANES);
  protected readonly endingValues = this.floats("ENDINGS", MOST_ENDINGS * LANES);
  private readonly choices = this.offsets("CHOICES", MOST_BOXES * ROLLS);

  constructor(protected readonly endings: Endings) {
    this.offsets("LARGER", LARGER.length).set(LARGER.map((keep) => keep * WIDE));
    this.offsets("SMALLER", LARGER.length).set(SMALLER.flat().map((keep) => keep * WIDE));
    this.offsets("RUNS", 16).set(runStarts());
    this.floats("WAYS", ROLLS).set(ROLL_WAYS);
    new Uint8Array(this.wasm.memory.buffer, this.wasm.FIRST_ENDING.value).set(endings.first);
    this.choices.set(Array.from(endings.plain, (ending) => ending * WIDE));
    this.endingValues.fill(Number.NEGATIVE_INFINITY, NO_ENDING * LANES, (NO_ENDING + 1) * LANES);
  }

  /** Only five alike score differently from sheet to sheet. */
  protected loadFiveAlike(sheet: number, box: number): void {
    const plain = !hasBox(sheet, this.endings.tables.yahtzeeBox);
    for (let roll = 0; roll < FACES; roll++) {
      const at = box * ROLLS + roll;
      this.choices[at] = (plain ? this.endings.plain[at] : this.endings.of(sheet, roll, box)) * WIDE;
    }
  }

  protected floats(table: Region, length: number): Float32Array {
    return new Float32Array(this.wasm.memory.buffer, this.wasm[table].value, length);
  }

  protected offsets(table: Region, length: number): Uint16Array {
    return new Uint16Array(this.wasm.memory.buffer, this.wasm[table].value, length);
  }
}
