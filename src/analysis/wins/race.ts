/** The race between the cards of one game, for `replay`. */

import type { Action } from "../../engine/agent.js";
import type { DealtGame } from "../../engine/game.js";
import { actionOf, boxOf, isKeep, pointsOf } from "../../engine/moves.js";
import type { CardState } from "../../engine/scorecard.js";
import { roundedChance } from "../../solver/aims/aim.js";
import { RACE, YARDSTICK } from "../../solver/aims/win.js";
import { judgeGame } from "../../solver/judge.js";
import type { Solver } from "../../solver/solver.js";

export interface RaceTurn {
  seat: number;
  round: number;
  category: string;
  points: number;
  /** After this turn: the totals by seat, and the chance that this seat wins if all then play for the mean. */
  totals: number[];
  winChance: number;
  /** That chance for every seat. */
  chances: number[];
}

/** For each move of the game: its mover's chance after it, and what it gave up against plain `tactical`. */
export interface RacedMove {
  winChance: number;
  winLoss: number;
  bestToWin: Action;
  /** What that move writes, if it scores. */
  bestToWinPoints: number | null;
}

export function raceOf(
  solver: Solver,
  played: DealtGame,
): { race: RaceTurn[]; moves: (RacedMove & { seat: number })[] } {
  const { tables } = solver;
  const [chances, costs] = [RACE, YARDSTICK].map((aim) => judgeGame(solver, aim, played));
  const moves = costs.map(({ seat, loss, best, ...position }, at) => ({
    seat,
    winChance: roundedChance(chances[at].value),
    winLoss: loss,
    bestToWin: actionOf(tables, best),
    bestToWinPoints: pointsOf(tables, position, best),
  }));
  const game = played.restarted();
  const chanceOf = (card: CardState): number => {
    const worth = RACE.worth(solver, { card, opponents: game.cards.filter((other) => other !== card) });
    return roundedChance(worth(solver.states().index(card.sheet, card.upperTotal), 0));
  };
  const race = costs.flatMap(({ seat, round, sheet, roll, rollsLeft, move }, at): RaceTurn[] => {
    game.apply(move);
    if (isKeep(move)) return [];
    const written = { category: tables.names[boxOf(move)], points: tables.points(sheet, roll, rollsLeft, boxOf(move)) };
    return [
      {
        seat,
        round,
        ...written,
        totals: game.cards.map(({ total }) => total),
        winChance: moves[at].winChance,
        chances: game.cards.map(chanceOf),
      },
    ];
  });
  return { race, moves };
}
