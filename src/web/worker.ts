/** The entry point of the page's worker, which does all that needs the solver. It keeps no game. */

import { solverFor as anySolverFor } from "../api/solvers.js";
import { InputError, messageOf } from "../common/errors.js";
import { finished } from "../common/steps.js";
import { type Action, greedy, heuristic, optimal } from "../core.js";
import type { Rules } from "../engine/rules.js";
import { commentOn, hintsFor } from "../play/coach.js";
import type { GameText } from "../play/collection.js";
import type { GameReview } from "../play/game-review.js";
import { asTold, reviewOfSession } from "../play/game-review.js";
import { type Grading, gradeMove, type RankedMove } from "../play/grading.js";
import { type History, historiesOf, type PastGame } from "../play/history.js";
import { type Asked, type Learner, QUESTIONS, questionsFor } from "../play/practice.js";
import { readSavedForm } from "../play/saved-form.js";
import { explaining, type Puzzle } from "../play/why.js";
import { NoMemory } from "../solver/allocator.js";
import type { PlayedMove } from "../solver/judge.js";
import type { Situation } from "../solver/outlook.js";
import { isVast } from "../solver/size.js";
import type { Solver } from "../solver/solver.js";

const AGENTS = { greedy, heuristic, optimal };

const TOO_LARGE =
  "These rules are too large for a page to solve. It keeps the score, but has no hints, coach, review or Optimal. " +
  "yahtzee-sim play has them all, and reads an exported game.";
const NO_MEMORY =
  "This phone or browser has too little memory free for the solver. Close some apps and tabs, and reload.";

const fits = (rules: Rules): boolean => !isVast(anySolverFor(rules).states());

function solverFor(rules: Rules): Solver {
  if (fits(rules)) return anySolverFor(rules);
  throw new InputError(TOO_LARGE);
}

const gamesOf = (texts: GameText[]): readonly PastGame[] =>
  texts
    .map(({ id, text }) => ({ id, ...readSavedForm(JSON.parse(text)) }))
    .filter(({ session }) => fits(session.setup.rules));

function failureText(error: unknown): string {
  if (error instanceof NoMemory || error instanceof RangeError) return NO_MEMORY;
  if (error instanceof InputError) return error.message;
  return `The solver failed: ${messageOf(error)}. Reload the page, or try a newer browser.`;
}

const ANSWERS = {
  solve: (rules: Rules): void => void (fits(rules) && solverFor(rules).solution()),
  hints: (rules: Rules, at: Situation): RankedMove[] => hintsFor(solverFor(rules), at),
  comment: (rules: Rules, played: PlayedMove): string | undefined => commentOn(solverFor(rules), played),
  grading: (rules: Rules, played: PlayedMove): Grading => gradeMove(solverFor(rules), played),
  why: (rules: Rules, puzzle: Puzzle): string[] => finished(explaining(solverFor(rules), puzzle)),
  botMove(saved: object): Action {
    const { mover, setup, game } = readSavedForm(saved).session;
    if (mover.bot === "optimal") solverFor(setup.rules);
    return AGENTS[mover.bot as BotName](setup).decide(game.view()) as Action;
  },
  review(saved: object): GameReview {
    const { session } = readSavedForm(saved);
    return asTold(reviewOfSession(solverFor(session.setup.rules), session));
  },
  history: (name: string, games: GameText[]): History[] => historiesOf([name], gamesOf(games), solverFor),
  questions: (learner: Omit<Learner, "games">, games: GameText[]): Asked[] =>
    questionsFor({ ...learner, games: gamesOf(games) }, QUESTIONS.usual, solverFor),
};

export type BotName = keyof typeof AGENTS;
export type Answers = typeof ANSWERS;

export interface Request {
  id: number;
  about: keyof Answers;
  args: unknown[];
}

export interface Reply {
  id: number;
  answer?: unknown;
  error?: string;
}

self.onmessage = ({ data: { id, about, args } }: MessageEvent<Request>): void => {
  try {
    self.postMessage({ id, answer: Reflect.apply(ANSWERS[about], undefined, args) } satisfies Reply);
  } catch (error) {
    self.postMessage({ id, error: failureText(error) } satisfies Reply);
  }
};
