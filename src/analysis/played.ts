/** What comes back from playing some deals, before it joins the tally. */

import type { View } from "../engine/agent.js";
import type { CardTally } from "../engine/card-tally.js";
import { tallyCards } from "../engine/card-tally.js";
import type { CardColumns, FinalCards } from "../engine/final-cards.js";
import type { RuleTables } from "../engine/rule-tables.js";
import type { Fault } from "../job/fault.js";
import type { Tokens } from "./answers.js";
import { type Excerpts, joinedExcerpts } from "./excerpts.js";
import type { LeakTally } from "./leaks/tally.js";

/** What was seen of how an agent goes about its play. */
export interface Conduct {
  usedSolver: boolean;
  /** It was loaded in a process of its own, because it or another module at its table changes what they would share. */
  playedApart?: boolean;
  /** For a module or a served file: which of its parameters it has read. */
  paramsRead?: string[];
  /** For a module that has been asked: whether it returns promises. */
  waits?: boolean;
}

/** With `forgive`: the answers that were refused, and the moves that were made at random after two in a row. */
export interface Slips {
  badAnswers?: number;
  randomMoves?: number;
  firstRefused?: View["refused"];
  /** Those of the refused that ran out of tokens. */
  cutOff?: number;
  /** What a language model's answers cost, good or bad, and some of them to show. */
  tokens?: Tokens;
  excerpts?: Excerpts;
}

export function addSlips(
  total: Slips,
  { badAnswers, randomMoves, firstRefused, cutOff, tokens, excerpts }: Slips,
): void {
  const { input = 0, output = 0 } = total.tokens ?? {};
  if (tokens) total.tokens = { input: input + tokens.input, output: output + tokens.output };
  if (excerpts) total.excerpts = joinedExcerpts(total.excerpts, excerpts);
  if (cutOff) total.cutOff = (total.cutOff ?? 0) + cutOff;
  if (firstRefused) total.firstRefused ??= firstRefused;
  if (badAnswers) total.badAnswers = (total.badAnswers ?? 0) + badAnswers;
  if (randomMoves) total.randomMoves = (total.randomMoves ?? 0) + randomMoves;
}

/** How one agent of an entry did. */
export interface Side extends Conduct, Slips {
  /** Game by game. Every deal from seat 1, then every deal from seat 2, and so on. */
  scores: ArrayLike<number>;
  cards: CardTally;
  decisions: number;
  seconds: number;
  /** What a value bot took over its table, which counts only against its time limit. */
  tableSeconds?: number;
  review?: { luck: Int32Array | number[]; leaks: LeakTally };
  /** For games.csv. */
  finalCards?: CardColumns;
  /** For moves.csv: its rows in each deal. */
  moveRows?: string[];
  /** The same for answers.jsonl, if it has any. */
  answerRows?: string[];
}

/** The part of a side that follows from its final cards. */
export const sideOf = (
  tables: RuleTables,
  cards: FinalCards,
  perGame = false,
): Pick<Side, "scores" | "cards" | "finalCards"> => ({
  scores: cards.totals,
  cards: tallyCards(tables, cards),
  finalCards: perGame ? cards : undefined,
});

export interface Faulted {
  agent: number;
  fault: Fault;
}

/** `seconds` leaves out loading and solving, which happen once. A served policy tells the `batchSize` that it can take. */
export type TaskResult = { sides: Side[]; seconds: number; batchSize?: number } | Faulted;

/** JSON would turn a typed array into an object. */
export const resultJson = (value: object): string =>
  JSON.stringify(value, (_, inner) => (ArrayBuffer.isView(inner) ? [...(inner as Uint8Array)] : inner));
