/** A rename is a step of one game. Other games change only if asked, by taking the same step. */

import { plural } from "../report/format.js";
import { seatOf } from "./history.js";
import { sameName } from "./seats.js";
import type { Session } from "./session.js";

type Game = { session: Session };

export interface Offer<Each extends Game = Game> {
  from: string;
  to: string;
  games: Each[];
}

const isTaken = (name: string, games: readonly Game[]): boolean =>
  games.some(({ session }) => session.names.some((other) => sameName(other, name)));

/** Where in the list of names one is no longer what it was `before`, or -1. */
export const renamedSince = (before: readonly string[], { names }: Session): number =>
  before.findIndex((name, at) => name !== (names[at] ?? name));

/**
 * What to offer once a game's names are no longer those of `before`. A new name that has games of its own is another
 * person's, so nothing is offered then.
 */
export function offerAfter<Each extends Game>(
  before: readonly string[],
  game: Session,
  others: readonly Each[],
): Offer<Each> | undefined {
  const { names } = game;
  const at = renamedSince(before, game);
  if (at < 0 || isTaken(names[at], others)) return undefined;
  const games = others.filter(({ session }) => seatOf(session, before[at]) > 0);
  return games.length > 0 ? { from: before[at], to: names[at], games } : undefined;
}

export function renameIn(session: Session, { from, to }: Offer): void {
  const seat = seatOf(session, from);
  if (seat > 0) session.enter({ rename: seat, name: to });
}

export const offerText = ({ from, to, games }: Offer): string =>
  `${from} has ${plural(games.length, "other game")}. Change the name to ${to} there too?`;

export function renamedText({ from, to, games }: Offer, done: number): string {
  const rest = done < games.length ? ` The other ${games.length - done} could not be changed now.` : "";
  return `${from} is now ${to} in ${plural(done, "other game")} too.${rest}`;
}

/** The names that a person gave up, and that nobody has in any game. What was practised under them is theirs. */
export const formerNames = (name: string, games: readonly Game[]): string[] =>
  games
    .flatMap(({ session }) => session.setup.seats[seatOf(session, name) - 1]?.name ?? [])
    .filter((former, at, all) => all.indexOf(former) === at && !isTaken(former, games));
