/** Turns the games of a pair or a table into luck and losses, in chances of winning. */

import { range } from "../../common/numbers.js";
import type { DealtGame } from "../../engine/game.js";
import type { CardState } from "../../engine/scorecard.js";
import type { Seating } from "../../engine/seating.js";
import { thenPoints } from "../../solver/aims/aim.js";
import { RACE } from "../../solver/aims/win.js";
import { judgeMoves, movesIn, type PlayedMove } from "../../solver/judge.js";
import type { Solver } from "../../solver/solver.js";
import type { ReviewedGames } from "../leaks/counter.js";
import { charge, emptyLeakTally, keepIfWorst, type LeakTally, type Mistake } from "../leaks/tally.js";
import type { Side } from "../played.js";

/** They are tallied in whole units of this part of a game, so that sums are exact in any order. */
export const UNITS_PER_GAME = 2 ** 16;

/** What moves are measured against: the play of plain `tactical`, which so loses exactly nothing. */
export const YARDSTICK = thenPoints(RACE);

/** Charges the mover's luck to the other seats, in proportion to their `chances` of winning as the turn began. */
function chargeOthers(luck: number[], mover: number, moversLuck: number, chances: Float64Array): void {
  let others = 0;
  for (let seat = 0; seat < luck.length; seat++) if (seat !== mover) others += chances[seat];
  for (let seat = 0; seat < luck.length; seat++)
    if (seat !== mover) luck[seat] -= moversLuck * (others > 0 ? chances[seat] / others : 1 / (luck.length - 1));
}

/** The others are in seat order, and the mover's card goes back among them. */
const cardsOf = ({ card, opponents, seat }: PlayedMove): CardState[] => opponents.toSpliced(seat - 1, 0, card);

function raceAt(move: PlayedMove, rotation: number | undefined): Mistake["race"] {
  const { seat, card, opponents } = move;
  const opponentTotal = Math.max(...opponents.map(({ total }) => total));
  const race = { seat, total: card.total, opponentTotal };
  if (rotation === undefined) return race;
  const opponentSeat = 1 + cardsOf(move).findIndex((other) => other !== card && other.total === opponentTotal);
  return { ...race, rotation, opponentSeat };
}

/** Returns each seat's luck. At a table, where there is a `rotation`, that includes its part of the others' luck. */
function judgeGame(solver: Solver, game: DealtGame, leaks: LeakTally[], rotation?: number): number[] {
  const played = movesIn(game);
  const luck = leaks.map(() => 0);
  const chances = new Float64Array(leaks.length);
  for (const [at, decision] of judgeMoves(solver, YARDSTICK, played).entries()) {
    const { seat, round, sheet, roll, rollsLeft, move, best, loss } = decision;
    const units = Math.round(loss * UNITS_PER_GAME);
    luck[seat - 1] += decision.luck;
    if (rotation !== undefined) {
      if (rollsLeft === game.tables.rerolls)
        solver.table({ kind: "distributions", from: 0 }).roughChances(cardsOf(played[at]), chances);
      chargeOthers(luck, seat - 1, decision.luck, chances);
    }
    if (units === 0) continue;
    const race = raceAt(played[at], rotation);
    charge(leaks[seat - 1].byRound, round, 1, units);
    keepIfWorst(leaks[seat - 1], { game: game.number, round, sheet, roll, rollsLeft, move, best, loss, race });
  }
  return luck;
}

/** `games` has each deal in its first rotation, then each in its second, and so on. Returns a review for each place. */
export function reviewWins(solver: Solver, games: readonly DealtGame[], seating: Seating): ReviewedGames[] {
  const { entry, rotations } = seating;
  const deals = games.length / rotations;
  const sides = entry.map(() => ({ luck: new Int32Array(games.length), leaks: emptyLeakTally() }));
  for (let deal = 0; deal < deals; deal++) {
    for (let rotation = 0; rotation < rotations; rotation++) {
      const game = games[rotation * deals + deal];
      const bySeat = entry.map((_, seat) => sides[seating.placeAt(game.number, rotation, seat)]);
      const leaks = bySeat.map((side) => side.leaks);
      const luck = judgeGame(solver, game, leaks, rotations === 2 ? undefined : rotation);
      for (const [seat, side] of bySeat.entries())
        side.luck[seating.runOf(seat) * deals + deal] = Math.round(luck[seat] * UNITS_PER_GAME);
    }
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
