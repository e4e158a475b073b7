import type { Card, Choice, Standing } from "./agent.js";
import type { Category } from "./boxes.js";
import { isAllAlike } from "./dice.js";
import { boxesIn, type RuleTables } from "./rule-tables.js";

/** All of a card that bears on the rest of a game. */
export interface CardState {
  readonly sheet: number;
  readonly upperTotal: number;
  readonly total: number;
}

export const EMPTY_CARD: CardState = { sheet: 0, upperTotal: 0, total: 0 };

export const stateOfCard = ({ sheet, upperTotal, total }: CardState): CardState => ({ sheet, upperTotal, total });

/** One player's card. */
export class Scorecard {
  sheet = 0;
  upperTotal = 0;
  yahtzeeBonus = 0;
  total = 0;
  turns = 0;
  /** By box; 0 while it is open. */
  readonly points: number[] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

  constructor(readonly tables: RuleTables) {}

  /** Reads back the card of a view. */
  static from(tables: RuleTables, { card, yahtzeeBonus }: Pick<Standing, "card" | "yahtzeeBonus">): Scorecard {
    const scorecard = new Scorecard(tables);
    for (const name in card) {
      const box = tables.boxNamed.get(name);
      if (box !== undefined) scorecard.write(box, card[name as Category] ?? 0);
    }
    scorecard.addYahtzeeBonus(yahtzeeBonus);
    return scorecard;
  }

  copy(): Scorecard {
    return Object.assign(new Scorecard(this.tables), this, { points: [...this.points] });
  }

  get full(): boolean {
    return this.tables.unfilled(this.sheet) === 0;
  }

  /** Scores a roll in a box that is legal for it. */
  fill(box: number, roll: number, rollsLeft: number): void {
    this.addYahtzeeBonus(this.tables.yahtzeeBonus(this.sheet, roll));
    this.write(box, this.tables.points(this.sheet, roll, rollsLeft, box));
  }

  write(box: number, points: number): void {
    const upperPoints = this.tables.isUpper(box) ? points : 0;
    this.total += points + this.tables.upperBonusEarned(this.upperTotal, upperPoints);
    this.upperTotal += upperPoints;
    this.points[box] = points;
    this.sheet = this.tables.sheetAfter(this.sheet, box, points);
    this.turns++;
  }

  addYahtzeeBonus(points: number): void {
    this.yahtzeeBonus += points;
    this.total += points;
  }

  choices(roll: number, rollsLeft: number): Choice[] {
    const { tables, sheet } = this;
    if (isAllAlike(roll)) {
      const yahtzeeBonus = tables.yahtzeeBonus(sheet, roll);
      return boxesIn(tables.legal(sheet, roll)).map((box) => ({
        category: tables.names[box],
        points: tables.points(sheet, roll, rollsLeft, box),
        yahtzeeBonus,
      }));
    }
    // Every view has these, so the everyday case reads the table directly.
    const { names, plainPoints } = tables;
    const offered = tables.listed(tables.offered(sheet));
    const row = tables.rowOf(roll, rollsLeft);
    const choices = new Array<Choice>(offered.length);
    for (let at = 0; at < offered.length; at++) {
      choices[at] = { category: names[offered[at]], points: plainPoints[row + offered[at]], yahtzeeBonus: 0 };
    }
    return choices;
  }

  standing(seat: number): Standing {
    const { tables, sheet, upperTotal, yahtzeeBonus, total } = this;
    const { names } = tables;
    const unfilled = tables.listed(tables.unfilled(sheet));
    const filled = tables.filled(sheet);
    const open = new Array<Category>(unfilled.length);
    const card: Card = {};
    for (let at = 0; at < unfilled.length; at++) open[at] = names[unfilled[at]];
    for (let at = 0; at < filled.length; at++) card[names[filled[at]]] = this.points[filled[at]];
    return { seat, open, card, upperTotal, yahtzeeBonus, total };
  }
}
