/** Checks a run's options, before any work. */

import { expandAgents, parseAgents } from "../bots/spec.js";
import { badInput, InputError } from "../common/errors.js";
import { wholeNumber } from "../common/numbers.js";
import { option } from "../common/phrase.js";
import { MOST_GAMES, seedOf } from "../engine/deal.js";
import { getRules } from "../engine/get-rules.js";
import { tablesFor } from "../engine/rule-tables.js";
import type { RulesOption } from "../engine/rules.js";
import { rulesSourceOf } from "../job/commands.js";
import { solvesOf } from "../job/declared.js";
import type { AgentSpec } from "../job/job.js";
import { gamesPerDeal, type Job, type Lineup, USUAL_GAMES } from "../job/job.js";
import { checkedSettings, type Settings } from "../job/settings.js";
import { PRIVATE } from "../solver/allocator.js";
import { allocate } from "../solver/recipes.js";
import { States } from "../solver/states.js";

const MOST_AGENTS = { bench: 250, match: 64 };

/** `yahtzee-sim bench --help` explains each of the settings. */
export interface JobOptions extends Settings {
  /** As `--agent` takes them: `"greedy"`, `"./bot.ts:risk=2"`, `"mine=exec:python3 bot.py"`. */
  agents: readonly string[];
  /** For each agent, or in a match for each pair. The default is 100,000. */
  games?: number;
  /** The default is a fresh one, which the result records. */
  seed?: string | number;
  rules?: RulesOption;
}

function checkAgents(kind: Job["kind"], { agents: typed, seats }: JobOptions): void {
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
}

/** What only our own code can ask for. `specs` are agents that need no parsing, in place of `agents`. */
export type JobExtras = Partial<Pick<Lineup, "rulesSource" | "caller">> & { specs?: AgentSpec[] };

export function makeLineup(options: JobOptions & JobExtras, kind: Job["kind"] = "bench"): Lineup {
  const rules = getRules(options.rules);
  const { moveTimeout, batchSize, forgive, caller } = options;
  if (!options.specs) checkAgents(kind, options);
  const lineup = {
    rules,
    rulesSource: options.rulesSource ?? rulesSourceOf(rules),
    seed: seedOf(options.seed),
    ...checkedSettings({ moveTimeout, batchSize, forgive }),
    caller,
    agents: options.specs ?? parseAgents(options.agents, rules),
  };
  // Laying out the table refuses a target that needs too much memory.
  const targets = solvesOf(rules, lineup.agents, true).find(({ goal }) => goal);
  if (targets) allocate(States.of(tablesFor(rules)), targets, PRIVATE);
  return lineup;
}

/** The size of the table, or undefined where the agents play in pairs. */
export function seatsAt(given: Settings, agents: number): number | undefined {
  const { seats } = checkedSettings(given);
  if (seats === undefined) return undefined;
  if (seats === 2) return agents === 1 ? seats : undefined;
  if (agents <= seats) return seats;
  throw badInput`${agents} agents do not fit ${option("seats", seats)}. Give more seats, or leave that out for a round robin of pairs.`;
}

export function makeJob(kind: Job["kind"], options: JobOptions & JobExtras): Job {
  const { untilDecided, margin } = options;
  const usual = untilDecided ? USUAL_GAMES.untilDecided : USUAL_GAMES.fixed;
  const games = wholeNumber(options.games ?? usual, option("games"), 1, MOST_GAMES);
  const lineup = makeLineup(options, kind);
  const seats = seatsAt(options, lineup.agents.length);
  if (!untilDecided && margin !== undefined) throw badInput`${option("margin")} needs ${option("untilDecided")}.`;
  if (untilDecided && (seats ?? lineup.agents.length) < 2)
    throw badInput`${option("untilDecided")} compares agents. Name at least two.`;
  const perDeal = gamesPerDeal({ kind, agents: lineup.agents, seats });
  if (!seats && games % perDeal !== 0) {
    throw badInput`A match plays each deal twice, so ${option("games")} must be even. Try ${games + 1}.`;
  }
  return { kind, games: Math.ceil(games / perDeal) * perDeal, ...checkedSettings({ ...options, seats }), ...lineup };
}
