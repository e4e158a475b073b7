/** The few of an agent's answers that its record and its page show. answers.jsonl has them all. */

import type { Question } from "./questions.js";

export type Excerpt = Omit<Question, "agent" | "prompt" | "tokens" | "seconds">;

export interface Excerpts {
  /** With a review: its own moves that lost most. */
  costliest: Excerpt[];
  /** The first that were refused. */
  refused: Excerpt[];
}

const KEPT = { costliest: 5, refused: 10, characters: 1500 };
const VISIBLE_LOSS = 0.005;

const inOrder = (a: Excerpt, b: Excerpt): number =>
  a.game - b.game || a.seat - b.seat || a.turn - b.turn || b.rollsLeft - a.rollsLeft;

/** They are the same however the games were shared out. */
export function joinedExcerpts(...all: (Excerpts | undefined)[]): Excerpts {
  const [costliest, refused] = (["costliest", "refused"] as const).map((kind) =>
    all.flatMap((each) => each?.[kind] ?? []),
  );
  return {
    costliest: costliest.sort((a, b) => (b.loss ?? 0) - (a.loss ?? 0) || inOrder(a, b)).slice(0, KEPT.costliest),
    refused: refused.sort(inOrder).slice(0, KEPT.refused),
  };
}

const ending = (text: string): string => (text.length > KEPT.characters ? `…${text.slice(-KEPT.characters)}` : text);

export function excerptsOf(questions: readonly Question[]): Excerpts {
  const all = questions.map(({ agent, prompt, tokens, seconds, reply, reasoning, ...rest }) => ({
    ...rest,
    reply: ending(reply),
    reasoning: reasoning && ending(reasoning),
  }));
  return joinedExcerpts({
    costliest: all.filter(({ move, loss = 0 }) => move && loss >= VISIBLE_LOSS),
    refused: all.filter(({ refused }) => refused),
  });
}
