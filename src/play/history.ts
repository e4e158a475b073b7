/** What carries over from game to game: the points that each person loses, and their commonest kind of mistake. */

import { bestIn, madeIn, moveKindsFor } from "../analysis/leaks/move-kinds.js";
import { sum } from "../common/numbers.js";
import { moveOf } from "../engine/moves.js";
import type { Rules } from "../engine/rules.js";
import { describeRules, sameGame } from "../engine/rules.js";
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

export interface ReviewedGame {
  id: string;
  savedAt: string;
  rules: string;
  total: number;
  pointsLost: number;
  /** The turns with dice to judge, and whether that is all of them. */
  turns: number;
  whole: boolean;
}

/** One person's games of one kind. Only games under the same rules, and judged in the same way, are averaged. */
export interface History {
  name: string;
  rules: string;
  /** Only the final dice were given, so only the boxes were judged. */
  finalDiceOnly: boolean;
  /** If not, turns were written without dice, and points lost are compared by the turn. */
  whole: boolean;
  /** The finished games with moves to judge, the earliest first. */
  games: ReviewedGame[];
  meanPointsLost: number;
  /** `habit` is in the words of a bot's leaks. */
  commonest?: { habit: string; times: number; mistakes: number; costliest: GradedDecision };
}

type Mistake = { decision: GradedDecision; habits: string[] };

export const seatOf = ({ seats }: Session, name: string): number =>
  1 + seats.findIndex((seat) => seat.bot === undefined && sameName(seat.name, name));

const EVENING_MS = 6 * 3600 * 1000;

/** Whether one game led to the other by playing again, or two of its players are in both, under any name that they had. */
function isSameTable(earlier: Session, later: Session): boolean {
  const names = [...later.names, ...later.setup.seats.map(({ name }) => name)];
  const shared = earlier.names.filter((name) => names.some((other) => sameName(name, other)));
  return shared.length > 1 || (earlier.setup.seed === later.setup.seed && earlier.setup.game < later.setup.game);
}

/** The finished games that the people of `last` have played with each other, with no long break, up to that one. */
export function eveningOf(games: readonly PastGame[], last: Session): Session[] {
  const evening = [last];
  let began = Date.parse(last.endedAt ?? "") || Date.now();
  for (const { session, savedAt } of games.toSorted((a, b) => b.savedAt.localeCompare(a.savedAt))) {
    const before = began - Date.parse(savedAt);
    if (!session.game.over || before <= 0 || before > EVENING_MS || !isSameTable(session, evening[0])) continue;
    evening.unshift(session);
    began -= before;
  }
  return evening;
}

