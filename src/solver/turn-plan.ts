import { type Dice, FACES, isAllAlike } from "../engine/dice.js";
import { boxMove, boxOf, isKeep, legalMoves } from "../engine/moves.js";
import { firstBox } from "../engine/rule-tables.js";
import type { Endings } from "./endings.js";
import type { Kernel64 } from "./kernel64.js";

export interface ValuedMove {
  move: number;
  value: number;
}

export interface TurnValues {
  /** Here and in `keeps`, each value has `stride` lanes. */
  endings: ArrayLike<number>;
  /** Each keep with one roll left, then each with two, and so on. */
  keeps: ArrayLike<number>;
  stride: number;
}

/** The expected value of every move in one turn. */
export class TurnPlan {
  private readonly dice: Dice;

  constructor(
    private readonly endings: Endings,
    private readonly sheet: number,
    private readonly values: TurnValues,
    /** Which of the states that were planned together it speaks of. */
    private readonly lane = 0,
  ) {
    this.dice = endings.tables.dice;
  }

  keepsAll(move: number): boolean {
    return isKeep(move) && move >= this.dice.partKeeps;
  }

  value(move: number, roll: number, rollsLeft: number): number {
    const { endings, keeps, stride } = this.values;
    if (isKeep(move)) return keeps[((rollsLeft - 1) * this.dice.keeps + move) * stride + this.lane];
    const box = boxOf(move);
    const ending = isAllAlike(roll)
      ? this.endings.allowed(this.sheet, roll, rollsLeft, box)
      : this.endings.plainOf(roll, rollsLeft, box);
    return endings[ending * stride + this.lane];
  }

  /** The value of the best move, in a plan that the kernel has explained. It is that of keeping all, a roll earlier. */
  bestValue(roll: number, rollsLeft: number): number {
    return this.value(this.dice.partKeeps + roll, roll, rollsLeft + 1);
  }

  /** The first move of `ranked`, found sooner by a caller that knows its value. */
  moveWorth(value: number, roll: number, rollsLeft: number): number {
    if (rollsLeft === 0 || this.bestValue(roll, 0) === value || this.endings.tables.paysMore(rollsLeft)) {
      for (let rest = this.endings.tables.legal(this.sheet, roll); rest !== 0; rest &= rest - 1) {
        if (this.value(boxMove(firstBox(rest)), roll, rollsLeft) === value) return boxMove(firstBox(rest));
      }
    }
    const { keeps, stride } = this.values;
    const first = (rollsLeft - 1) * this.dice.keeps * stride + this.lane;
    const within = this.dice.keepsWithin(roll);
    let at = 0;
    while (at < within.length - 1 && keeps[first + within[at] * stride] !== value) at++;
    return within[at];
  }

  /** The first move of `ranked`. */
  best(roll: number, rollsLeft: number): ValuedMove {
    const best = { move: 0, value: Number.NEGATIVE_INFINITY };
    for (let rest = this.endings.tables.legal(this.sheet, roll); rest !== 0; rest &= rest - 1) {
      this.consider(best, boxMove(firstBox(rest)), roll, rollsLeft);
    }
    if (rollsLeft > 0) for (const keep of this.dice.keepsWithin(roll)) this.consider(best, keep, roll, rollsLeft);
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
}

/** Plans turns for any valuation of their endings, in double precision. A plan holds until the next is made. */
export class TurnPlanner {
  private readonly values: TurnValues & Record<"endings" | "keeps", Float64Array>;
  private sheet = 0;

  constructor(private readonly kernel: Kernel64) {
    const { endings } = kernel;
    this.values = { endings: new Float64Array(endings.box.length), keeps: kernel.keeps.slice(), stride: 1 };
  }

  /** The value of the turn last planned, before its first roll. */
  mean(): number {
    const { endings } = this.kernel;
    const { dice, paysFirstRoll, rerolls } = endings.tables;
    if (!paysFirstRoll) return this.kernel.meanOf(this.values.keeps);
    const plan = new TurnPlan(endings, this.sheet, this.values);
    return dice.rollWays.reduce((all, ways, roll) => all + ways * plan.best(roll, rerolls).value, 0) / dice.throws;
  }

  /** Asks for the value of each ending that the sheet allows, once. */
  plan(sheet: number, valuation: (ending: number) => number): TurnPlan {
    const { kernel, values } = this;
    const { endings } = kernel;
    const { tables } = endings;
    const known = values.endings.fill(Number.NaN);
    const allAlike = new Array<number>(FACES).fill(Number.NEGATIVE_INFINITY);
    for (let rest = tables.offered(sheet); rest !== 0; rest &= rest - 1) {
      for (const ending of endings.everyday[firstBox(rest)]) known[ending] = valuation(ending);
    }
    const isApart = tables.treatsFiveAlikeApart(sheet);
    for (let roll = 0; roll < FACES; roll++) {
      for (let rest = tables.legal(sheet, roll); rest !== 0; rest &= rest - 1) {
        const ending = isApart
          ? endings.allowed(sheet, roll, 0, firstBox(rest))
          : endings.plainOf(roll, 0, firstBox(rest));
        const atOnce = tables.paysFirstRoll ? endings.allowed(sheet, roll, tables.rerolls, firstBox(rest)) : ending;
        if (Number.isNaN(known[ending])) known[ending] = valuation(ending);
        if (Number.isNaN(known[atOnce])) known[atOnce] = valuation(atOnce);
        allAlike[roll] = Math.max(allAlike[roll], known[ending]);
      }
    }
    kernel.plan(tables.offered(sheet), known, allAlike);
    values.keeps.set(kernel.keeps);
    this.sheet = sheet;
    return new TurnPlan(endings, sheet, values);
  }
}
