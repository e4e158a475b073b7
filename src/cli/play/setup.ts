import { parseAgents } from "../../bots/spec.js";
import { InputError } from "../../common/errors.js";
import { range, wholeNumber } from "../../common/numbers.js";
import { seedOf } from "../../engine/deal.js";
import type { Rules } from "../../engine/rules.js";
import { MOST_SEATS } from "../../engine/seating.js";
import type { GameSetup } from "../../play/seats.js";
import { checkNamesDiffer, humanSeat } from "../../play/seats.js";

export interface PlayOptions {
  players: number | undefined;
  names: string[];
  bots: string[];
  rules: Rules;
  seed: string | undefined;
  coach: boolean;
  realDice: boolean;
  resume: boolean;
  /** The ID or the file of the game to resume, if that is not the latest. */
  game: string | undefined;
  moveTimeout: number | undefined;
}

function humanSeats(players: number, typed: readonly string[]): GameSetup["seats"] {
  if (typed.length > players)
    throw new InputError(`There are ${typed.length} names, so play with that many: yahtzee-sim play ${typed.length}`);
  return range(players).map((at) => humanSeat(typed[at] ?? `Player ${at + 1}`));
}

function botSeats(typed: readonly string[], rules: Rules): GameSetup["seats"] {
  return parseAgents(typed, rules).map(({ name }, at) => ({ name, bot: typed[at] }));
}

/** The new game that the command line asks for. */
export function setupOf({ players: asked, names, bots, rules, seed, coach, realDice }: PlayOptions): GameSetup {
  const players = wholeNumber(asked ?? Math.max(1, names.length), "The number of players", 1, MOST_SEATS);
  if (players + bots.length > MOST_SEATS)
    throw new InputError(`A game has up to ${MOST_SEATS} seats, not ${players + bots.length}. Leave some out.`);
  const seats = [...humanSeats(players, names), ...botSeats(bots, rules)];
  checkNamesDiffer(seats);
  return {
    rules,
    seed: seedOf(seed),
    game: 1,
    seats,
    folder: process.cwd(),
    chosenSeed: seed !== undefined,
    coach,
    realDice,
  };
}
