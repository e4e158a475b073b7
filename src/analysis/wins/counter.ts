/** Turns the games of a pair into luck and losses, in chances of winning. */

import { range } from "../../common/numbers.js";
import type { DealtGame } from "../../engine/game.js";
import { thenPoints } from "../../solver/aims/aim.js";
import { RACE } from "../../solver/aims/win.js";
import { judgeMoves, movesIn } from "../../solver/judge.js";
import type { Solver } from "../../solver/solver.js";
import type { ReviewedGames } from "../leaks/counter.js";
import { charge, emptyLeakTally, keepIfWorst } from "../leaks/tally.js";
import type { Side } from "../played.js";

/** They are tallied in whole units of this part of a game, so that sums are exact in any order. */
export const UNITS_PER_GAME = 2 ** 16;

/** What moves are measured against: the play of plain `tactical`, which so loses exactly nothing. */
export const YARDSTICK = thenPoints(RACE);

function addGame(solver: Solver, game: DealtGame, bySeat: ReviewedGames[], placeOf: (seat: number) => number): void {
  const played = movesIn(game);
  const luck = [0, 0];
  for (const [at, decision] of judgeMoves(solver, YARDSTICK, played).entries()) {
    const { seat, round, sheet, roll, rollsLeft, move, best, loss } = decision;
    const units = Math.round(loss * UNITS_PER_GAME);
    luck[seat - 1] += decision.luck;
    if (units === 0) continue;
    const race = { seat, total: played[at].card.total, opponentTotal: played[at].opponents[0].total };
    charge(bySeat[seat - 1].leaks.byRound, round, 1, units);
    keepIfWorst(bySeat[seat - 1].leaks, { game: game.number, round, sheet, roll, rollsLeft, move, best, loss, race });
  }
  for (const [seat, side] of bySeat.entries()) side.luck[placeOf(seat)] = Math.round(luck[seat] * UNITS_PER_GAME);
}

/** `games` has each deal with the first agent in seat 1, and then each with it in seat 2. Returns a review for each agent. */
export function reviewPair(solver: Solver, games: readonly DealtGame[]): ReviewedGames[] {
  const deals = games.length / 2;
  const sides = range(2).map(() => ({ luck: new Int32Array(games.length), leaks: emptyLeakTally() }));
  for (let deal = 0; deal < deals; deal++) {
    for (const [order, bySeat] of [sides, sides.toReversed()].entries())
      addGame(solver, games[order * deals + deal], bySeat, (seat) => seat * deals + deal);
  }
  return sides;
}

/** By deal, over its two games: the first agent's half-points, its lead in points, and its luck minus its opponent's. */
export function dealsOf([a, b]: readonly Side[]): { halfPoints: Int32Array; margins: Int32Array; luck?: Int32Array } {
  const count = a.scores.length / 2;
  const [halfPoints, margins, luck] = range(3).map(() => new Int32Array(count));
  for (let game = 0; game < 2 * count; game++) {
    const deal = game % count;
    const other = (game + count) % (2 * count);
    const margin = a.scores[game] - b.scores[other];
    halfPoints[deal] += Math.sign(margin) + 1;
    margins[deal] += margin;
    if (a.review && b.review) luck[deal] += a.review.luck[game] - b.review.luck[other];
  }
  return { halfPoints, margins, luck: a.review && luck };
}
