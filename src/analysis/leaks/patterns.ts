/** Sorts mistakes by the shapes of the move made and of the best one, whatever the card. */
import { DICE, KEEP_FACES } from "../../engine/dice.js";
import { boxOf, isKeep } from "../../engine/moves.js";
import type { RuleTables } from "../../engine/rule-tables.js";
import { MOST_BOXES } from "../../engine/rules.js";
import type { Mistake } from "./tally.js";

function shapeOf(faces: readonly number[]): string {
  const distinct = new Set(faces).size;
  if (faces.length === 0) return "nothing";
  if (faces.length === DICE) return "all five dice";
  if (distinct === 1) return ["one die", "a pair", "three alike", "four alike"][faces.length - 1];
  if (faces.length === 4 && faces[0] === faces[1] && faces[2] === faces[3]) return "two pairs";
  if (distinct < faces.length) return `${faces.length - distinct === 1 ? "a pair" : "three alike"} and odd dice`;
  const towardsStraight = faces[faces.length - 1] - faces[0] < DICE && faces.length > 2;
  return `${["two", "three", "four"][faces.length - 2]} ${towardsStraight ? "towards a straight" : "unmatched dice"}`;
}

const SHAPES = [...new Set(KEEP_FACES.map(shapeOf))];
const SHAPE_OF_KEEP = KEEP_FACES.map((faces) => SHAPES.indexOf(shapeOf(faces)));
// A move's kind is its box, its box plus ZERO if it scores nothing, or its shape plus KEPT.
const ZERO = MOST_BOXES;
const KEPT = 2 * MOST_BOXES;
const KINDS = 64;

function kindOf(tables: RuleTables, { sheet, roll }: Mistake, move: number): number {
  if (isKeep(move)) return KEPT + SHAPE_OF_KEEP[move];
  return boxOf(move) + (tables.points(sheet, roll, boxOf(move)) === 0 ? ZERO : 0);
}

export const PATTERNS = KINDS * KINDS;
export const patternOf = (tables: RuleTables, mistake: Mistake): number =>
  kindOf(tables, mistake, mistake.move) * KINDS + kindOf(tables, mistake, mistake.best);

/** Whether the mistake was a hold or a box choice, and what it was in words. */
export function describePattern(tables: RuleTables, pattern: number): { hold: boolean; words: string } {
  const made = Math.floor(pattern / KINDS);
  const best = pattern % KINDS;
  const thing = (kind: number): string => {
    if (kind >= KEPT) return SHAPES[kind - KEPT];
    return kind >= ZERO ? `0 in ${tables.names[kind - ZERO]}` : tables.names[kind];
  };
  const hold = made >= KEPT;
  const done = `${hold ? "kept" : "scored"} ${thing(made)}`;
  if (made === best) return { hold, words: `${done}, but of the wrong faces` };
  const verb = hold === best >= KEPT ? "" : hold ? "scoring " : "keeping ";
  return { hold, words: `${done} where ${verb}${thing(best)} was best` };
}
