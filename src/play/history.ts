/** What carries over from game to game: the points that each person loses, and their commonest kind of mistake. */

import { bestIn, madeIn, moveKindsFor } from "../analysis/leaks/move-kinds.js";
import { sum } from "../common/numbers.js";
import { moveOf } from "../engine/moves.js";
import type { Rules } from "../engine/rules.js";
import { fixed, plural } from "../report/format.js";
import type { PlayedMove } from "../solver/judge.js";
import type { Solver } from "../solver/solver.js";
import { type GradedDecision, movesOfSeat, pointsWasted, reviewOfSeat } from "./game-review.js";
import { type Grading, isMistake } from "./grading.js";
import { mistakeWords } from "./review-words.js";
import { sameName } from "./seats.js";
import type { Session } from "./session.js";

export type SolverFor = (rules: Rules) => Solver;

export interface PastGame {
  id: string;
  session: Session;
  savedAt: string;
}

export interface History {
  name: string;
  /** The finished games with moves to judge, the earliest first. `whole` is false if turns were skipped. */
  games: { id: string; savedAt: string; rules: string; total: number; pointsLost: number; whole: boolean }[];
  meanPointsLost: number;
  /** `habit` is in the words of a bot's leaks. */
  commonest?: { habit: string; times: number; mistakes: number; costliest: GradedDecision };
}

export const seatOf = ({ setup }: Session, name: string): number =>
  1 + setup.seats.findIndex((seat) => seat.bot === undefined && sameName(seat.name, name));

/** Those with the most games first, and among equals those who played last. `games` has the earliest first. */
export function peopleIn(games: readonly PastGame[]): string[] {
  const counts = new Map<string, { name: string; games: number }>();
  for (const { name, bot } of games.toReversed().flatMap(({ session }) => session.setup.seats)) {
    const known = counts.get(name.toLowerCase()) ?? { name, games: 0 };
    if (bot === undefined) counts.set(name.toLowerCase(), { ...known, games: known.games + 1 });
  }
  return [...counts.values()].sort((a, b) => b.games - a.games).map(({ name }) => name);
}

/** A mistake counts both for the kind of move that was made, and for the kind that was missed. */
function habitsIn(rules: Rules, { card: { sheet }, roll, rollsLeft }: PlayedMove, grading: Grading): string[] {
  const kinds = moveKindsFor(rules);
  const [made, best] = [grading.made, grading.best].map(({ action }) =>
    moveOf(kinds.tables, { sheet, roll, rollsLeft }, action),
  );
  const mixUp = kinds.mixUpOf(sheet, roll, made, best);
  const missed = madeIn(mixUp) === bestIn(mixUp) ? [] : [kinds.habit(bestIn(mixUp), true)];
  return [kinds.habit(madeIn(mixUp), false), ...missed];
}

function commonestOf(mistakes: readonly { decision: GradedDecision; habits: string[] }[]): History["commonest"] {
  const byHabit = new Map<string, GradedDecision[]>();
  for (const { decision, habits } of mistakes.toSorted((a, b) => b.decision.grading.cost - a.decision.grading.cost))
    for (const habit of habits) (byHabit.get(habit) ?? byHabit.set(habit, []).get(habit))?.push(decision);
  const [top] = [...byHabit].sort(([, a], [, b]) => b.length - a.length);
  return top && { habit: top[0], times: top[1].length, mistakes: mistakes.length, costliest: top[1][0] };
}

export function historyOf(name: string, past: readonly PastGame[], solverFor: SolverFor): History {
  const reviewed = past.flatMap(({ id, savedAt, session }) => {
    const [seat, { rules }] = [seatOf(session, name), session.setup];
    const played = movesOfSeat(session, seat);
    if (!session.game.over || played.length === 0) return [];
    const review = reviewOfSeat(solverFor(rules), session, seat);
    const whole = review.skippedTurns.length === 0;
    return {
      game: { id, savedAt, rules: rules.name, total: review.total, pointsLost: pointsWasted(review), whole },
      mistakes: review.decisions.flatMap((decision, at) =>
        isMistake(decision.grading) ? { decision, habits: habitsIn(rules, played[at], decision.grading) } : [],
      ),
    };
  });
  const games = reviewed.map(({ game }) => game);
  const meanPointsLost = sum(games.map(({ pointsLost }) => pointsLost)) / Math.max(1, games.length);
  return { name, games, meanPointsLost, commonest: commonestOf(reviewed.flatMap(({ mistakes }) => mistakes)) };
}

export interface Bar {
  /** Games are counted from 1. */
  label: string;
  pointsLost: number;
}

/** A bar for each game, or for each run of games where there are more than `most`. */
export function barsOf({ games }: History, most: number): Bar[] {
  const size = Math.ceil(games.length / most);
  return Array.from({ length: Math.ceil(games.length / size) }, (_, at) => {
    const run = games.slice(at * size, (at + 1) * size);
    const numbers = run.length === 1 ? `${at * size + 1}` : `${at * size + 1}–${at * size + run.length}`;
    const label = numbers + (run.every(({ whole }) => whole) ? "" : "*");
    return { label, pointsLost: sum(run.map(({ pointsLost }) => pointsLost)) / run.length };
  });
}

/** The first sentence goes above the chart, and the rest below. */
export function historyWords({ name, games, meanPointsLost, commonest }: History): string[] {
  if (games.length === 0) return [`${name} has no finished game with dice to judge.`];
  return [
    `${name} loses ${fixed(meanPointsLost, 1)} points a game to perfect play, over ${plural(games.length, "game")}.`,
    ...(games.every(({ whole }) => whole) ? [] : ["* Some turns were written without dice, and are not counted."]),
    ...(commonest
      ? [
          `${name} goes wrong most often by ${commonest.habit}: ${commonest.times} of ${plural(commonest.mistakes, "mistake")}.`,
          `The costliest of those: ${mistakeWords(commonest.costliest)}`,
        ]
      : ["No move was a mistake."]),
  ];
}
