import type { DealtGame } from "./game.js";

/** One seat across a batch of games. It moves in the first of the games that it is handed, and may in the others, for at most a turn. */
export type Player = (games: readonly DealtGame[]) => void | Promise<void>;

/** Gives the legal move of an agent that thinks elsewhere. */
export type Mover = (game: DealtGame) => Promise<number>;

export const isThenable = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | undefined)?.then === "function";

/** A player that makes its moves one game after another, and waits only where `move` returns a promise. */
export function oneByOne(move: (game: DealtGame) => void | Promise<void>): Player {
  const from = (games: readonly DealtGame[], start: number): void | Promise<void> => {
    for (let index = start; index < games.length; index++) {
      const pending = move(games[index]);
      if (pending) return index + 1 === games.length ? pending : pending.then(() => from(games, index + 1));
    }
  };
  return (games) => from(games, 0);
}

/** Tells who is to move in a game. */
export type PlayerOf = (game: DealtGame) => Player;

/** Gives each seat its moves until the games are over, or a player has to be waited for. */
function advance(games: readonly DealtGame[], playerOf: PlayerOf): void | Promise<void> {
  // A batch of one needs no sorting by seat, which would cost more than the move.
  if (games.length === 1) {
    const [game] = games;
    while (!game.over) {
      const pending = playerOf(game)(games);
      if (pending) return pending;
    }
    return;
  }
  for (let next = games.find(isLive); next; next = games.find(isLive)) {
    const player = playerOf(next);
    const pending = player(games.filter((game) => isLive(game) && playerOf(game) === player));
    if (pending) return pending;
  }
}

const isLive = (game: DealtGame): boolean => !game.over;

/** Plays a batch of games to the end. It stays synchronous unless a player returns a promise. */
export function drive(games: readonly DealtGame[], playerOf: PlayerOf): void | Promise<void> {
  const pending = advance(games, playerOf);
  return pending ? finish(pending, games, playerOf) : undefined;
}

async function finish(first: Promise<void>, games: readonly DealtGame[], playerOf: PlayerOf): Promise<void> {
  await first;
  while (games.some(isLive)) await advance(games, playerOf);
}
