/** Turns the games of a pair or a table into luck and losses, in chances of winning. */

import type { DealtGame } from "../../engine/game.js";
import type { CardState } from "../../engine/scorecard.js";
import type { Seating } from "../../engine/seating.js";
import { YARDSTICK } from "../../solver/aims/win.js";
import { type Decision, judgeMoves, movesIn, type PlayedMove } from "../../solver/judge.js";
import type { Solver } from "../../solver/solver.js";
import type { ReviewedGames } from "../leaks/counter.js";
import { charge, emptyLeakTally, keepIfWorst, type LeakTally, type Mistake } from "../leaks/tally.js";

/** They are tallied in whole units of this part of a game, so that sums are exact in any order. */
export const UNITS_PER_GAME = 2 ** 16;

/** What is known of a game from its play, by the places of its moves. */
export interface Heard {
  atRandom: number[];
  judged: readonly Decision[] | undefined;
}

/** Charges the mover's luck to the other seats, in proportion to their `chances` of winning as the turn began. */
function chargeOthers(luck: number[], mover: number, moversLuck: number, chances: Float64Array): void {
  let others = 0;
  for (let seat = 0; seat < luck.length; seat++) if (seat !== mover) others += chances[seat];
  for (let seat = 0; seat < luck.length; seat++)
    if (seat !== mover) luck[seat] -= moversLuck * (others > 0 ? chances[seat] / others : 1 / (luck.length - 1));
}

/** The others are in seat order, and the mover's card goes back among them. */
const cardsOf = ({ card, opponents, seat }: PlayedMove): CardState[] => opponents.toSpliced(seat - 1, 0, card);

function raceAt(move: PlayedMove, rotation: number): Mistake["race"] {
  const { seat, card, opponents } = move;
  const opponentTotal = Math.max(...opponents.map(({ total }) => total));
  const opponentSeat = 1 + cardsOf(move).findIndex((other) => other !== card && other.total === opponentTotal);
  return { seat, total: card.total, opponentTotal, rotation, opponentSeat };
}

/** Returns each seat's luck in units, which includes its part of the others' luck. */
function judgeGame(
  solver: Solver,
  game: DealtGame,
  leaks: LeakTally[],
  { rotation, isPair, atRandom, judged }: Heard & { rotation: number; isPair: boolean },
): number[] {
  const played = movesIn(game);
  const luck = leaks.map(() => 0);
  const chances = new Float64Array(leaks.length);
  for (const [at, decision] of judgeMoves(solver, YARDSTICK, played, judged).entries()) {
    const { seat, round, sheet, roll, rollsLeft, move, best, loss } = decision;
    const units = Math.round(loss * UNITS_PER_GAME);
    luck[seat - 1] += decision.luck;
    if (!isPair) {
      if (rollsLeft === game.tables.rerolls)
        solver.table({ kind: "distributions", from: 0 }).roughChances(cardsOf(played[at]), chances);
      chargeOthers(luck, seat - 1, decision.luck, chances);
    }
    if (units === 0) continue;
    const race = raceAt(played[at], rotation);
    charge(leaks[seat - 1].byRound, round, 1, units);
    if (atRandom.includes(at)) continue;
    keepIfWorst(leaks[seat - 1], { game: game.number, round, sheet, roll, rollsLeft, move, best, loss, race });
  }
  const units = luck.map((each) => Math.round(each * UNITS_PER_GAME));
  // Between two, the other seat bears all of it, so no chances are needed.
  return isPair ? [units[0] - units[1], units[1] - units[0]] : units;
}

/** `games` has each deal in its first rotation, then each in its second, and so on. Returns a review for each place. */
export function reviewWins(
  solver: Solver,
  games: readonly DealtGame[],
  seating: Seating,
  heardOf: (game: DealtGame) => Heard,
): ReviewedGames[] {
  const { entry, rotations } = seating;
  const deals = games.length / rotations;
  const sides = entry.map(() => ({ luck: new Int32Array(games.length), leaks: emptyLeakTally() }));
  for (let deal = 0; deal < deals; deal++) {
    for (let rotation = 0; rotation < rotations; rotation++) {
      const game = games[rotation * deals + deal];
      const bySeat = entry.map((_, seat) => sides[seating.placeAt(game.number, rotation, seat)]);
      const leaks = bySeat.map((side) => side.leaks);
      const luck = judgeGame(solver, game, leaks, { rotation, isPair: rotations === 2, ...heardOf(game) });
      for (const [seat, side] of bySeat.entries()) side.luck[seating.runOf(seat) * deals + deal] = luck[seat];
    }
  }
  return sides;
}
