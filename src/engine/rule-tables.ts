/**
 * A rule set compiled into tables, and the rules of scoring over them.
 * A *sheet* is a card without its points: a bit for each filled box, and above those the `scoredFlag`.
 */
import { sum } from "../common/numbers.js";
import { boxPoints, type Category, faceOfBox, jokerPoints, needsAllAlike, UPPER_NAMES, upperPoints } from "./boxes.js";
import { Dice, FACES, isAllAlike } from "./dice.js";
import { definitionOf, isLocked, MOST_BOXES, oncePerRules, type Rules } from "./rules.js";

/** The ways in which a turn can end are numbered in a byte, with one number for none and one to mark the end. */
export const MOST_OUTCOMES = 254;

export const hasBox = (boxes: number, box: number): boolean => ((boxes >> box) & 1) === 1;
/** With `rest &= rest - 1`, this walks a set of boxes in card order. */
export const firstBox = (boxes: number): number => 31 - Math.clz32(boxes & -boxes);

export function boxesIn(boxes: number): number[] {
  const list: number[] = [];
  for (let rest = boxes; rest !== 0; rest &= rest - 1) list.push(firstBox(rest));
  return list;
}

/** What a box pays for these rolls, which show each roll twice if it pays more as a first roll. */
function pointsIn(rules: Rules, name: string, rolls: Dice["faces"], paysMore: boolean, price = boxPoints): number[] {
  const box = definitionOf(rules, name);
  return (paysMore ? [false, true] : [rules.rolls === 1]).flatMap((isFirst) =>
    rolls.map((dice) => (box ? price(box, dice, isFirst) : upperPoints(faceOfBox(name), dice))),
  );
}

export class RuleTables {
  readonly dice: Dice;
  readonly names: readonly Category[];
  readonly boxNamed: ReadonlyMap<string, number>;
  /** By box: the face that it counts, or 0 if it is no upper box. */
  readonly faces: number[];
  /** The box for all the dice alike, or -1. */
  readonly yahtzeeBox: number;
  readonly upperBoxes: number;
  readonly lockedBoxes: number;
  readonly rerolls: number;
  readonly topDown: boolean;
  /** Whether some box pays more for a turn's first roll than for a later one. */
  readonly paysFirstRoll: boolean;
  /** A sheet has it when the Yahtzee box holds points. It is 0 in rule sets where that changes no later turn. */
  readonly scoredFlag: number;
  /** Every sheet is below this. */
  readonly sheets: number;
  /** By `rowOf` plus the box, for dice that are no Joker. */
  readonly plainPoints: Uint8Array;
  /** By box. */
  readonly mostPoints: number[];
  private readonly plainBoxes: number;
  /** By the roll of five alike: its upper box, as a set. */
  private readonly ownBoxes: number[];
  private readonly lists: number[][];
  /** By box: for each five alike, and then for each as a first roll if that pays more. */
  private readonly jokerPoints: number[][];
  /** The rolls left with which dice pay more, or -1. */
  private readonly paysMoreWith: number;
  private readonly possible: number[][];

