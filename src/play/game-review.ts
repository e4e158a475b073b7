/** A game between people as luck and skill: what `review --json` prints. */

import { builtInNamed } from "../agents/built-in.js";
import { replayedSeat } from "../analysis/moves.js";
import type { ReplayedDecision, ReplayedSeat } from "../analysis/replay.js";
import { range, sum } from "../common/numbers.js";
import type { Rules } from "../engine/rules.js";

import type { Aim } from "../solver/aims/aim.js";
import { MEAN } from "../solver/aims/mean.js";
import { judgeMoves } from "../solver/judge.js";

import type { Solver } from "../solver/solver.js";
import type { TableMove } from "./game-record.js";
import { asGraded, type Grading, gradeMove } from "./grading.js";
import type { Session } from "./session.js";

const WORST_SHOWN = 3;

/** Its own `loss` and `best` are always about points. Its grading goes by the chance of winning in the last turns. */
export interface GradedDecision extends ReplayedDecision {
  /** As the turn started. */
  upperTotal: number;
  total: number;
  grading: Grading;
}

export interface PlayerReview extends Omit<ReplayedSeat, "agent" | "total"> {
  decisions: GradedDecision[];
  name: string;
  total: number;
  /** A bot that plays to win or for a target gives up points on purpose. Its `loss` is then no mistake. */
  playsFor: Aim["kind"];
  /** The turns that were told to the score pad, and what they added to the expected total. */
  skippedTurns: number[];
  skippedPoints: number;
  /** Whether they left before the end, and what perfect play could then have added. */
  left: boolean;
  unplayedPoints: number;
  /** The rerolls for which nobody said what was kept. */
  assumedKeeps: number;
  /** No reroll of real dice was given, so the grades are only about the boxes. */
  finalDiceOnly: boolean;
  /** The expected final total at the start, and after each turn. */
  expected: number[];
}

export interface GameReview {
  rules: Rules;
  realDice: boolean;
  finished: boolean;
  optimalMean: number;
  players: PlayerReview[];
}

/** A seat's moves as they are graded, in the order of its review's `decisions`. */
export const movesOfSeat = ({ record }: Session, seat: number): TableMove[] =>
  record.played.filter((move) => move.seat === seat).map((move) => asGraded(record, move));

export function reviewOfSeat(solver: Solver, session: Session, seat: number): PlayerReview {
  const { game, seats, record } = session;
  const { name, bot } = seats[seat - 1];
  const { total } = game.cards[seat - 1];
  const solution = solver.solution();
  const played = movesOfSeat(session, seat);
  const entered = record.played.filter((move) => move.seat === seat);
  const { agent, ...replayed } = replayedSeat(game, judgeMoves(solver, MEAN, entered), seat, name);
  const playsFor = builtInNamed(bot ?? "")?.playsFor ?? "mean";
  const decisions = replayed.decisions.map((decision, at) => {
    const { upperTotal, total } = played[at].card;
    return { ...decision, upperTotal, total, grading: gradeMove(solver, played[at], bot ? MEAN : undefined) };
  });
  const turnEnds = record.steps.filter((step) => step.seat === seat && step.written?.box);
  const expected = [solution.optimalMean, ...turnEnds.map(({ card }) => solution.expected(card))];
  const skippedTurns = record.padTurns.filter((turn) => turn.seat === seat).map(({ round }) => round);
  return {
    name,
    ...replayed,
    decisions,
    total,
    playsFor,
    skippedTurns,
    skippedPoints: sum(skippedTurns.map((round) => expected[round] - expected[round - 1])),
    left: game.hasLeft(seat),
    unplayedPoints: game.hasLeft(seat) ? expected[turnEnds.length] - total : 0,
    assumedKeeps: played.filter(({ atMost }) => atMost).length,
    finalDiceOnly: played.some(({ rollsLeft }, at) => rollsLeft !== entered[at].rollsLeft),
    expected,
  };
}

export function reviewOfSession(solver: Solver, session: Session): GameReview {
  const { game, setup } = session;
  return {
    rules: setup.rules,
    realDice: setup.realDice,
    finished: game.over,
    optimalMean: solver.solution().optimalMean,
    players: range(session.seats.length).map((at) => reviewOfSeat(solver, session, at + 1)),
  };
}

export const costliest = ({ decisions, playsFor }: PlayerReview): GradedDecision[] =>
  decisions
    .filter(({ grading }) => grading.grade !== "best" && playsFor === "mean")
    .sort((a, b) => b.grading.cost - a.grading.cost)
    .slice(0, WORST_SHOWN);

/** The points that a player's moves gave up, apart from those that it was right to give up for the win. */
export const pointsWasted = ({ decisions }: PlayerReview): number =>
  sum(decisions.filter(({ grading }) => grading.grade !== "best").map(({ grading }) => grading.made.loss));

/** Luck and loss as they are told. Where only final dice were given, whatever the unseen rolls did counts as luck. */
export function asTold(review: GameReview): GameReview {
  const players = review.players.map((player) => {
    const loss = sum(player.decisions.map(({ grading }) => grading.made.loss));
    return player.finalDiceOnly ? { ...player, loss, luck: player.luck - player.loss + loss } : player;
  });
  return { ...review, players };
}
