/** An agent of our own that makes the engine's moves itself. It needs no views, and cannot go wrong. */

import { agentDraws } from "../../engine/deal.js";
import type { DealtGame } from "../../engine/game.js";
import { isKeep } from "../../engine/moves.js";
import type { LoadedAgent } from "../loaded-agent.js";
import type { Asker, Ruling, SeatPlayer } from "../seat-player.js";

type Moves = (game: DealtGame) => number;

export class DirectAsker implements Asker {
  readonly batchSize = 1;
  readonly instant = true;
  readonly ruling: Ruling = (_, move) => move as number;
  private byGame: Moves[] = [];
  private firstGame = 0;

  /** `movesFor` makes the agent for one game. */
  constructor(private readonly movesFor: (game: DealtGame) => Moves) {}

  startBatch(firstGame: number): void {
    this.firstGame = firstGame;
    this.byGame = [];
  }

  play(games: readonly DealtGame[], seat: SeatPlayer): void {
    for (const game of games) {
      const at = game.number - this.firstGame;
      this.byGame[at] ??= this.movesFor(game);
      do seat.answer(game, this.byGame[at](game));
      while (!seat.tracing && isKeep(game.lastMove));
    }
  }
}

export const directAgent = (direct: (draw: () => number) => Moves): LoadedAgent => ({
  askerFor: () => new DirectAsker(({ dealer, number, seat }) => direct(agentDraws(dealer.seed, number, seat))),
});
