/** A game between people as luck and skill: what `review --json` prints. */

import { builtInNamed } from "../agents/built-in.js";
import { replayedSeat } from "../analysis/moves.js";
import type { ReplayedDecision, ReplayedSeat } from "../analysis/replay.js";
import { range, sum } from "../common/numbers.js";
import type { Rules } from "../engine/rules.js";
import { VISIBLE_LOSS } from "../report/format.js";
import type { Aim } from "../solver/aims/aim.js";
import { MEAN } from "../solver/aims/mean.js";
import type { Decision } from "../solver/judge.js";
import { judgeMoves } from "../solver/judge.js";
import type { Solution } from "../solver/solution.js";
import type { Solver } from "../solver/solver.js";
import { Session } from "./session.js";

const WORST_SHOWN = 3;

export interface PlayerReview extends Omit<ReplayedSeat, "agent" | "total"> {
  name: string;
  total: number;
  /** A bot that plays to win or for a target gives up points on purpose. Its `loss` is then no mistake. */
  playsFor: Aim["kind"];
  /** The costliest mistakes, largest first. */
  mistakes: ReplayedDecision[];
  /** The turns that were told to the score pad, and what they added to the expected total. */
  skippedTurns: number[];
  skippedPoints: number;
  /** The rerolls for which nobody said what was kept. */
  assumedKeeps: number;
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

function expectedByTurn(solution: Solution, { setup, record }: Session): number[][] {
  const again = new Session(setup);
  const expected = setup.seats.map(() => [solution.optimalMean]);
  for (const { step, seat } of record.steps) {
    if (again.apply(step)?.box) expected[seat - 1].push(solution.expected(again.game.cards[seat - 1]));
  }
  return expected;
}

function playerReview(
  { game, setup, record }: Session,
  decisions: Decision[],
  seat: number,
  expected: number[],
): PlayerReview {
  const { name } = setup.seats[seat - 1];
  const { agent, ...replayed } = replayedSeat(game, decisions, seat, name);
  const { bot = "" } = setup.seats[seat - 1];
  const playsFor = builtInNamed(bot)?.playsFor ?? "mean";
  const costly = replayed.decisions
    .filter(({ loss }) => loss >= VISIBLE_LOSS && playsFor === "mean")
    .sort((a, b) => b.loss - a.loss);
  const skippedTurns = record.padTurns.filter((turn) => turn.seat === seat).map(({ round }) => round);
  return {
    name,
    ...replayed,
    total: game.cards[seat - 1].total,
    playsFor,
    mistakes: costly.slice(0, WORST_SHOWN),
    skippedTurns,
    skippedPoints: sum(skippedTurns.map((round) => expected[round] - expected[round - 1])),
    assumedKeeps: record.played.filter((move) => move.seat === seat && move.atMost).length,
    expected,
  };
}

export function reviewOfSession(solver: Solver, session: Session): GameReview {
  const { game, setup, record } = session;
  const solution = solver.solution();
  const decisions = judgeMoves(solver, MEAN, record.played);
  const expected = expectedByTurn(solution, session);
  return {
    rules: setup.rules,
    realDice: setup.realDice,
    finished: game.over,
    optimalMean: solution.optimalMean,
    players: range(setup.seats.length).map((at) => playerReview(session, decisions, at + 1, expected[at])),
  };
}
