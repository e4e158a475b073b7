/**
 * A rule set compiled into tables, and the rules of scoring over them.
 * A *sheet* is a card without its points: a bit for each filled box, and `YAHTZEE_SCORED`.
 */
import { range, sum } from "../common/numbers.js";
import { boxPoints, type Category, jokerPoints, takesFiveAlike } from "./boxes.js";
import { DICE, FACES, facesOf, isFiveAlike, ROLLS } from "./dice.js";
import { oncePerRules, type Rules, ruleSetNamed } from "./rules.js";

export const UPPER_BOXES = (1 << FACES) - 1;
export const MOST_BOXES = 16;
/** Set when the Yahtzee box holds points, in rule sets where that changes later turns. */
export const YAHTZEE_SCORED = 1 << MOST_BOXES;

export const isUpper = (box: number): boolean => box < FACES;
export const hasBox = (boxes: number, box: number): boolean => ((boxes >> box) & 1) === 1;
/** With `rest &= rest - 1`, this walks a set of boxes in card order. */
export const firstBox = (boxes: number): number => 31 - Math.clz32(boxes & -boxes);

export function boxesIn(boxes: number): number[] {
  const list: number[] = [];
  for (let rest = boxes & (YAHTZEE_SCORED - 1); rest !== 0; rest &= rest - 1) list.push(firstBox(rest));
  return list;
}

/** The most that a sheet's open upper boxes can still add. */
export const mostUpperToCome = (sheet: number): number =>
  sum(boxesIn(UPPER_BOXES & ~sheet).map((box) => DICE * (box + 1)));

export class RuleTables {
  readonly names: readonly Category[];
  readonly boxNamed: ReadonlyMap<string, number>;
  readonly yahtzeeBox: number;
  readonly lockedBoxes: number;
  /** By `roll * MOST_BOXES + box`, for dice that are no Joker. */
  readonly plainPoints: Uint8Array;
  /** By box. */
  readonly mostPoints: number[];
  private readonly plainBoxes: number;
  private readonly scoredFlag: number;
  private readonly lists: number[][];
  private readonly jokerPoints: Uint8Array;

  constructor(readonly rules: Rules) {
    const { card } = ruleSetNamed(rules.extends);
    this.names = card.map((box) => box.name);
    this.boxNamed = new Map(this.names.map((name, box) => [name, box]));
    this.yahtzeeBox = card.findIndex(takesFiveAlike);
    this.lockedBoxes = card.reduce((boxes, { locked }, box) => (locked ? boxes | (1 << box) : boxes), 0);
    this.plainBoxes = ((1 << card.length) - 1) & ~this.lockedBoxes;
    this.scoredFlag = rules.yahtzeeBonus > 0 || this.lockedBoxes !== 0 ? YAHTZEE_SCORED : 0;
    this.plainPoints = new Uint8Array(ROLLS * MOST_BOXES);
    for (let roll = 0; roll < ROLLS; roll++)
      this.plainPoints.set(
        card.map((box) => boxPoints(box, facesOf(roll))),
        roll * MOST_BOXES,
      );
    this.mostPoints = card.map((_, box) => Math.max(...this.possiblePoints(box)));
    this.lists = new Array(1 << card.length);
    this.jokerPoints = Uint8Array.from(
      card.flatMap((box) => range(FACES).map((roll) => jokerPoints(box, facesOf(roll)))),
    );
  }

  /** As `boxesIn`, remembered. */
  listed(boxes: number): readonly number[] {
    this.lists[boxes] ??= boxesIn(boxes);
    return this.lists[boxes];
  }

  /** The boxes still to fill, with those that wait their turn to be unlocked. */
  unfilled(sheet: number): number {
    return ~sheet & (sheet & YAHTZEE_SCORED ? this.plainBoxes | this.lockedBoxes : this.plainBoxes);
  }

  /** The boxes on offer this turn. */
  offered(sheet: number): number {
    const unfilled = this.unfilled(sheet);
    const waiting = unfilled & this.lockedBoxes;
    return (unfilled ^ waiting) | (waiting & -waiting);
  }

  isExtraYahtzee(sheet: number, roll: number): boolean {
    return isFiveAlike(roll) && hasBox(sheet, this.yahtzeeBox);
  }

  /** The boxes that this roll may go in. */
  legal(sheet: number, roll: number): number {
    const offered = this.offered(sheet);
    if (!this.isExtraYahtzee(sheet, roll) || this.rules.joker !== "forced") return offered;
    return offered & (1 << roll) || offered & ~UPPER_BOXES || offered;
  }

  points(sheet: number, roll: number, box: number): number {
    const joker = this.isExtraYahtzee(sheet, roll) && this.rules.joker !== "none" && hasBox(sheet, roll);
    return joker ? this.jokerPoints[box * FACES + roll] : this.plainPoints[roll * MOST_BOXES + box];
  }

  yahtzeeBonus(sheet: number, roll: number): number {
    return isFiveAlike(roll) && sheet & YAHTZEE_SCORED ? this.rules.yahtzeeBonus : 0;
  }

  upperBonus(upperTotal: number): number {
    return upperTotal >= this.rules.upperThreshold ? this.rules.upperBonus : 0;
  }

  /** The upper bonus, if these points are the ones that earn it. */
  upperBonusEarned(upperTotal: number, upperPoints: number): number {
    return this.upperBonus(upperTotal + upperPoints) - this.upperBonus(upperTotal);
  }

  sheetAfter(sheet: number, box: number, points: number): number {
    return sheet | (1 << box) | (box === this.yahtzeeBox && points > 0 ? this.scoredFlag : 0);
  }

  /** Everything that a box can hold, ascending. */
  possiblePoints(box: number): number[] {
    const plain = range(ROLLS).map((roll) => this.plainPoints[roll * MOST_BOXES + box]);
    return [...new Set(plain)].sort((a, b) => a - b);
  }
}

export const tablesFor = oncePerRules((rules) => new RuleTables(rules));