/** Those with the most games first, and among equals those who played last. `games` has the earliest first. */
export function peopleIn(games: readonly PastGame[]): string[] {
  const counts = new Map<string, { name: string; games: number }>();
  for (const { name, bot } of games.toReversed().flatMap(({ session }) => session.seats)) {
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
  const mixUp = kinds.mixUpOf({ sheet, roll, rollsLeft }, made, best);
  const missed = madeIn(mixUp) === bestIn(mixUp) ? [] : [kinds.habit(bestIn(mixUp), true)];
  return [kinds.habit(madeIn(mixUp), false), ...missed];
}

function commonestOf(mistakes: readonly Mistake[]): History["commonest"] {
  const byHabit = new Map<string, GradedDecision[]>();
  for (const { decision, habits } of mistakes.toSorted((a, b) => b.decision.grading.cost - a.decision.grading.cost)) {
    for (const habit of habits) {
      if (!byHabit.has(habit)) byHabit.set(habit, []);
      byHabit.get(habit)?.push(decision);
    }
  }
  const [top] = [...byHabit].sort(([, a], [, b]) => b.length - a.length);
  return top && { habit: top[0], times: top[1].length, mistakes: mistakes.length, costliest: top[1][0] };
}

/** The games under each rule set, so that each is solved once. */
function byRules(past: readonly PastGame[]): PastGame[][] {
  const groups: PastGame[][] = [];
  for (const game of past) {
    const group = groups.find(([{ session }]) => sameGame(session.setup.rules, game.session.setup.rules));
    if (group) group.push(game);
    else groups.push([game]);
  }
  return groups;
}

/** `past` are games under one rule set, and `rules` is how that is called. */
function historiesUnder(rules: string, solver: Solver, name: string, past: readonly PastGame[]): History[] {
  const reviewed = past.flatMap(({ id, savedAt, session }) => {
    const seat = seatOf(session, name);
    const played = movesOfSeat(session, seat);
    if (played.length === 0 || session.game.hasLeft(seat)) return [];
    const review = reviewOfSeat(solver, session, seat);
    const turns = new Set(played.map(({ round }) => round)).size;
    const whole = review.skippedTurns.length === 0;
    return {
      game: {
        id,
        savedAt,
        rules: session.setup.rules.name,
        total: review.total,
        pointsLost: pointsWasted(review),
        turns,
        whole,
      },
      finalDiceOnly: review.finalDiceOnly,
      mistakes: review.decisions.flatMap((decision, at) =>
        isMistake(decision.grading)
          ? { decision, habits: habitsIn(solver.tables.rules, played[at], decision.grading) }
          : [],
      ),
    };
  });
  const kinds = [false, true].flatMap((finalDiceOnly) => [true, false].map((whole) => ({ finalDiceOnly, whole })));
  return kinds.flatMap(({ finalDiceOnly, whole }) => {
    const alike = reviewed.filter((each) => each.finalDiceOnly === finalDiceOnly && each.game.whole === whole);
    if (alike.length === 0) return [];
    const games = alike.map(({ game }) => game);
    const meanPointsLost = sum(games.map(({ pointsLost }) => pointsLost)) / games.length;
    const commonest = commonestOf(alike.flatMap(({ mistakes }) => mistakes));
    return { name, rules, finalDiceOnly, whole, games, meanPointsLost, commonest };
  });
}

/** Person by person, with the kind that they have played most first. Someone with nothing to judge gets an empty one. */
export function historiesOf(names: readonly string[], past: readonly PastGame[], solverFor: SolverFor): History[] {
  const theirs = past.filter(({ session }) => session.game.over && names.some((name) => seatOf(session, name) > 0));
  const groups = byRules(theirs);
  const ruleSets = groups.map(([{ session }]) => session.setup.rules);
  const all = groups.flatMap((games, at) => {
    const rules = ruleSets[at];
    const hasNamesake = ruleSets.some((other) => other !== rules && other.name === rules.name);
    const called = hasNamesake ? describeRules(rules) : rules.name;
    return names.flatMap((name) => historiesUnder(called, solverFor(rules), name, games));
  });
  return names.flatMap((name) => {
    const own = all.filter((history) => history.name === name).sort((a, b) => b.games.length - a.games.length);
    return own.length > 0 ? own : { name, rules: "", finalDiceOnly: false, whole: true, games: [], meanPointsLost: 0 };
  });
}

/** For each game, or for each turn where the games have different numbers of turns to judge. */
const pointsLostIn = (games: readonly ReviewedGame[]): number =>
  sum(games.map(({ pointsLost }) => pointsLost)) / sum(games.map(({ whole, turns }) => (whole ? 1 : turns)));

export interface Bar {
  /** Games are counted from 1. */
  label: string;
  /** Its game, or the costliest of its run. */
  id: string;
  pointsLost: number;
  /** From 0 to 1. */
  length: number;
}

/** A bar for each game, or for each run of games where there are more than `most`. */
export function barsOf({ games }: History, most: number): Bar[] {
  const size = Math.ceil(games.length / most);
  const bars = Array.from({ length: Math.ceil(games.length / size) }, (_, at) => {
    const run = games.slice(at * size, (at + 1) * size);
    const label = run.length === 1 ? `${at * size + 1}` : `${at * size + 1}–${at * size + run.length}`;
    const { id } = run.reduce((a, b) => (b.pointsLost > a.pointsLost ? b : a));
    return { label, id, pointsLost: pointsLostIn(run) };
  });
  const longest = Math.max(1, ...bars.map(({ pointsLost }) => pointsLost));
  return bars.map((bar) => ({ ...bar, length: bar.pointsLost / longest }));
}

/** The first sentence goes above the chart, and the rest below. */
export function historyWords({ name, rules, finalDiceOnly, whole, games, commonest }: History): string[] {
  if (games.length === 0) return [`${name} has finished no game with dice to judge.`];
  return [
    `${name} loses ${fixed(pointsLostIn(games), 1)} points a ${whole ? "game" : "turn"} to perfect play, over ${plural(games.length, "game")} of ${rules}.`,
    ...(finalDiceOnly ? ["These games have only the final dice, so only the boxes are judged."] : []),
    ...(whole ? [] : ["These games have turns that were written without dice, which are not counted."]),
    ...(commonest
      ? [
          `${name} goes wrong most often by ${commonest.habit}: ${commonest.times} of ${plural(commonest.mistakes, "mistake")}.`,
          `The costliest of those: ${mistakeWords(commonest.costliest)}`,
        ]
      : ["No move was a mistake."]),
  ];
}