  constructor(readonly rules: Rules) {
    const names = rules.boxes;
    const setOf = (test: (name: string) => boolean): number =>
      sum(names.map((name, box) => (test(name) ? 1 << box : 0)));
    const allAlike = names.filter((name) => needsAllAlike(definitionOf(rules, name), rules.dice));
    this.dice = new Dice(rules.dice);
    this.paysFirstRoll = rules.rolls > 1 && names.some((name) => definitionOf(rules, name)?.firstRoll);
    this.paysMoreWith = this.paysFirstRoll ? rules.rolls - 1 : -1;
    const points = names.map((name) => pointsIn(rules, name, this.dice.faces, this.paysFirstRoll));
    // A copy, because reading a frozen array is slower.
    this.names = [...names];
    this.boxNamed = new Map(names.map((name, box) => [name, box]));
    this.faces = names.map(faceOfBox);
    this.yahtzeeBox = names.indexOf(allAlike.includes("yahtzee") ? "yahtzee" : allAlike[0]);
    this.upperBoxes = setOf((name) => faceOfBox(name) > 0);
    this.lockedBoxes = setOf((name) => isLocked(rules, name));
    this.plainBoxes = setOf((name) => !isLocked(rules, name));
    this.ownBoxes = UPPER_NAMES.map((own) => setOf((name) => name === own));
    this.rerolls = rules.rolls - 1;
    this.topDown = rules.order === "top-down";
    this.scoredFlag = rules.yahtzeeBonus > 0 || this.lockedBoxes !== 0 ? 1 << names.length : 0;
    this.sheets = (1 << names.length) + this.scoredFlag;
    this.plainPoints = new Uint8Array(points[0].length * MOST_BOXES);
    for (const [box, plain] of points.entries()) {
      for (let row = 0; row < plain.length; row++) this.plainPoints[row * MOST_BOXES + box] = plain[row];
    }
    this.mostPoints = points.map((plain) => Math.max(...plain));
    this.possible = points.map((plain) => [...new Set(plain)].sort((a, b) => a - b));
    const jokers = rules.joker === "none" ? [] : this.dice.faces.slice(0, FACES);
    this.jokerPoints = names.map((name) => pointsIn(rules, name, jokers, this.paysFirstRoll, jokerPoints));
    this.lists = new Array(1 << names.length);
  }

  isUpper(box: number): boolean {
    return this.faces[box] > 0;
  }

  /** The most that a sheet's open upper boxes can still add. */
  mostUpperToCome(sheet: number): number {
    return this.dice.count * sum(boxesIn(this.upperBoxes & ~sheet).map((box) => this.faces[box]));
  }

  /** No game ends above this. */
  get highestScore(): number {
    const { upperBonus, yahtzeeBonus } = this.rules;
    return sum(this.mostPoints) + this.names.length * yahtzeeBonus + upperBonus;
  }

  /** The sheet that has just these boxes to fill, if a game can reach one. */
  sheetWithOpen(open: number, yahtzeeScored: boolean): number | undefined {
    const flag = yahtzeeScored ? this.scoredFlag : 0;
    const sheet = (this.unfilled(flag) & ~open) | flag;
    if (this.unfilled(sheet) !== open || (flag !== 0 && !hasBox(sheet, this.yahtzeeBox))) return undefined;
    return this.whyUnreachable(sheet) ? undefined : sheet;
  }

  /** As `boxesIn`, remembered. */
  listed(boxes: number): readonly number[] {
    this.lists[boxes] ??= boxesIn(boxes);
    return this.lists[boxes];
  }

  /** A sheet's filled boxes. */
  filled(sheet: number): readonly number[] {
    return this.listed(sheet & ~this.scoredFlag);
  }

  /** Whether the Yahtzee box holds points, under rules where that changes later turns. */
  hasScored(sheet: number): boolean {
    return (sheet & this.scoredFlag) !== 0;
  }

  /** The boxes still to fill, with those that wait their turn to be unlocked. */
  unfilled(sheet: number): number {
    return ~sheet & (sheet & this.scoredFlag ? this.plainBoxes | this.lockedBoxes : this.plainBoxes);
  }

  /** With those for the boxes that a Yahtzee may still unlock. */
  mostTurnsLeft(sheet: number): number {
    const mayUnlock = this.lockedBoxes !== 0 && !hasBox(sheet, this.yahtzeeBox);
    return this.listed(this.unfilled(mayUnlock ? sheet | this.scoredFlag : sheet)).length;
  }

  /** The boxes on offer this turn. */
  offered(sheet: number): number {
    const unfilled = this.unfilled(sheet);
    const waiting = this.topDown ? unfilled : unfilled & this.lockedBoxes;
    return (unfilled ^ waiting) | (waiting & -waiting);
  }

  isExtraYahtzee(sheet: number, roll: number): boolean {
    return isAllAlike(roll) && hasBox(sheet, this.yahtzeeBox);
  }

  /** The boxes that this roll may go in. */
  legal(sheet: number, roll: number): number {
    const offered = this.offered(sheet);
    if (!this.isExtraYahtzee(sheet, roll) || this.rules.joker !== "forced") return offered;
    return offered & this.ownBoxes[roll] || offered & ~this.upperBoxes || offered;
  }

