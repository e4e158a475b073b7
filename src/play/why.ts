/** Says why one move is better than another: where each is likely to end, and what it does to the upper bonus. */

import type { Steps } from "../common/steps.js";
import { capitalized, listed } from "../common/text.js";
import { boxOf, isKeep } from "../engine/moves.js";
import { titleOf } from "../notation/box-names.js";
import { chanceText, fixed, plural, rollsLeftText } from "../report/format.js";
import { roundedChance } from "../solver/aims/aim.js";
import { MEAN } from "../solver/aims/mean.js";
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

/** What a box's points bring beside themselves. */
function earnings({ tables }: Solver, { card }: Situation, { move, points }: RankedMove): string {
  const box = boxOf(move);
  const bonus = tables.upperBonusEarned(card.upperTotal, tables.isUpper(box) ? (points ?? 0) : 0);
  return bonus > 0 ? `earns the upper bonus of ${bonus}, and ` : "";
}

/** `other` is the box that the move is compared with, if both are boxes. */
function moveSentences(solver: Solver, at: Situation, ranked: RankedMove, other?: RankedMove): string {
  const { tables } = solver;
  const outlook = outlookOf(solver, aimIn(tables, at), at, ranked.move);
  const earns = isKeep(ranked.move) ? "" : earnings(solver, at, ranked);
  const inDoubt = outlook.upperBonus !== undefined && upperNeeded({ ...at.card, tables }) && !earns;
  const bonus = inDoubt ? ` Upper bonus: ${chanceText(roundedChance(outlook.upperBonus ?? 0), 0)}.` : "";
  const win = ranked.chance === undefined ? "" : ` Chance of winning: ${winText(ranked.chance)}.`;
  const scored = other ? `leaves ${titleOf(tables.names[boxOf(other.move)])} open` : "ends the turn";
  const ends = isKeep(ranked.move) ? endsText(solver, outlook) : earns + scored;
  return `${capitalized(doing(ranked))} ${ends}.${win}${bonus} Expected total: ${fixed(ranked.expected, 1)}.`;
}

/** In tenths of a point, so that the figures add up as they are shown. */
const tenths = (points: number): number => Math.round(10 * points);

function gapText(gap: number): string {
  const size = Math.abs(gap) / 10;
  return `${size} ${size === 1 ? "point" : "points"} ${gap > 0 ? "more" : "less"}`;
}

/** What the upper bonus is worth after a box. Where its chance is unknown, only one that the box earns counts. */
function bonusAfter(solver: Solver, at: Situation, ranked: RankedMove): number {
  const chance = outlookOf(solver, MEAN, at, ranked.move).upperBonus;
  return solver.tables.rules.upperBonus * (chance ?? Number(earnings(solver, at, ranked) !== ""));
}

/** The gap between two boxes, in three parts: the points now, the upper bonus, and all else that is to come. */
function boxGap(solver: Solver, at: Situation, [first, second]: RankedMove[]): string {
  const { tables } = solver;
  const [own, other] = [first, second].map(({ move }) => titleOf(tables.names[boxOf(move)]));
  const whole = tenths(first.expected) - tenths(second.expected);
  const now = tenths((first.points ?? 0) - (second.points ?? 0));
  const bonus = tenths(bonusAfter(solver, at, first) - bonusAfter(solver, at, second));
  const later = whole - now - bonus;
  const aboutYahtzee = [first, second].some(({ move }) => boxOf(move) === tables.yahtzeeBox);
  const counting = aboutYahtzee && tables.rules.yahtzeeBonus > 0 ? ", counting Yahtzee bonuses" : "";
  const parts = [
    now === 0 ? "the same now" : `${gapText(now)} now`,
    ...(bonus === 0 ? [] : [`${gapText(bonus)} from the upper bonus`]),
    ...(later === 0 ? [] : [`${gapText(later)} from the boxes left to fill${counting}`]),
  ];
  const inAll = parts.length > 1 ? ` In all that is ${whole === 0 ? "the same" : gapText(whole)}.` : "";
  return `Against ${other}, ${own} brings ${listed(parts, "and")}.${inAll}`;
}

/** Where the aim is to win, what decides between two moves. */
function aimText([first, second]: RankedMove[]): string {
  if (first.chance === undefined) return "";
  const gap = tenths(first.expected) - tenths((second ?? first).expected);
  if (gap < 0) return `The aim now is to win, which is worth giving up ${gapText(gap).replace(/ less$/, "")} here. `;
  const alike = second && winText(first.chance) === winText(second.chance);
  return `The aim now is to win${alike ? ", and after that to score" : ""}. `;
}

/** A line on the aim and the dice, and then a paragraph for each of the two moves, the better first. */
export function* explaining(solver: Solver, puzzle: Puzzle): Steps<string[]> {
  yield* preparingOutlook(solver, puzzle);
  const ranked = rankedMoves(solver, puzzle);
  const [best, next] = useful(solver.tables, ranked);
  const made = puzzle.move === undefined ? best : ranked.find(({ move }) => mayBe(puzzle as PlayedMove, move));
  const moves = [best, made === best ? next : made].flatMap((each) => each ?? []);
  const dice = `With ${solver.tables.dice.faces[puzzle.roll].join(" ")} and ${rollsLeftText(puzzle.rollsLeft)}, the better move first:`;
  const boxes = moves.length === 2 && moves.every(({ move }) => !isKeep(move));
  return [
    aimText(moves) + dice,
    ...moves.map((each, at) => moveSentences(solver, puzzle, each, boxes ? moves[1 - at] : undefined)),
    ...(boxes ? [boxGap(solver, puzzle, moves)] : []),
  ];
}
