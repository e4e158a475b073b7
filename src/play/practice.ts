/** Chooses what to ask in practice: what was missed before, then a player's own mistakes, then common traps. */

import { definiteMovesFor } from "../analysis/vocabulary/definite-moves.js";
import { Dealer } from "../engine/deal.js";
import { DealtGame } from "../engine/game.js";
import type { Rules } from "../engine/rules.js";
import { type Aim, planFor } from "../solver/aims/aim.js";
import { MEAN } from "../solver/aims/mean.js";
import type { Situation } from "../solver/outlook.js";
import type { Solver } from "../solver/solver.js";
import { situationOf } from "./coach.js";
import type { TableMove } from "./game-record.js";
import { movesOfSeat } from "./game-review.js";
import { aimIn, type Grading, gradeMove, isMistake } from "./grading.js";
import { type PastGame, type SolverFor, seatOf } from "./history.js";
import { costText, doing } from "./move-words.js";
import { type Answer, keyOfQuestion, type Question, questionAt } from "./question.js";
import { sameName } from "./seats.js";
import type { Session } from "./session.js";

export const QUESTIONS = { usual: 10, most: 100 };
/** In a trap, the obvious moves cost at least this. */
const TRAP_POINTS = { box: 2, keep: 1 };
/** A small card has few traps, so the search ends after this many games in a row with no new one. */
const MOST_GAMES_IN_VAIN = 100;

export const NO_QUESTIONS = "There is nothing left to ask under these rules. Play a game, and come back.";

const SOURCES = {
  missed: "You missed this one before.",
  own: "You went wrong here in a game.",
  trap: "The obvious move is costly here.",
};

export interface Asked {
  question: Question;
  source: keyof typeof SOURCES;
}

export interface Learner {
  name: string;
  /** Names under which they may have answered before. */
  formerly?: readonly string[];
  /** The earliest first. */
  games: readonly PastGame[];
  answers: readonly Answer[];
  /** Those of the traps. */
  rules: Rules;
}

export function ownQuestion({ game, names }: Session, played: TableMove): Question {
  const seats = [played.seat, ...(aimIn(game.tables, played) === MEAN ? [] : played.others)];
  return questionAt(
    played,
    seats.map((seat) => ({ name: names[seat - 1], card: game.cards[seat - 1] })),
  );
}

const isAboutKeep = ({ rollsLeft }: { rollsLeft: number }): boolean => rollsLeft > 0;

/** The latest game first, and in each the costliest first, with keeps and boxes in turn. */
function* ownMistakes({ name, games }: Learner, solverFor: SolverFor): Generator<Question> {
  for (const { session } of games.toReversed()) {
    const solver = solverFor(session.setup.rules);
    const mistakes = movesOfSeat(session, seatOf(session, name))
      .map((played) => ({ played, grading: gradeMove(solver, played) }))
      .filter(({ grading }) => isMistake(grading))
      .sort((a, b) => b.grading.cost - a.grading.cost)
      .map(({ played }) => ownQuestion(session, played));
    const kinds = [true, false].map((same) =>
      mistakes.filter((each) => (isAboutKeep(each) === isAboutKeep(mistakes[0])) === same),
    );
    for (const at of mistakes.keys()) yield* kinds.flatMap((questions) => questions[at] ?? []);
  }
}

const THIS_TURN: Aim = { kind: "mean", *prepare() {}, worth: () => (_, gain) => gain };

/** Two moves count as obvious: that for the most points this turn, and keeping the commonest face. */
function isTrap(solver: Solver, at: Situation): boolean {
  const { card, roll, rollsLeft } = at;
  const richest = planFor(solver, THIS_TURN, at).best(roll, rollsLeft).move;
  const simplest = definiteMovesFor(solver.tables.rules)[rollsLeft > 0 ? 0 : 1].of({ ...card, roll, rollsLeft });
  const plan = planFor(solver, MEAN, at);
  const { value } = plan.best(roll, rollsLeft);
  return [richest, simplest].every(
    (move) => value - plan.value(move, roll, rollsLeft) >= TRAP_POINTS[rollsLeft > 0 ? "keep" : "box"],
  );
}

/** One from each game of perfect play on a fixed seed, so that those answered are known again. Keeps and boxes take turns. */
function* traps({ name }: Learner, solver: Solver, isNew: (question: Question) => boolean): Generator<Question> {
  const dealer = new Dealer("practice", solver.tables.rules);
  let wantsKeep = true;
  for (let number = 1, inVain = 0; inVain < MOST_GAMES_IN_VAIN; number++) {
    const game = new DealtGame(solver.tables, dealer, number, 1);
    const found: Situation[] = [];
    while (!game.over) {
      const at = situationOf(game);
      if (isTrap(solver, at)) found.push(at);
      game.apply(planFor(solver, MEAN, at).best(at.roll, at.rollsLeft).move);
    }
    // A card may have few traps of one kind, so after a while any will do.
    const fitting = found.filter((at) => isAboutKeep(at) === wantsKeep || inVain > MOST_GAMES_IN_VAIN / 10);
    const question =
      fitting.length > 0 && questionAt(fitting[number % fitting.length], [{ name, card: game.cards[0] }]);
    inVain = question && isNew(question) ? 0 : inVain + 1;
    if (inVain === 0) wantsKeep = !wantsKeep;
    if (question) yield question;
  }
}

/** Those that were missed take up to half, and come back until they are answered well. */
export function questionsFor(learner: Learner, count: number, solverFor: SolverFor): Asked[] {
  const names = [learner.name, ...(learner.formerly ?? [])];
  const answers = learner.answers
    .filter(({ question }) => names.some((name) => sameName(question.players[0].name, name)))
    .sort((a, b) => a.answeredAt.localeCompare(b.answeredAt));
  const missed = answers.flatMap(({ question, missed }): Asked[] => (missed ? [{ question, source: "missed" }] : []));
  const seen = new Set(answers.map(({ question }) => keyOfQuestion(question)));
  const met = new Set<string>();
  const asked = missed.splice(0, Math.ceil(count / 2));
  const take = (questions: Iterable<Question>, source: Asked["source"]): void => {
    for (const question of asked.length < count ? questions : []) {
      if (addNew(seen, question) && asked.push({ question, source }) === count) return;
    }
  };
  take(ownMistakes(learner, solverFor), "own");
  take(
    traps(learner, solverFor(learner.rules), (question) => addNew(met, question)),
    "trap",
  );
  return [...asked, ...missed].slice(0, count);
}

/** Returns whether the question is new to the set. */
function addNew(keys: Set<string>, question: Question): boolean {
  const key = keyOfQuestion(question);
  const isNew = !keys.has(key);
  keys.add(key);
  return isNew;
}

export const askingWords = ({ question, source }: Asked): string =>
  `${SOURCES[source]} What is best${question.players.length > 1 ? " to win, and after that for points" : ""}?`;

export function answerWords(grading: Grading): string {
  if (grading.grade === "best") return "Right! That is the best move.";
  const better = `That ${costText(grading)}. The best move is ${doing(grading.best)}.`;
  return isMistake(grading) ? `Not quite. ${better}` : `Close enough. ${better}`;
}

export const scoreWords = (right: number, asked: number): string =>
  `You got ${right} of ${asked} right.${right < asked ? " What you missed will come back." : ""}`;
