/** What a player sees in the dice and on the card at a glance. `tips/report/code.ts` has the same terms as code. */
import { range, sum } from "../../common/numbers.js";
import { FACES } from "../../engine/dice.js";
import type { Position } from "../../engine/moves.js";
import { boxesIn, firstBox, hasBox, type RuleTables, tablesFor } from "../../engine/rule-tables.js";
import { definitionOf, oncePerRules } from "../../engine/rules.js";
import { titleOf } from "../../notation/box-names.js";

/** A position of one player, with all that bears on the best move. */
export interface Spot extends Position {
  readonly upperTotal: number;
}

export const alikeIn = (dice: readonly number[], face: number): number[] => dice.filter((die) => die === face);

/** The higher face on a tie, and 0 with no dice. */
export const commonestIn = (dice: readonly number[]): number =>
  dice.reduce((a, b) => (alikeIn(dice, b).length >= alikeIn(dice, a).length ? b : a), 0);

/** The later on a tie. */
export const longest = (lists: readonly number[][]): number[] => lists.reduce((a, b) => (b.length >= a.length ? b : a));

export function longestRun(dice: readonly number[]): number[] {
  const from = (face: number): number[] => (dice.includes(face) ? [face, ...from(face + 1)] : []);
  return longest(dice.map(from));
}

/** The faces that show at least twice. */
export const pairsIn = (dice: readonly number[]): number[] =>
  [...new Set(dice)].filter((face) => alikeIn(dice, face).length >= 2);

/** One die for each face of whichever of these runs the dice have most of. */
export const towards = (dice: readonly number[], runs: readonly number[][]): number[] =>
  longest(runs.map((run) => run.filter((face) => dice.includes(face))));

/** The terms that depend on the rules. Sets of boxes are bits. */
export class Terms {
  /** This many dice of each face earn the usual upper bonus: three of five, or four of six. */
  readonly usualDice: number;
  readonly titles: string[];
  /** By box: the runs that fill it, if it is a straight. */
  readonly runs: (number[][] | undefined)[];
  readonly straights: number;
  /** The lower boxes that not all dice fit, and those among them with a fixed price. */
  readonly patterns: number;
  readonly fixedPrice: number;
  /** The boxes of `patterns`, the least likely in one roll first. */
  readonly hardest: number[];
  /** The upper boxes, in order of face. */
  readonly upper: number[];
  /** By face: its upper box, as a set. */
  readonly ownBoxes: number[];
  /** By `roll * 8 + face`. */
  private readonly counts: Uint8Array;

  constructor(readonly tables: RuleTables) {
    const { names, rules, faces, dice } = tables;
    const boxes = names.map((name) => definitionOf(rules, name));
    const setOf = (test: (box: number) => unknown): number => sum(names.map((_, box) => (test(box) ? 1 << box : 0)));
    const ways = (box: number): number =>
      sum(range(dice.rolls).map((roll) => (tables.points(0, roll, 0, box) > 0 ? dice.rollWays[roll] : 0)));
    this.usualDice = Math.round(0.6 * dice.count);
    this.titles = names.map(titleOf);
    this.runs = boxes.map((box) =>
      box?.needs && "runs" in box.needs ? box.needs.runs.map((run) => [...new Set(run)].map(Number)) : undefined,
    );
    this.straights = setOf((box) => this.runs[box]);
    this.patterns = setOf((box) => boxes[box]?.needs);
    this.fixedPrice = this.patterns & setOf((box) => typeof boxes[box]?.pays === "number");
    this.hardest = boxesIn(this.patterns).sort((a, b) => ways(a) - ways(b));
    this.upper = boxesIn(tables.upperBoxes).sort((a, b) => faces[a] - faces[b]);
    this.ownBoxes = range(FACES + 1).map((face) => setOf((box) => face > 0 && faces[box] === face));
    this.counts = new Uint8Array(dice.rolls * 8);
    for (const [roll, shown] of dice.faces.entries()) for (const face of shown) this.counts[roll * 8 + face]++;
  }

  /** Tabulates what depends on the dice alone. */
  byRoll(of: (dice: readonly number[]) => number): (spot: Pick<Spot, "roll">) => number {
    const table = Int16Array.from(this.tables.dice.faces, of);
    return ({ roll }) => table[roll];
  }

  count(roll: number, face: number): number {
    return this.counts[roll * 8 + face];
  }

  /** The commonest face whose upper box is open, or 0. */
  openFace({ sheet, roll }: Spot): number {
    let best = 0;
    for (let face = 1; face <= FACES; face++) {
      if (this.ownBoxes[face] & ~sheet && this.count(roll, face) >= (this.count(roll, best) || 1)) best = face;
    }
    return best;
  }

  /** What a box pays, or -1 if the dice may not go there. */
  pays({ sheet, roll, rollsLeft }: Spot, box: number): number {
    return hasBox(this.tables.legal(sheet, roll), box) ? this.tables.points(sheet, roll, rollsLeft, box) : -1;
  }

  /** The box among these that pays most, or -1 if none pays `least`. A tie goes to the first on the card, or the last. */
  richest({ sheet, roll, rollsLeft }: Spot, among: number, least: number, last = false): number {
    let best = -1;
    let needed = least;
    for (let rest = this.tables.legal(sheet, roll) & among; rest !== 0; rest &= rest - 1) {
      const points = this.tables.points(sheet, roll, rollsLeft, firstBox(rest));
      if (points < needed) continue;
      best = firstBox(rest);
      needed = last ? points : points + 1;
    }
    return best;
  }

  /** The sum of the faces whose upper boxes are open. */
  oneOfEach(sheet: number): number {
    let total = 0;
    for (let face = 1; face <= FACES; face++) if (this.ownBoxes[face] & ~sheet) total += face;
    return total;
  }

  /** 0 on course, 1 behind, 2 out of reach, 3 earned. */
  bonusStage({ sheet, upperTotal }: Spot): number {
    const needed = this.tables.rules.upperThreshold - upperTotal;
    if (needed <= 0) return 3;
    const each = this.oneOfEach(sheet);
    return needed <= this.usualDice * each ? 0 : needed <= this.tables.dice.count * each ? 1 : 2;
  }
}

export const termsFor = oncePerRules((rules) => new Terms(tablesFor(rules)));
