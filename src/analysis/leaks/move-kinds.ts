/** Sorts moves by what a player would say that they are for, given the card. */

import { KEEP_FACES } from "../../engine/dice.js";
import { boxOf, isKeep, type Position } from "../../engine/moves.js";
import type { RuleTables } from "../../engine/rule-tables.js";
import { MOST_BOXES, oncePerRules } from "../../engine/rules.js";
import { type Terms, termsFor } from "../vocabulary/terms.js";

// Kinds of hold.
const REROLL_ALL = 0;
/** Keeping all the dice, or scoring with rolls left where a hold was best. */
export const STOP = 1;
const FILLED_FACE = 2;
const LOW_FACE = 3;
const HIGH_FACE = 4;
const WITH_ODD_DICE = 5;
const PART_OF_FACE = 6;
const TWO_PAIRS = 7;
const RUN = 8;
const FILLED_RUN = 9;
const UNMATCHED = 10;
// Kinds of box choice. The last two have the box added.
const FEW_LOW = 11;
const FEW_HIGH = 12;
const THREE_UPPER = 13;
/** No kind of move, but any that was made at random for an agent. It is only ever mixed up with itself. */
export const MADE_FOR_IT = 14;
export const POINTS_IN = 16;
const ZERO_IN = POINTS_IN + MOST_BOXES;
export const MOVE_KINDS = ZERO_IN + MOST_BOXES;
export const RANDOM_MIX_UP = MADE_FOR_IT * MOVE_KINDS + MADE_FOR_IT;

/** Stands for a hold of one face, whose kind depends on the card and the roll. */
const ONE_FACE = -1;

function shapeOf(faces: readonly number[], dice: number): number {
  const distinct = new Set(faces).size;
  if (faces.length === 0) return REROLL_ALL;
  if (faces.length === dice) return STOP;
  if (distinct === 1) return ONE_FACE;
  if (faces.length === 4 && faces[0] === faces[1] && faces[2] === faces[3]) return TWO_PAIRS;
  if (distinct < faces.length) return WITH_ODD_DICE;
  return faces.length > 2 && faces[faces.length - 1] - faces[0] < dice ? RUN : UNMATCHED;
}

/** By kind, in the words of the tips. The second is for a move that was missed, where "not" and the first will not do. */
const HABITS = [
  ["rerolling all five"],
  ["stopping with rolls left", "not keeping all five"],
  ["keeping a face whose upper box is filled", "rerolling good dice because their upper box is filled"],
  ["keeping 1s, 2s or 3s for their upper box"],
  ["keeping 4s, 5s or 6s for their upper box"],
  ["keeping odd dice beside those alike"],
  ["keeping only some dice of a face", "not breaking up dice that are alike"],
  ["keeping two pairs"],
  ["going for a straight"],
  ["going for a straight when none is open", "not keeping dice that are all different"],
  ["keeping unmatched dice"],
  ["using Ones or Twos for a bad roll"],
  ["using an upper box from Threes up for a bad roll"],
  ["scoring three or more alike in their upper box"],
  ["bad answers, after which moves were made for it at random"],
];

export const isBoxKind = (kind: number): boolean => kind >= FEW_LOW;

export class MoveKinds {
  readonly tables: RuleTables;
  private readonly shapes: Int8Array;

  constructor(private readonly terms: Terms) {
    this.tables = terms.tables;
    const { keeps, count } = this.tables.dice;
    this.shapes = new Int8Array(keeps).map((_, keep) => shapeOf(KEEP_FACES[keep], count));
  }

  of({ sheet, roll, rollsLeft }: Position, move: number): number {
    if (!isKeep(move)) return this.ofBox(sheet, roll, rollsLeft, boxOf(move));
    const shape = this.shapes[move];
    if (shape === RUN) return this.terms.straights & ~sheet ? RUN : this.terms.straights ? FILLED_RUN : UNMATCHED;
    if (shape !== ONE_FACE) return shape;
    const kept = KEEP_FACES[move];
    if (kept.length < this.terms.count(roll, kept[0])) return PART_OF_FACE;
    return sheet & this.terms.ownBoxes[kept[0]] ? FILLED_FACE : kept[0] <= 3 ? LOW_FACE : HIGH_FACE;
  }

  /** The kind of move made and the kind that was best, as one number. */
  mixUpOf(position: Position, move: number, best: number): number {
    const made = isKeep(best) && !isKeep(move) ? STOP : this.of(position, move);
    return made * MOVE_KINDS + this.of(position, best);
  }

  /** What loses the points, to follow "by". */
  habit(kind: number, missed: boolean): string {
    const title = this.terms.titles[(kind - POINTS_IN) % MOST_BOXES];
    const [made, left = `not ${made}`] = HABITS[kind] ?? [
      kind >= ZERO_IN ? `writing 0 in ${title}` : `scoring ${title}`,
    ];
    const words = (missed ? left : made).replace("all five", `all ${this.tables.dice.word}`);
    return this.tables.upperBoxes === 0 ? words.replace(" for their upper box", "") : words;
  }

  private ofBox(sheet: number, roll: number, rollsLeft: number, box: number): number {
    const face = this.tables.faces[box];
    if (face === 0) return box + (this.tables.points(sheet, roll, rollsLeft, box) > 0 ? POINTS_IN : ZERO_IN);
    return this.terms.count(roll, face) >= 3 ? THREE_UPPER : face <= 2 ? FEW_LOW : FEW_HIGH;
  }
}

export const moveKindsFor = oncePerRules((rules) => new MoveKinds(termsFor(rules)));
export const madeIn = (mixUp: number): number => Math.floor(mixUp / MOVE_KINDS);
export const bestIn = (mixUp: number): number => mixUp % MOVE_KINDS;
