/** The written point of the page's worker, which does all that needs the solver. It keeps no game. */

import { solverFor } from "../api/solvers.js";
import { messageOf } from "../common/errors.js";
import { type Action, greedy, heuristic, optimal } from "../core.js";
import { commentOn, hintsFor } from "../play/coach.js";
import type { GameReview } from "../play/game-review.js";
import { reviewOfSession } from "../play/game-review.js";
import { readSavedForm } from "../play/saved-form.js";
import type { Session, Step } from "../play/session.js";
import type { Advice } from "../solver/advise.js";
import type { Solver } from "../solver/solver.js";

const AGENTS = { greedy, heuristic, optimal };

const solverOf = ({ setup }: Session): Solver => solverFor(setup.rules);

const ANSWERS = {
  solve: (session: Session): void => void solverOf(session).solution(),
  hints: (session: Session): Advice[] => hintsFor(solverOf(session), session.game),
  comment: (session: Session, step?: Step): string | undefined => commentOn(solverOf(session), session, step as Step),
  botMove: ({ mover, setup, game }: Session): Action =>
    AGENTS[mover.bot as BotName](setup).decide(game.view()) as Action,
  review: (session: Session): GameReview => reviewOfSession(solverOf(session), session),
};

export type BotName = keyof typeof AGENTS;
export type Answers = typeof ANSWERS;

export interface Question {
  id: number;
  about: keyof Answers;
  saved: object;
  step?: Step;
}

export interface Reply {
  id: number;
  answer?: unknown;
  error?: string;
}

self.onmessage = ({ data: { id, about, saved, step } }: MessageEvent<Question>): void => {
  try {
    self.postMessage({ id, answer: ANSWERS[about](readSavedForm(saved).session, step) } satisfies Reply);
  } catch (error) {
    self.postMessage({ id, error: messageOf(error) } satisfies Reply);
  }
};
