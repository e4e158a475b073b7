import { InputError } from "../common/errors.js";
import { printable, quote } from "../common/text.js";

import type { Rules } from "../engine/rules.js";

export const LONGEST_NAME = 30;

/** A bot's seat has the agent as `--bot` takes it. */
export interface Seat {
  name: string;
  bot?: string;
}

export interface GameSetup {
  rules: Rules;
  seed: string;
  game: number;
  /** As the game began. Its steps may rename people, and add more. */
  seats: Seat[];
  /** Where the bots' paths start. */
  folder: string;
  chosenSeed: boolean;
  coach: boolean;
  /** People say what they rolled. Bots are dealt their dice as ever. */
  realDice: boolean;
}

/** From game to game, a person is known by their name in any letter case. */
export const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export function humanSeat(typed: string): Seat {
  const name = typed.trim().replace(/\s+/g, " ");
  if (name !== "" && name.length <= LONGEST_NAME && printable(name) === name) return { name };
  throw new InputError(`A name is 1 to ${LONGEST_NAME} printable characters, not ${quote(name)}.`);
}

export function checkNamesDiffer(seats: readonly Seat[]): void {
  const twice = seats.find(({ name }, at) => seats.findIndex((other) => sameName(other.name, name)) !== at);
  if (twice)
    throw new InputError(`Two seats are named ${quote(twice.name)}. Give each its own name, in more than letter case.`);
}
