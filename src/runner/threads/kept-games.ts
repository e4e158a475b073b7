import type { Player } from "../../engine/driver.js";
import type { DealtGame } from "../../engine/game.js";
import type { Seating } from "../../engine/seating.js";
import type { SlowGames } from "../../store/slow-games.js";
import type { Pace } from "./pace.js";

/** Saves the games of a task's slow agents as they end, and brings back those that an earlier try had finished. */
export class KeptGames {
  constructor(
    private readonly file: SlowGames,
    private readonly pace: Pace,
    private readonly seating: Seating,
    private readonly rotation: () => number,
  ) {}

  /** The same player. A game that it ends is saved even if it then fails in another. */
  watching(mover: Player): Player {
    return (games) => {
      let pending: ReturnType<Player>;
      try {
        pending = mover(games);
      } finally {
        this.saveEnded(games);
      }
      const going = games.filter((game) => !game.over);
      return pending?.finally(() => this.saveEnded(going));
    };
  }

  restore(game: DealtGame): void {
    const { seating, pace } = this;
    const known = this.file.find(seating.entry, game.number, this.rotation());
    if (!known) return;
    for (const move of known.moves) {
      const place = seating.placeAt(game.number, known.rotation, game.seat - 1);
      pace.addRestoredMove(place, known.players[place].secondsAMove);
      game.apply(move);
    }
    for (const [place, player] of pace.players.entries()) player.countSlips(game, known.players[place]);
  }

  private saveEnded(games: readonly DealtGame[]): void {
    const { seating, pace } = this;
    const ended = games.filter((game) => game.over);
    if (ended.length === 0 || !pace.isSlow()) return;
    // Games in which modules may have affected each other must be played again.
    pace.host.checkGlobals();
    for (const game of ended) {
      const players = pace.players.map((player) => ({
        ...player.slipsIn.get(game),
        secondsAMove: pace.secondsAMove(player),
      }));
      this.file.add({
        agents: [...seating.entry],
        deal: game.number,
        rotation: this.rotation(),
        moves: game.moves,
        players,
      });
    }
  }
}
