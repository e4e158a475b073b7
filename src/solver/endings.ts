import { FACES } from "../engine/dice.js";
import { hasBox, type RuleTables, tablesFor } from "../engine/rule-tables.js";
import { MOST_POINTS, oncePerRules } from "../engine/rules.js";

/** Stands where a roll may not go in a box. */
export const NO_ENDING = 0;
/** An ending's number fits a byte. */
export const MOST_ENDINGS = 256;
const POINTS = MOST_POINTS + 1;

/** Numbers the few ways in which a turn can end: a box, its points and any Yahtzee bonus. */
export class Endings {
  readonly box = [0];
  readonly points = [0];
  readonly upperPoints = [0];
  readonly yahtzeeBonus = [0];
  /** What each adds to a sheet. */
  readonly fills = [0];
  /** Where each box's endings start, and where the last box's end. */
  readonly first: number[] = [];
  /** By box and then roll, for any roll but an extra Yahtzee. The same follows for first rolls, if they pay more. */
  readonly plain: Uint8Array;
  /** For each box, the endings of the rolls that are not all alike. */
  readonly everyday: number[][];
  private readonly numbers: Uint8Array;

  constructor(readonly tables: RuleTables) {
    const boxes = tables.names.length;
    this.numbers = new Uint8Array(boxes * POINTS * 2);
    for (let box = 0; box < boxes; box++) this.addBox(box);
    this.first.push(this.box.length);
    const { rolls } = tables.dice;
    const stages = tables.paysFirstRoll ? [0, tables.rerolls] : [0];
    this.plain = new Uint8Array(stages.length * boxes * rolls);
    const everyday = tables.names.map(() => new Set<number>());
    let at = 0;
    for (const rollsLeft of stages) {
      for (let box = 0; box < boxes; box++) {
        for (let roll = 0; roll < rolls; roll++, at++) {
          this.plain[at] = this.numberOf(box, tables.pointsAs(false, roll, rollsLeft, box), 0);
          if (roll >= FACES) everyday[box].add(this.plain[at]);
        }
      }
    }
    this.everyday = everyday.map((endings) => [...endings]);
  }

  plainOf(roll: number, rollsLeft: number, box: number): number {
    const { tables } = this;
    return this.plain[(tables.paysMore(rollsLeft) ? tables.names.length + box : box) * tables.dice.rolls + roll];
  }

  /** The ending of a roll in a box that is legal for it. */
  allowed(sheet: number, roll: number, rollsLeft: number, box: number): number {
    const { tables } = this;
    return this.numberOf(box, tables.points(sheet, roll, rollsLeft, box), tables.yahtzeeBonus(sheet, roll));
  }

  numberOf(box: number, points: number, yahtzeeBonus: number): number {
    return this.numbers[this.key(box, points, yahtzeeBonus)];
  }

  /** The ending of a turn's last roll in any box. */
  of(sheet: number, roll: number, box: number): number {
    return hasBox(this.tables.legal(sheet, roll), box) ? this.allowed(sheet, roll, 0, box) : NO_ENDING;
  }

  sheetAfter(sheet: number, ending: number): number {
    return sheet | this.fills[ending];
  }

  /** All that an ending adds to the total. */
  gain(upperTotal: number, ending: number): number {
    const upperBonus = this.tables.upperBonusEarned(upperTotal, this.upperPoints[ending]);
    return this.points[ending] + this.yahtzeeBonus[ending] + upperBonus;
  }

  private key(box: number, points: number, yahtzeeBonus: number): number {
    return (box * POINTS + points) * 2 + (yahtzeeBonus > 0 ? 1 : 0);
  }

  private addBox(box: number): void {
    this.first.push(this.box.length);
    for (const [points, yahtzeeBonus] of this.tables.outcomes(box)) this.add(box, points, yahtzeeBonus);
  }

  private add(box: number, points: number, yahtzeeBonus: number): void {
    this.numbers[this.key(box, points, yahtzeeBonus)] = this.box.length;
    this.box.push(box);
    this.points.push(points);
    this.upperPoints.push(this.tables.isUpper(box) ? points : 0);
    this.yahtzeeBonus.push(yahtzeeBonus);
    this.fills.push(this.tables.sheetAfter(0, box, points));
  }
}

export const endingsFor = oncePerRules((rules) => new Endings(tablesFor(rules)));
