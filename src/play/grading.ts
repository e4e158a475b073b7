/** How people's moves are ranked and graded. Hints, the coach, the review and practice all go by this. */

import { isKeep, moveOf, pointsOf } from "../engine/moves.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { VISIBLE_LOSS } from "../report/format.js";
import { type Advice, adviceFor } from "../solver/advise.js";
import { type Aim, POINT_WEIGHT, type Turn } from "../solver/aims/aim.js";
import { MEAN } from "../solver/aims/mean.js";
import { winning } from "../solver/aims/win.js";
import { mayBe, type PlayedMove } from "../solver/judge.js";
import type { Situation } from "../solver/outlook.js";
import type { Solver } from "../solver/solver.js";
import type { GameRecord, TableMove } from "./game-record.js";

/** Earlier, to play for points is nearly to play to win, and the tables would be too large for a phone. */
const WINNING_TURNS = 4;
/** The least cost of each grade. */
const GRADES = { blunder: 5, mistake: 1, good: VISIBLE_LOSS, best: 0 };
/** To halve a chance is a mistake however small it is, down to this. */
const LEAST_CHANCE = 0.001;

export type Grade = keyof typeof GRADES;

export interface ValuedAction extends Advice {
  /** What it writes, or null if it keeps. */
  points: number | null;
}

export interface RankedMove extends ValuedAction {
  move: number;
}

export interface Grading {
  made: ValuedAction;
  best: ValuedAction;
  /** Points decide until the last turns, and after that between moves with the same chance of winning. */
  by: "points" | "win";
  /** In points, or in percentage points of the chance of winning. */
  cost: number;
  grade: Grade;
}

export const isMistake = ({ grade }: Grading): boolean => grade === "mistake" || grade === "blunder";

export const aimIn = (tables: RuleTables, { card, opponents }: Turn): Aim =>
  opponents.length > 0 && tables.listed(tables.unfilled(card.sheet)).length <= WINNING_TURNS ? winning() : MEAN;

/** Someone who has given no reroll of real dice is likely giving only their final ones, so just the box is judged. */
export function asGraded({ setup, seats, game, played: all }: GameRecord, played: TableMove): TableMove {
  const real = setup.realDice && seats[played.seat - 1].bot === undefined;
  const rerolls = isKeep(played.move) || all.some(({ seat, move }) => seat === played.seat && isKeep(move));
  // Dice that were paid as a first roll must be judged as one.
  return real && !rerolls && !game.tables.paysFirstRoll ? { ...played, rollsLeft: 0 } : played;
}

/** Keeping all the dice only wastes a roll, so it is never advised. */
export const useful = ({ dice }: RuleTables, moves: readonly RankedMove[]): RankedMove[] =>
  moves.filter(({ move }) => !isKeep(move) || move < dice.partKeeps);

/** Every legal move, best first. */
export function rankedMoves(solver: Solver, at: Situation, aim = aimIn(solver.tables, at)): RankedMove[] {
  const { tables } = solver;
  const position = { sheet: at.card.sheet, roll: at.roll, rollsLeft: at.rollsLeft };
  const worth = ({ chance = 0, expected }: Advice): number => chance + POINT_WEIGHT * expected;
  return adviceFor(solver, aim, at, at.roll, at.rollsLeft)
    .sort((a, b) => worth(b) - worth(a))
    .map((advice) => {
      const move = moveOf(tables, position, advice.action);
      return { ...advice, move, points: pointsOf(tables, position, move) };
    });
}

export function gradeMove(solver: Solver, played: PlayedMove, aim?: Aim): Grading {
  const ranked = rankedMoves(solver, played, aim);
  const { move: _best, ...best } = useful(solver.tables, ranked)[0];
  const { move: _made, ...made } = ranked.filter(({ move }) => mayBe(played, move))[0];
  const before = best.chance ?? 0;
  const after = made.chance ?? 0;
  const by = 100 * (before - after) >= VISIBLE_LOSS ? "win" : "points";
  const cost = by === "win" ? 100 * (before - after) : Math.max(0, best.expected - made.expected);
  // A grade agrees with the cost as it is shown.
  const shown = cost < 0.1 ? cost : Number(cost.toFixed(1));
  const graded = before >= LEAST_CHANCE && after <= before / 2 ? Math.max(shown, GRADES.mistake) : shown;
  const grade = (Object.keys(GRADES) as Grade[]).filter((each) => graded >= GRADES[each])[0];
  return { made, best, by, cost, grade };
}