  /** Whether five alike may go in other boxes or pay otherwise on this sheet than on an empty one. */
  treatsFiveAlikeApart(sheet: number): boolean {
    return this.hasScored(sheet) || (this.rules.joker !== "none" && hasBox(sheet, this.yahtzeeBox));
  }

  isJoker(sheet: number, roll: number): boolean {
    return this.isExtraYahtzee(sheet, roll) && this.rules.joker !== "none" && (sheet & this.ownBoxes[roll]) !== 0;
  }

  /** Whether dice with this many rolls left are a first roll that can pay more. */
  paysMore(rollsLeft: number): boolean {
    return rollsLeft === this.paysMoreWith;
  }

  /** Where `plainPoints` has what the dice pay. */
  rowOf(roll: number, rollsLeft: number): number {
    return (rollsLeft === this.paysMoreWith ? this.dice.rolls + roll : roll) * MOST_BOXES;
  }

  points(sheet: number, roll: number, rollsLeft: number, box: number): number {
    return this.pointsAs(this.isJoker(sheet, roll), roll, rollsLeft, box);
  }

  pointsAs(joker: boolean, roll: number, rollsLeft: number, box: number): number {
    if (joker) return this.jokerPoints[box][this.paysMore(rollsLeft) ? FACES + roll : roll];
    return this.plainPoints[this.rowOf(roll, rollsLeft) + box];
  }

  yahtzeeBonus(sheet: number, roll: number): number {
    return isAllAlike(roll) && sheet & this.scoredFlag ? this.rules.yahtzeeBonus : 0;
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

  /** What five alike can pay in a box, as a Joker or not. */
  fiveAlikePoints(box: number): number[] {
    const points = [...this.jokerPoints[box]];
    for (let roll = 0; roll < FACES; roll++)
      points.push(this.pointsAs(false, roll, 0, box), this.pointsAs(false, roll, this.rerolls, box));
    return points;
  }

  /** Every way in which a turn can end in a box. */
  outcomes(box: number): [points: number, yahtzeeBonus: number][] {
    const { yahtzeeBonus } = this.rules;
    const withBonus = yahtzeeBonus > 0 ? this.fiveAlikePoints(box) : [];
    return this.possiblePoints(box).flatMap((points) =>
      [0, ...(withBonus.includes(points) ? [yahtzeeBonus] : [])].map((bonus): [number, number] => [points, bonus]),
    );
  }

  /** Why no game can fill just these boxes, if none can. */
  whyUnreachable(sheet: number): string | undefined {
    const { names, lockedBoxes, yahtzeeBox } = this;
    if (!this.topDown && lockedBoxes === 0) return undefined;
    if (sheet & lockedBoxes && !this.hasScored(sheet)) {
      return `The ${names[firstBox(sheet & lockedBoxes)]} box opens only after yahtzee=${this.mostPoints[yahtzeeBox]}.`;
    }
    const inOrder = boxesIn(this.topDown ? this.plainBoxes : lockedBoxes);
    const skipped = inOrder.find((box) => !hasBox(sheet, box)) ?? MOST_BOXES;
    const early = inOrder.find((box) => box > skipped && hasBox(sheet, box));
    return early === undefined ? undefined : `The ${names[early]} box opens only after ${names[skipped]} is filled.`;
  }

  /** Everything that a box can hold, ascending. */
  possiblePoints(box: number): readonly number[] {
    return this.possible[box];
  }
}

/** The upper totals that each set of filled upper boxes can have. */
export const reachableTotals = oncePerRules((rules): ReadonlyMap<number, ReadonlySet<number>> => {
  const tables = tablesFor(rules);
  const reachable = new Map([[0, new Set([0])]]);
  for (const box of boxesIn(tables.upperBoxes)) {
    const points = tables.possiblePoints(box);
    for (const [filled, before] of [...reachable]) {
      const totals = new Set<number>();
      for (const total of before) for (const more of points) totals.add(total + more);
      reachable.set(filled | (1 << box), totals);
    }
  }
  return reachable;
});

export const tablesFor = oncePerRules((rules) => new RuleTables(rules));
