/** The questions that are worth keeping: all of a language model's, and any bot's whose answers were refused. */

import { quote } from "../common/text.js";
import type { Action } from "../engine/agent.js";
import type { DealtGame } from "../engine/game.js";
import { actionOf } from "../engine/moves.js";
import { MEAN } from "../solver/aims/mean.js";
import { judgeMoves, movesIn } from "../solver/judge.js";
import type { Solver } from "../solver/solver.js";
import type { Answer, Tokens } from "./answers.js";

/** A line of answers.jsonl. What a bot's answer does not have is null. */
export interface Question {
  agent: string;
  game: number;
  seat: number;
  turn: number;
  rollsLeft: number;
  dice: readonly number[];
  prompt: string | null;
  reply: string;
  reasoning: string | null;
  finishReason: string | null;
  tokens: Tokens | null;
  seconds: number;
  /** One of these two, in the words of a reply. */
  move?: string;
  refused?: string;
  /** With a review. A refused answer has the loss of the move that was made for it, if one was. */
  best?: string;
  loss?: number;
}

export const actionWords = (action: Action<string>): string =>
  "score" in action
    ? `score ${action.score}`
    : action.keep.length === 0
      ? "reroll all"
      : `keep ${action.keep.join(" ")}`;

/** `noted` has each answer, and how many moves of the game came before it. A review brings its `solver`. */
export function questionsIn(
  agent: string,
  game: DealtGame,
  noted: readonly [answer: Answer, moves: number][],
  solver?: Solver,
): Question[] {
  const played = movesIn(game);
  const judged = solver && judgeMoves(solver, MEAN, played);
  const words = (move: number): string => actionWords(actionOf(game.tables, move));
  return noted.map(([{ said, refused, move, seconds }, at]) => {
    const { seat, round, rollsLeft, roll } = played[at];
    const reply = typeof refused?.answer === "string" ? refused.answer : quote(refused?.answer);
    return {
      ...{ agent, game: game.number, seat, turn: round, rollsLeft, dice: game.tables.dice.faces[roll] },
      ...(said ?? { prompt: null, reply, reasoning: null, finishReason: null, tokens: null }),
      seconds,
      ...(refused ? { refused: refused.why } : { move: words(move as number) }),
      ...(judged && { best: words(judged[at].best), ...(move !== undefined && { loss: judged[at].loss }) }),
    };
  });
}
