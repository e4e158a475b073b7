import { range, sum } from "../common/numbers.js";
import { type Dice, FACES, KEEP_FACES } from "../engine/dice.js";
import { MOST_BOXES } from "../engine/rules.js";
import { type Endings, MOST_ENDINGS } from "./endings.js";
import { AS_JOKER, GROUP_CELLS, LANES, RECORD_CELLS, VARIANTS, WITH_BONUS } from "./lanes.js";
import { planBytes, ruleNumbers } from "./plans.js";
import type { SweepExports } from "./sweep.js";
import { compile, instantiate } from "./wasm.js";
import { TURN } from "./wasm-code.js";

/** Bytes in one value for all lanes. */
export const WIDE = LANES * Float32Array.BYTES_PER_ELEMENT;
/** Scoring takes an ending's rolls this many at a time. */
const ROLLS_AT_ONCE = 4;

type DiceRegion = "LARGER" | "SMALLER" | "RUNS" | "WAYS";
type EndingRegion = "ENDINGS" | "FUTURES" | "FIRST_ENDING" | "ENDING_FUTURE" | "ENDING_GAIN";
type ScoringRegion = "DENSE_BOXES" | "ROLLS_OF" | "FIRST_ROLL_OF" | "FIVE_ALIKE_ENDINGS";
type StateRegion = "RECORDS" | "GROUPS" | "SLOTS" | "INDEX" | "UPPER_BONUS" | "FACES" | "FLAGS";
type ResultRegion = "VALUES" | "MEANS" | "PLANS" | "CHANCES";
type Region = DiceRegion | EndingRegion | ScoringRegion | StateRegion | ResultRegion | "FREE";

interface Exports extends Record<Region, WebAssembly.Global>, SweepExports {
  solve(group: number, lanes: number): void;
  explain(lanes: number): void;
  plan(lanes: number): void;
  solveTarget(needs: number): void;
  planTarget(shift: number): void;
  clearTargets(): void;
  planTargets(lanes: number): void;
}

/** Where each run of keeps with one size and one number of distinct faces starts. */
export function runStarts({ keeps, smaller }: Dice): number[] {
  const changes = (keep: number): boolean =>
    KEEP_FACES[keep].length !== KEEP_FACES[keep - 1].length || smaller[keep].length !== smaller[keep - 1].length;
  return [...range(keeps).filter((keep) => keep > 0 && changes(keep)), keeps];
}

/** An instance of `assembly/turn.ts` with the tables of the dice and the rules. Each thread needs its own. */
export class TurnModule {
  readonly code = compile(TURN);
  readonly wasm = instantiate<Exports>(this.code);
  /** The last plan of each lane, one after another, and the same by lane. */
  plans!: Uint8Array;
  lanePlans!: Uint8Array[];
  protected records!: Int32Array;
  protected group!: Uint16Array;

  constructor(protected readonly endings: Endings) {
    const { tables } = endings;
    const { dice } = tables;
    this.wasm.setRules(...ruleNumbers(tables));
    this.viewLanes();
    this.offsets("LARGER").set(dice.larger.map((keep) => keep * WIDE));
    this.offsets("SMALLER").set(dice.smaller.flat().map((keep) => keep * WIDE));
    this.offsets("RUNS").set(runStarts(dice));
    this.floats("WAYS").fill(dice.throws, 0, 1).set(dice.rollWays, dice.partKeeps);
    this.bytes("FIRST_ENDING").set(endings.first);
    for (const [part, rollsLeft] of (tables.paysFirstRoll ? [0, tables.rerolls] : [0]).entries()) {
      this.writeRollsOfEndings(part, rollsLeft);
      this.writeFiveAlike(part, rollsLeft);
    }
  }

  /** Called again whenever the memory has grown. */
  protected viewLanes(): void {
    const bytes = planBytes(this.endings.tables);
    this.plans = this.bytes("PLANS", LANES * bytes);
    this.lanePlans = range(LANES).map((lane) => this.plans.subarray(lane * bytes, (lane + 1) * bytes));
    this.records = this.ints("RECORDS", LANES * RECORD_CELLS);
    this.group = this.offsets("GROUPS", GROUP_CELLS);
  }

  private writeRollsOfEndings(part: number, rollsLeft: number): void {
    const { endings } = this;
    const { dice, names } = endings.tables;
    const rollsOf = endings.box.map((): number[] => []);
    for (let box = 0; box < names.length; box++)
      for (let roll = 0; roll < dice.rolls; roll++)
        rollsOf[endings.plainOf(roll, rollsLeft, box)].push((dice.partKeeps + roll) * WIDE);
    const [listed, starts] = [this.offsets("ROLLS_OF"), this.offsets("FIRST_ROLL_OF")];
    // A box's first ending is its lowest.
    const isDense = (box: number): boolean => rollsOf[endings.first[box]].length < dice.rolls / 4;
    this.ints("DENSE_BOXES")[0] = sum(names.map((_, box) => (isDense(box) ? 1 << box : 0)));
    let count = part * (starts[rollsOf.length] / Uint16Array.BYTES_PER_ELEMENT);
    for (const [ending, rolls] of rollsOf.entries()) {
      // To score a roll twice does no harm.
      while (rolls.length % ROLLS_AT_ONCE !== 0) rolls.push(rolls[0]);
      listed.set(rolls, count);
      count += rolls.length;
      starts[part * MOST_ENDINGS + ending + 1] = count * Uint16Array.BYTES_PER_ELEMENT;
    }
  }

  private writeFiveAlike(part: number, rollsLeft: number): void {
    const { endings } = this;
    const { tables } = endings;
    const table = this.bytes("FIVE_ALIKE_ENDINGS").subarray(part * VARIANTS * FACES * MOST_BOXES);
    for (let row = 0; row < VARIANTS * FACES; row++) {
      const variant = Math.floor(row / FACES);
      const bonus = variant & WITH_BONUS ? tables.rules.yahtzeeBonus : 0;
      const isJoker = (variant & AS_JOKER) !== 0 && tables.rules.joker !== "none";
      for (let box = 0; box < tables.names.length; box++)
        table[row * MOST_BOXES + box] = endings.numberOf(
          box,
          tables.pointsAs(isJoker, row % FACES, rollsLeft, box),
          bonus,
        );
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
