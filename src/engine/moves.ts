/** A *move* is an action as an integer: a keep, or `MOST_KEEPS` plus a box. */
import { IllegalMoveError } from "../common/errors.js";
import { suggestion } from "../common/suggest.js";
import { quote } from "../common/text.js";
import type { Action } from "./agent.js";
import { KEEP_FACES, keepOfList, MOST_KEEPS } from "./dice.js";
import { boxesIn, firstBox, hasBox, type RuleTables } from "./rule-tables.js";

/** All that the legality of a move depends on. */
export interface Position {
  readonly sheet: number;
  readonly roll: number;
  readonly rollsLeft: number;
}

// The optimiser folds a module's own constants, but not imported ones.
const FIRST_BOX = MOST_KEEPS;

export const isKeep = (move: number): boolean => move < FIRST_BOX;
export const boxMove = (box: number): number => FIRST_BOX + box;
export const boxOf = (move: number): number => move - FIRST_BOX;

export const actionOf = (tables: RuleTables, move: number): Action =>
  isKeep(move) ? { keep: KEEP_FACES[move].slice() } : { score: tables.names[boxOf(move)] };

/** What a move writes, or null if it keeps. */
export const pointsOf = (tables: RuleTables, { sheet, roll, rollsLeft }: Position, move: number): number | null =>
  isKeep(move) ? null : tables.points(sheet, roll, rollsLeft, boxOf(move));

/** Every distinct legal move: boxes in card order, then keeps from the largest down. */
export function legalMoves(tables: RuleTables, { sheet, roll, rollsLeft }: Position): number[] {
  const moves = boxesIn(tables.legal(sheet, roll)).map(boxMove);
  return rollsLeft > 0 ? moves.concat(tables.dice.keepsWithin(roll)) : moves;
}

type Answer = { keep?: unknown; score?: unknown };

export function looksLikeAction(answer: unknown): answer is Answer {
  if (typeof answer !== "object" || answer === null) return false;
  return ((answer as Answer).keep === undefined) !== ((answer as Answer).score === undefined);
}

/** Checks whatever an agent answered, and gives its move or the reason that it has none. */
export function moveOf(tables: RuleTables, position: Position, action: unknown): number {
  if (!looksLikeAction(action)) {
    throw new IllegalMoveError(`An action is either {"keep":[6,6]} or {"score":"sixes"}, not ${quote(action)}.`);
  }
  if (action.keep === undefined) return boxMove(checkedBox(tables, position, action.score));
  return checkedKeep(tables, position, action.keep);
}

function checkedKeep({ dice }: RuleTables, { roll, rollsLeft }: Position, faces: unknown): number {
  if (rollsLeft === 0) throw new IllegalMoveError("No rolls are left, so the dice must be scored.");
  const keep = keepOfList(faces);
  if (keep < 0 || keep >= dice.keeps)
    throw new IllegalMoveError(`"keep" must list up to ${dice.word} faces from 1 to 6, not ${quote(faces)}.`);
  if (dice.canKeep(keep, roll)) return keep;
  throw new IllegalMoveError(
    `Cannot keep ${KEEP_FACES[keep].join(" ")} from the dice ${dice.faces[roll].join(" ")}. "keep" lists faces, not positions.`,
  );
}

function checkedBox(tables: RuleTables, position: Position, name: unknown): number {
  const box = tables.boxNamed.get(name as string);
  if (box === undefined) {
    const hint = typeof name === "string" ? suggestion(name, tables.names) : "";
    throw new IllegalMoveError(`There is no box named ${quote(name)}. ${hint}`.trim());
  }
  if (hasBox(tables.legal(position.sheet, position.roll), box)) return box;
  throw new IllegalMoveError(whyNot(tables, position, box));
}

export function whyNot(tables: RuleTables, { sheet, roll }: Position, box: number): string {
  const name = tables.names[box];
  if (hasBox(sheet, box)) return `The ${name} box is already filled.`;
  if (!hasBox(tables.unfilled(sheet), box))
    return `The ${name} box is locked until the yahtzee box holds ${tables.mostPoints[tables.yahtzeeBox]}.`;
  const next = tables.names[firstBox(tables.offered(sheet) & (tables.lockedBoxes || -1))];
  if (!hasBox(tables.offered(sheet), box)) return `The ${name} box is locked until ${next} is filled.`;
  const allowed = boxesIn(tables.legal(sheet, roll)).map((each) => tables.names[each]);
  return `The forced Joker must go in ${allowed.join(" or ")}, not ${name}.`;
}

/** `points` is what the action writes, if it scores. */
export function describeAction(action: Action, points: number | null): string {
  if ("score" in action) return `score ${points} in ${action.score}`;
  return action.keep.length === 0 ? "reroll all" : `keep ${action.keep.join(" ")}`;
}
