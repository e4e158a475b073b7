/** The odds of a card between turns: what `odds --json` prints and `result.json` holds. */

import { badInput, InputError } from "../common/errors.js";
import { range, roundDown, wholeNumber } from "../common/numbers.js";
import { option, phrase } from "../common/phrase.js";
import { RELEASE } from "../common/release.js";
import type { Steps } from "../common/steps.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { boxesIn } from "../engine/rule-tables.js";
import type { CardState } from "../engine/scorecard.js";
import type { Aim, Turn } from "../solver/aims/aim.js";
import { roundedChance, valueBefore } from "../solver/aims/aim.js";
import { exactOutcome } from "../solver/exact.js";
import type { Goal } from "../solver/reaching/layout.js";
import { goalOf, HIGHEST_TARGET } from "../solver/reaching/layout.js";
import type { Solve } from "../solver/solve.js";
import type { Solver } from "../solver/solver.js";
import { OPTIMAL } from "../solver/strategy.js";
import type { Origin } from "./origin.js";

interface OddsRecord extends Origin {
  kind: "odds";
  version: 1;
  /** The card's points so far, and the boxes that it has open. */
  total: number;
  open: string[];
  seconds: number;
}

export interface Odds extends OddsRecord {
  /** For each final score from 0: the best chance of it or more, and that chance under play for the mean. */
  targets: { score: number; best: number; optimal: number }[];
}

export interface Rivalry {
  opponents: { total: number; finished: boolean }[];
  /** Whether the chance is that of perfect play. If not, all are taken to play for the mean after this turn. */
  exact: boolean;
}

export interface WinOdds extends OddsRecord, Rivalry {
  /** With this card to move. Those who tie share the win. */
  win: number;
}

export const rivalryOf = (tables: RuleTables, aim: Aim, turn: Turn): Rivalry => ({
  opponents: turn.opponents.map(({ sheet, total }) => ({ total, finished: tables.unfilled(sheet) === 0 })),
  exact: aim.isExact?.(tables, turn) ?? false,
});

/** By score: the chance of ending on it or more, from the chances of the points to come. */
function chancesOfAtLeast(toCome: Float64Array, total: number): (score: number) => number {
  const atLeast = new Float64Array(toCome.length + 1);
  for (let points = toCome.length - 1; points >= 0; points--)
    atLeast[points] = Math.min(1, atLeast[points + 1] + toCome[points]);
  const least = total + toCome.findIndex((chance) => chance > 0);
  return (score) => (score <= least ? 1 : (atLeast[score - total] ?? 0));
}

/** Unless told, the list ends at the first round score that play for the mean reaches less often than this. */
const RARE = 0.01;
const ROUND = 10;

function usualEnd(optimal: (score: number) => number): number {
  let score = ROUND;
  while (optimal(score) >= RARE) score += ROUND;
  return score;
}

/** The solve for all scores up to `end`, with its memory set aside. A list whose end nobody chose stops sooner if that runs short. */
function solveUpTo(solver: Solver, card: CardState, end: number, chosen: boolean): Solve<"targets"> & { goal: Goal } {
  const solve = { kind: "targets", from: card.sheet, goal: goalOf(card, [card.total, end]) } as const;
  try {
    solver.memoryFor(solve);
    return solve;
  } catch (error) {
    if (chosen || !(error instanceof InputError)) throw error;
    return solveUpTo(solver, card, roundDown(0.8 * end, ROUND), false);
  }
}

function* scoreOdds(solver: Solver, card: CardState, upTo: number | undefined): Steps<Pick<Odds, "targets">> {
  const what = phrase`${card.total > 0 ? `With ${card.total} points already, ` : ""}${option("upTo")}`;
  const asked =
    upTo === undefined ? undefined : solveUpTo(solver, card, wholeNumber(upTo, what, card.total, HIGHEST_TARGET), true);
  const optimal = chancesOfAtLeast((yield* exactOutcome(solver, OPTIMAL, card)).chances, card.total);
  const solve = asked ?? solveUpTo(solver, card, usualEnd(optimal), false);
  yield* solver.prepare([solve]);
  const table = solver.targetKernel.using(solver.table(solve).memory);
  const best = (score: number): number =>
    table.chance(solver.states().index(card.sheet, card.upperTotal), score - card.total);
  // Rounding in single precision must not put the best chance below one that is known to be possible.
  return {
    targets: range(solve.goal.score + 1).map((score) => ({
      score,
      best: Math.max(best(score), optimal(score)),
      optimal: optimal(score),
    })),
  };
}

function* winOdds(
  solver: Solver,
  aim: Aim,
  turn: Turn,
  upTo: number | undefined,
): Steps<Omit<WinOdds, keyof OddsRecord>> {
  if (upTo !== undefined)
    throw badInput`${option("upTo")} is for the chances of scores, and ${option("opponents")} for that of winning. Give one of them.`;
  yield* aim.prepare(solver, turn);
  return { win: roundedChance(valueBefore(solver, aim, turn)), ...rivalryOf(solver.tables, aim, turn) };
}

/** The chance of winning if that is the aim, and else the chance of each score. */
export function* oddsOf(
  solver: Solver,
  aim: Aim,
  turn: Turn,
  upTo: number | undefined,
  command: string,
): Steps<Odds | WinOdds> {
  const began = performance.now();
  const { tables } = solver;
  const { card } = turn;
  const chances = aim.kind === "win" ? yield* winOdds(solver, aim, turn, upTo) : yield* scoreOdds(solver, card, upTo);
  const open = boxesIn(tables.unfilled(card.sheet)).map((box) => tables.names[box]);
  const seconds = (performance.now() - began) / 1000;
  return {
    kind: "odds",
    version: 1,
    release: RELEASE,
    command,
    rules: tables.rules,
    total: card.total,
    open,
    seconds,
    ...chances,
  };
}
