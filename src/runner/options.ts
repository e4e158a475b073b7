/** Checks a run's options, before any work. */

import { checkedTarget } from "../agents/adviser.js";
import { expandAgents, parseAgents } from "../bots/spec.js";
import { badInput, InputError } from "../common/errors.js";
import { wholeNumber } from "../common/numbers.js";
import { option } from "../common/phrase.js";
import { quote } from "../common/text.js";
import { MOST_GAMES, seedOf } from "../engine/deal.js";
import { getRules } from "../engine/get-rules.js";
import { tablesFor } from "../engine/rule-tables.js";
import type { RulesOption } from "../engine/rules.js";
import { MOST_SEATS } from "../engine/seating.js";
import { rulesSourceOf } from "../job/commands.js";
import { solvesOf } from "../job/declared.js";
import type { AgentSpec } from "../job/job.js";
import { DEFAULTS, gamesPerDeal, type Job, type Lineup } from "../job/job.js";
import { PRIVATE } from "../solver/allocator.js";
import { allocate } from "../solver/recipes.js";
import { States } from "../solver/states.js";

const MOST_AGENTS = { bench: 250, match: 64 };
const LARGEST_BATCH = 10_000;
const MOST_SECONDS = 1e8;

export interface JobOptions {
  /** As `--agent` takes them: `"greedy"`, `"./bot.ts:risk=2"`, `"mine=exec:python3 bot.py"`. */
  agents: readonly string[];
  /** For each agent, or in a match for each pair. The default is 100,000. */
  games?: number;
  /** The default is a fresh one, which the result records. */
  seed?: string | number;
  rules?: RulesOption;
  /** Seconds for one move of a user's bot. The default is 5. */
  moveTimeout?: number;
  /** Seconds that each agent may use in all, summed over the threads. */
  timeLimit?: number;
  /** The most views in one line to a process agent (256), or games at once for a module that returns promises (1). */
  batchSize?: number;
  /** After a bad answer, asks once more and then moves at random. */
  forgive?: boolean;
  /** Plays until every pair has a verdict. `games` is then the most to play, by default 1,000,000. */
  untilDecided?: boolean;
  /** How close is level: in points for `bench` (0.5), and in percentage points with a `target` (0.5) or for `match` (1). */
  margin?: number;
}

function seconds(value: unknown, name: string): number {
  if (typeof value === "number" && value > 0 && value <= MOST_SECONDS) return value;
  throw badInput`${option(name)} must be a number of seconds above 0 and up to 1e8, such as 2.5; not ${quote(value)}.`;
}

function checkedAgents(kind: Job["kind"], { agents: typed, seats }: JobOptions & JobExtras): string[] {
  if (!Array.isArray(typed) || typed.some((agent) => typeof agent !== "string")) {
    throw new InputError(
      '"agents" is a list of names and paths, such as ["greedy", "./bot.ts"]. For a function, use playGame.',
    );
  }
  const agents = expandAgents(typed);
  const needsTwo = kind === "match" && seats === undefined;
  if (agents.length < (needsTwo ? 2 : 1)) {
    const [count, example] = needsTwo ? ["two agents", ["optimal", "greedy"]] : ["one agent", ["greedy"]];
    throw badInput`Name at least ${count}, such as ${option("agents", example)}.`;
  }
  if (agents.length > MOST_AGENTS[kind]) {
    throw new InputError(
      `One ${kind} takes up to ${MOST_AGENTS[kind]} agents, not ${agents.length}. Split them into groups.`,
    );
  }
  return agents;
}

/** What only the command line, or only `bench`, can ask for. `specs` are agents that need no parsing, in place of `agents`. */
export type JobExtras = Partial<
  Pick<Job, "seats" | "target" | "review" | "perGame" | "perMove" | "perAgent" | "rulesSource">
> & {
  specs?: AgentSpec[];
};

export function makeLineup(options: JobOptions & JobExtras, kind: Job["kind"] = "bench"): Lineup {
  const rules = getRules(options.rules);
  const agents = options.specs ? [] : checkedAgents(kind, options);
  const lineup = {
    rules,
    rulesSource: options.rulesSource ?? rulesSourceOf(rules),
    seed: seedOf(options.seed),
    moveTimeout: seconds(options.moveTimeout ?? DEFAULTS.moveTimeout, "moveTimeout"),
    batchSize: wholeNumber(options.batchSize ?? DEFAULTS.batchSize, option("batchSize"), 1, LARGEST_BATCH),
    ...(options.batchSize !== undefined && { batchSizeGiven: true }),
    ...(options.forgive && { forgive: true }),
    agents: options.specs ?? parseAgents(agents, rules),
  };
  // Laying out the table refuses a target that needs too much memory.
  const targets = solvesOf(rules, lineup.agents, true).find(({ goal }) => goal);
  if (targets) allocate(States.of(tablesFor(rules)), targets, PRIVATE);
  return lineup;
}

export const targetOf = ({ target }: JobExtras): number | undefined =>
  target === undefined ? undefined : checkedTarget(target);

function marginOf(kind: Job["kind"], { untilDecided, margin }: JobOptions, contenders: number): number | undefined {
  if (!untilDecided && margin !== undefined) throw badInput`${option("margin")} needs ${option("untilDecided")}.`;
  if (!untilDecided) return undefined;
  if (contenders < 2) throw badInput`${option("untilDecided")} compares agents. Name at least two.`;
  if (margin === undefined || (Number.isFinite(margin) && margin >= 0)) return margin ?? DEFAULTS.margins[kind];
  throw badInput`${option("margin")} must be a number from 0 up, such as 0.5; not ${quote(margin)}.`;
}

/** The size of the table, or undefined where the agents play in pairs. */
export function seatsAt(given: number | undefined, agents: number): number | undefined {
  if (given === undefined) return undefined;
  const seats = wholeNumber(given, option("seats"), 2, MOST_SEATS);
  if (seats === 2) return agents === 1 ? seats : undefined;
  if (agents <= seats) return seats;
  throw badInput`${agents} agents do not fit ${option("seats", seats)}. Give more seats, or leave that out for a round robin of pairs.`;
}

export function makeJob(kind: Job["kind"], options: JobOptions & JobExtras): Job {
  const games = wholeNumber(
    options.games ?? (options.untilDecided ? DEFAULTS.mostGames : DEFAULTS.games),
    option("games"),
    1,
    MOST_GAMES,
  );
  const lineup = makeLineup(options, kind);
  const seats = seatsAt(options.seats, lineup.agents.length);
  const perDeal = gamesPerDeal({ kind, agents: lineup.agents, seats });
  if (!seats && games % perDeal !== 0) {
    throw badInput`A match plays each deal twice, so ${option("games")} must be even. Try ${games + 1}.`;
  }
  return {
    kind,
    games: Math.ceil(games / perDeal) * perDeal,
    ...(seats && { seats }),
    review: options.review ?? false,
    perGame: options.perGame ?? false,
    ...(options.perMove && { perMove: true }),
    perAgent: options.perAgent,
    target: targetOf(options),
    timeLimit: options.timeLimit === undefined ? null : seconds(options.timeLimit, "timeLimit"),
    margin: marginOf(kind, options, seats ?? lineup.agents.length),
    ...lineup,
  };
}
