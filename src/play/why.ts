/** Says why one move is better than another: where each is likely to end, and what it does to the upper bonus. */

import { sum } from "../common/numbers.js";
import type { Steps } from "../common/steps.js";
import { capitalized, listed } from "../common/text.js";
import { boxOf, isKeep } from "../engine/moves.js";
import { titleOf } from "../notation/box-names.js";
import { chanceText, fixed, plural, rollsLeftText, signed } from "../report/format.js";
import { roundedChance } from "../solver/aims/aim.js";
import { mayBe, type PlayedMove } from "../solver/judge.js";
import { type Outlook, outlookOf, preparingOutlook, type Situation } from "../solver/outlook.js";
import type { Solver } from "../solver/solver.js";
import { aimIn, type RankedMove, rankedMoves, useful } from "./grading.js";
import { doing, winText } from "./move-words.js";
import { upperNeeded } from "./news.js";

const BOXES_SHOWN = 3;
/** A box that is less likely than this is named only if it is the likeliest. */
const LEAST_SHOWN = 0.02;

/** With a move, that is compared with the best. Without one, or if it is the best, the next best is. */
export type Puzzle = Situation & Partial<Pick<PlayedMove, "move" | "atMost">>;

function endsText({ tables }: Solver, { boxes }: Outlook): string {
  const likely = boxes.slice(0, BOXES_SHOWN).filter(({ chance }, at) => at === 0 || chance >= LEAST_SHOWN);
  const each = likely.map(({ box, chance, points }) => {
    const title = titleOf(tables.names[box]);
    const odds = chanceText(roundedChance(chance), 0);
    return points === 0 ? `a 0 in ${title} (${odds})` : `${title} (${odds}, ${plural(Math.round(points), "point")})`;
  });
  const often = likely.length < boxes.length ? "most often " : "";
  return `${often}ends in ${listed(each, "or")}`;
}

function moveSentences(solver: Solver, at: Situation, ranked: RankedMove): string {
  const outlook = outlookOf(solver, aimIn(solver.tables, at), at, ranked.move);
  const inDoubt = outlook.upperBonus !== undefined && upperNeeded({ ...at.card, tables: solver.tables });
  const bonus = inDoubt ? ` Upper bonus: ${chanceText(roundedChance(outlook.upperBonus ?? 0), 0)}.` : "";
  const win = ranked.chance === undefined ? "" : ` Chance of winning: ${winText(ranked.chance)}.`;
  const ends = "score" in ranked.action ? "ends the turn" : endsText(solver, outlook);
  return `${capitalized(doing(ranked))} ${ends}.${bonus}${win} Expected total: ${fixed(ranked.expected, 1)}.`;
}

/** A box's points now, what the other box is worth while it stays open, and what the rest of the card will bring. */
function accountOf(
  solver: Solver,
  { card, roll, rollsLeft }: Situation,
  box: number,
  other: number,
): { now: number; open: number; rest: number } {
  const { tables } = solver;
  const solution = solver.solution(card.sheet);
  const points = tables.points(card.sheet, roll, rollsLeft, box);
  const upperPoints = tables.isUpper(box) ? points : 0;
  const sheet = tables.sheetAfter(card.sheet, box, points);
  const upperTotal = card.upperTotal + upperPoints;
  const rest = solution.toCome(tables.sheetAfter(sheet, other, 0), upperTotal);
  const now = points + tables.upperBonusEarned(card.upperTotal, upperPoints);
  return { now, open: solution.toCome(sheet, upperTotal) - rest, rest };
}

/** Between two boxes, the reason is what each leaves open. The last sentence accounts for the whole gap. */
function boxSentences(solver: Solver, at: Situation, moves: RankedMove[]): string[] {
  const boxes = moves.map(({ move }) => boxOf(move));
  const [first, second] = boxes.map((box, side) => accountOf(solver, at, box, boxes[1 - side]));
  const sentences = [first, second].map(({ open }, side) => {
    const ranked = moves[side];
    const win = ranked.chance === undefined ? "" : ` Chance of winning: ${winText(ranked.chance)}.`;
    const left = `leaves ${titleOf(solver.tables.names[boxes[1 - side]])} open, which is worth ${fixed(open, 1)} later`;
    return `${capitalized(doing(ranked))} ${left}.${win} Expected total: ${fixed(ranked.expected, 1)}.`;
  });
  const gaps = (["now", "open", "rest"] as const).map((part) => Number(fixed(first[part] - second[part], 1)));
  const bonuses = gaps[2] === 0 ? "" : `, ${signed(gaps[2], 1)} in bonuses to come`;
  const account = `${signed(gaps[0], 0)} now, ${signed(gaps[1], 1)} from the box left open${bonuses}`;
  return [...sentences, `The first against the second: ${account}, so ${signed(sum(gaps), 1)} in all.`];
}

/** A line on the dice, and then a paragraph for each of the two moves, the better first. */
export function* explaining(solver: Solver, puzzle: Puzzle): Steps<string[]> {
  yield* preparingOutlook(solver, puzzle);
  const ranked = rankedMoves(solver, puzzle);
  const [best, next] = useful(solver.tables, ranked);
  const made = puzzle.move === undefined ? best : ranked.find(({ move }) => mayBe(puzzle as PlayedMove, move));
  const moves = [best, made === best ? next : made].flatMap((each) => each ?? []);
  const dice = `With ${solver.tables.dice.faces[puzzle.roll].join(" ")} and ${rollsLeftText(puzzle.rollsLeft)}, the better move first:`;
  if (moves.length === 2 && moves.every(({ move }) => !isKeep(move)))
    return [dice, ...boxSentences(solver, puzzle, moves)];
  return [dice, ...moves.map((each) => moveSentences(solver, puzzle, each))];
}
