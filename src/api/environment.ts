/** The batched environment that the Python package drives, for programs. */

import { InputError } from "../common/errors.js";
import { wholeNumber } from "../common/numbers.js";
import { checkOptions } from "../common/options.js";
import type { Category } from "../engine/boxes.js";
import { MOST_GAMES, seedOf } from "../engine/deal.js";
import { getRules } from "../engine/get-rules.js";
import { tablesFor } from "../engine/rule-tables.js";
import type { Rules, RulesOption } from "../engine/rules.js";
import type { Places } from "../gym/environment.js";
import { BatchedGames, MOST_ENVIRONMENTS } from "../gym/environment.js";
import { BatchedTables } from "../gym/match-environment.js";
import { observationFields } from "../gym/observation.js";
import type { Opponent } from "../gym/rivals.js";
import { checkedStarts } from "../gym/starts.js";
import type { CardOption } from "../notation/cards.js";
import { parseCard } from "../notation/cards.js";

export interface EnvironmentOptions {
  rules?: RulesOption;
  /** How many games are stepped together. The default is 1. */
  size?: number;
  /** The filled boxes that every episode starts from. */
  card?: CardOption<string>;
  /** `reset` plays a random part of each game, so that they do not all show the same turn. */
  staggered?: boolean;
}

export interface ResetOptions {
  /** Starts again from the first games of this seed. Without one, each place goes on to its next game. */
  seed?: string | number;
  /** The number of the first place's game. */
  game?: number;
  /** The filled boxes that these episodes start from. */
  card?: CardOption<string>;
}

/** Each array has an entry or a row for each game, and is written anew by `reset` and `step`. */
export interface Environment<Box extends string = Category> {
  readonly rules: Rules<Box>;
  readonly size: number;
  readonly seed: string;
  /** The lengths of a row of `masks` and of `observations()`. */
  readonly actionCount: number;
  readonly observationSize: number;
  /** 1 for each legal action. */
  readonly masks: Uint8Array;
  readonly rewards: Float32Array;
  readonly terminated: Uint8Array;
  readonly truncated: Uint8Array;
  readonly illegal: Uint8Array;
  readonly totals: Uint16Array;
  reset(options?: ResetOptions): void;
  /** 0 to 31 keep the dice whose bits are set, and 32 + i scores box i. After an episode's end, it starts the next. */
  step(actions: ArrayLike<number>): void;
  /** A new array, with the rows that Python gets. */
  observations(): Float32Array;
}

export function batchedGames(
  { rules, size = 1, card, staggered }: EnvironmentOptions,
  sameStep = false,
  opponents?: readonly Opponent[],
): BatchedGames {
  const tables = tablesFor(getRules(rules));
  const count = wholeNumber(
    size,
    "The number of environments",
    1,
    Math.floor(MOST_ENVIRONMENTS / (opponents?.length ?? 1)),
  );
  const start = card == null ? undefined : parseCard(tables, card);
  const options = { card: start, staggered, sameStep };
  const seed = seedOf(undefined);
  return opponents
    ? new BatchedTables(tables, count, seed, options, opponents)
    : new BatchedGames(tables, count, seed, options);
}

/** For Gymnasium's vectors, `seeds` gives places their own seeds, `only` leaves the others as they are, and `observed` has their positions. */
export function resetGames(
  games: BatchedGames,
  { seed, game, card, seeds = [], only }: ResetOptions & { seeds?: (string | null)[]; only?: Places },
  observed?: Uint8Array,
): void {
  const fromCard = card == null ? undefined : parseCard(games.tables, card);
  const start = observed?.length ? checkedStarts(games.tables, observed, games.observations.opponents, only) : fromCard;
  const first = wholeNumber(game ?? 1, "The game number", 1, MOST_GAMES);
  if (seed != null || game != null) games.deal(seedOf(seed ?? games.seed), first, only);
  for (const [at, own] of seeds.entries())
    if (own !== null && (!only || only[at])) games.dealAlone(at, seedOf(own), first);
  games.reset(start, only);
}

function checkActions({ size, observations, started }: BatchedGames, actions: ArrayLike<number>): void {
  if (!started) throw new InputError("Call reset() before the first step().");
  if (actions?.length !== size) throw new InputError(`step() takes a list of ${size} actions, one for each game.`);
  for (let at = 0; at < size; at++) wholeNumber(actions[at], "An action", 0, observations.actions - 1);
}

function scaled({ tables, observations: { rows, totals, width } }: BatchedGames): Float32Array {
  const divisors = observationFields(tables).flatMap(({ size, divisor }) => new Array<number>(size).fill(divisor));
  const values = new Float32Array(rows.length);
  for (let game = 0, at = 0; game < totals.length; game++) {
    for (let entry = 0; entry < width - 1; entry++, at++) values[at] = rows[at] / divisors[entry];
    values[at++] = totals[game] / divisors[width - 1];
  }
  return values;
}

export function createEnvironment<Box extends string = Category>(options: EnvironmentOptions = {}): Environment<Box> {
  checkOptions("createEnvironment", options, ["rules", "size", "card", "staggered"]);
  const games = batchedGames(options);
  const { size, rewards, terminated, truncated, illegal } = games;
  const { masks, totals, actions: actionCount, width: observationSize } = games.observations;
  return {
    size,
    actionCount,
    observationSize,
    masks,
    rewards,
    terminated,
    truncated,
    illegal,
    totals,
    rules: games.tables.rules as Rules<string> as Rules<Box>,
    get seed() {
      return games.seed;
    },
    reset(start = {}) {
      checkOptions("reset", start, ["seed", "game", "card"]);
      resetGames(games, start);
    },
    step(actions) {
      checkActions(games, actions);
      games.step(actions);
    },
    observations: () => scaled(games),
  };
}
