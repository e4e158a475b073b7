import { FACES, FIRST_ROLL, KEEPS, KEEPS_WITHIN, LARGER, ROLLS, SMALLER } from "../engine/dice.js";
import { boxOf, isKeep, legalMoves } from "../engine/moves.js";
import { firstBox } from "../engine/tables.js";
import { type Endings, MOST_ENDINGS, NO_ENDING } from "./endings.js";

export interface ValuedMove {
  move: number;
  value: number;
}

/** `SMALLER`, flat, with five entries a keep. Repeating an entry does not change a maximum. */
const SMALLER_FIVE = Uint16Array.from(
  SMALLER.flatMap((keeps) => [0, 1, 2, 3, 4].map((at) => keeps[at] ?? keeps[0] ?? 0)),
);

/** Gives each keep the mean of the six keeps with one more die. */
function average(values: Float64Array): void {
  for (let keep = FIRST_ROLL - 1; keep >= 0; keep--) {
    const at = keep * FACES;
    const lows = values[LARGER[at]] + values[LARGER[at + 1]] + values[LARGER[at + 2]];
    values[keep] = (lows + values[LARGER[at + 3]] + values[LARGER[at + 4]] + values[LARGER[at + 5]]) / FACES;
  }
}

/** Gives each keep the value of the best keep within it. */
function choose(values: Float64Array): void {
  for (let keep = 1; keep < KEEPS; keep++) {
    let best = values[keep];
    for (let at = keep * 5; at < keep * 5 + 5; at++) {
      const value = values[SMALLER_FIVE[at]];
      if (value > best) best = value;
    }
    values[keep] = best;
  }
}

/** The expected value of every move in one turn, given a value for each way that it can end. */
export class TurnPlan {
  sheet = 0;
  readonly endingValues = new Float64Array(MOST_ENDINGS);
  /** The value of each keep with one roll left, and with two. */
  readonly keepValues = [new Float64Array(KEEPS), new Float64Array(KEEPS)] as const;

  constructor(readonly endings: Endings) {}

  /** Plans for any valuation, in double precision. `Kernel.explain` is its fast twin. */
  plan(sheet: number, valuation: (ending: number) => number): this {
    const [last, first] = this.keepValues;
    this.sheet = sheet;
    this.valueRolls(last, valuation);
    average(last);
    first.set(last);
    choose(first);
    average(first);
    return this;
  }

  value(move: number, roll: number, rollsLeft: number): number {
    if (isKeep(move)) return this.keepValues[rollsLeft - 1][move];
    return this.endingValues[this.endings.allowed(this.sheet, roll, boxOf(move))];
  }

  /** The first move of `ranked`. */
  best(roll: number, rollsLeft: number): ValuedMove {
    const best = { move: 0, value: Number.NEGATIVE_INFINITY };
    for (let rest = this.endings.tables.legal(this.sheet, roll); rest !== 0; rest &= rest - 1) {
      this.consider(best, KEEPS + firstBox(rest), roll, rollsLeft);
    }
    if (rollsLeft > 0) for (const keep of KEEPS_WITHIN[roll]) this.consider(best, keep, roll, rollsLeft);
    return best;
  }

  /** Every legal move, best first. Among equals, boxes come in card order and before keeps. */
  ranked(roll: number, rollsLeft: number): ValuedMove[] {
    return legalMoves(this.endings.tables, { sheet: this.sheet, roll, rollsLeft })
      .map((move) => ({ move, value: this.value(move, roll, rollsLeft) }))
      .sort((a, b) => b.value - a.value);
  }

  private consider(best: ValuedMove, move: number, roll: number, rollsLeft: number): void {
    const value = this.value(move, roll, rollsLeft);
    if (value <= best.value) return;
    best.move = move;
    best.value = value;
  }

  /** Gives each roll the value of its best box, and asks for the value of each ending once. */
  private valueRolls(values: Float64Array, valuation: (ending: number) => number): void {
    const { endings, sheet, endingValues } = this;
    endingValues.fill(Number.NaN)[NO_ENDING] = Number.NEGATIVE_INFINITY;
    values.fill(Number.NEGATIVE_INFINITY);
    for (let rest = endings.tables.offered(sheet); rest !== 0; rest &= rest - 1) {
      const box = firstBox(rest);
      for (let roll = 0; roll < ROLLS; roll++) {
        const ending = roll < FACES ? endings.of(sheet, roll, box) : endings.plain[box * ROLLS + roll];
        if (Number.isNaN(endingValues[ending])) endingValues[ending] = valuation(ending);
        if (endingValues[ending] > values[FIRST_ROLL + roll]) values[FIRST_ROLL + roll] = endingValues[ending];
      }
    }
  }
}
