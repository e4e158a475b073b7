/** Says why one move is better than another: where each is likely to end, and what it does to the upper bonus. */

import type { Steps } from "../common/steps.js";
import { facesOf } from "../engine/dice.js";
import { titleOf } from "../notation/box-names.js";
import { chanceText, fixed, plural, rollsLeftText } from "../report/format.js";
import { roundedChance } from "../solver/aims/aim.js";
import { mayBe, type PlayedMove } from "../solver/judge.js";
import { type Outlook, outlookOf, preparingOutlook, type Situation } from "../solver/outlook.js";
import type { Solver } from "../solver/solver.js";
import { aimIn, isUseful, type RankedMove, rankedMoves } from "./grading.js";
import { capitalized, doing, winText } from "./move-words.js";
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
  return `${often}ends in ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(each)}`;
}

function moveSentences(solver: Solver, at: Situation, ranked: RankedMove): string {
  const outlook = outlookOf(solver, aimIn(solver.tables, at), at, ranked.move);
  const inDoubt = outlook.upperBonus !== undefined && upperNeeded({ ...at.card, tables: solver.tables });
  const bonus = inDoubt ? ` Upper bonus: ${chanceText(roundedChance(outlook.upperBonus ?? 0), 0)}.` : "";
  const win = ranked.chance === undefined ? "" : ` Chance of winning: ${winText(ranked.chance)}.`;
  const ends = "score" in ranked.action ? "ends the turn" : endsText(solver, outlook);
  return `${capitalized(doing(ranked))} ${ends}.${bonus}${win} Expected total: ${fixed(ranked.expected, 1)}.`;
}

/** A line on the dice, and then a paragraph for each of the two moves, the better first. */
export function* explaining(solver: Solver, puzzle: Puzzle): Steps<string[]> {
  yield* preparingOutlook(solver, puzzle);
  const ranked = rankedMoves(solver, puzzle);
  const [best, next] = ranked.filter(isUseful);
  const made = puzzle.move === undefined ? best : ranked.find(({ move }) => mayBe(puzzle as PlayedMove, move));
  const moves = [best, made === best ? next : made].flatMap((each) => each ?? []);
  const dice = `With ${facesOf(puzzle.roll).join(" ")} and ${rollsLeftText(puzzle.rollsLeft)}, the better move first:`;
  return [dice, ...moves.map((each) => moveSentences(solver, puzzle, each))];
}
