/** How a tuner spends its games. */

import { badInput } from "../common/errors.js";
import { option } from "../common/phrase.js";
import { populationFor } from "./evolution.js";

/** A game against an opponent takes several times as long to judge. */
export const DEFAULT_TUNING_GAMES = { alone: 300_000, against: 40_000 };
/** A round's scores are held until it ends. */
export const MOST_TUNING_GAMES = 1e8;
const ROUNDS = { fewest: 4, most: 100 };
/** A try has at least the first, and gets the second before the rounds grow. */
const GAMES_A_TRY = { fewest: 10, wanted: 60 };
const MOST_PROBE_GAMES = 300;
const CONFIRMING = 0.1;
const PROBING = 0.05;

export interface Budget {
  /** For each of the start and the winner. */
  confirmation: number;
  /** For each try that asks whether a parameter matters. */
  probe: number;
  rounds: number;
  /** For each try of a round. */
  games: number;
}

/** Its games are deals, each of which is played `seats` times. */
export function budgetOf(games: number, parameters: number, seats: number): Budget {
  const total = Math.floor(games / seats);
  const population = populationFor(parameters);
  // The start and both ends of each parameter, before the search and again after it.
  const probes = 2 * (1 + 2 * parameters);
  const least =
    Math.ceil(((probes + ROUNDS.fewest * population) * GAMES_A_TRY.fewest) / (1 - CONFIRMING - PROBING) / 100) * 100;
  if (total < least) throw badInput`This tuning takes at least ${option("games", least * seats)}.`;
  const confirmation = Math.floor((total * CONFIRMING) / 2);
  const probe = Math.max(GAMES_A_TRY.fewest, Math.min(Math.floor((total * PROBING) / probes), MOST_PROBE_GAMES));
  const each = (total - 2 * confirmation - probes * probe) / population;
  const rounds = Math.max(
    ROUNDS.fewest,
    Math.min(Math.floor(Math.max(each / GAMES_A_TRY.wanted, Math.min(each / GAMES_A_TRY.fewest, 20))), ROUNDS.most),
  );
  return { confirmation, probe, rounds, games: Math.floor(each / rounds) };
}
