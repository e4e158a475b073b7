/** A run as plain JSON, and the pieces that it is cut into. */
import { availableParallelism } from "node:os";
import type { Fault } from "../agents/fault.js";
import { type AgentSpec, parseAgents } from "../agents/spec.js";
import type { CardTally } from "../engine/card-tally.js";
import { MOST_GAMES, seedOf } from "../engine/deal.js";
import { InputError, quote, wholeNumber } from "../engine/errors.js";
import { getRules, type Rules, type RulesOption } from "../engine/rules.js";
import type { LeakTally } from "../solver/leaks.js";

export const DEFAULTS = { games: 100_000, moveTimeout: 5, batchSize: 256 };
const MOST_THREADS = 256;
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
  /** The most views in one line to a process agent. The default is 256. */
  batchSize?: number;
}

export interface Job {
  kind: "bench" | "match";
  rules: Rules;
  /** What `--rules` must say to get these rules. */
  rulesSource: string;
  seed: string;
  games: number;
  agents: AgentSpec[];
  review: boolean;
  perGame: boolean;
  moveTimeout: number;
  timeLimit: number | null;
  batchSize: number;
}

/** One entry over one range of deals. An *entry* is an agent alone, or a pair that plays each deal from both seats. */
export interface Task {
  agents: number[];
  first: number;
  count: number;
  /** What is left of each agent's time limit. */
  secondsLeft: number[] | null;
}

/** How one agent of an entry did. */
export interface Side {
  /** Game by game. In a pair: every deal from seat 1, then every deal from seat 2. */
  scores: ArrayLike<number>;
  cards: CardTally;
  decisions: number;
  seconds: number;
  usedSolver: boolean;
  review?: { luck: ArrayLike<number>; leaks: LeakTally };
  /** Its lines of games.csv. */
  rows?: string;
}

export interface Faulted {
  agent: number;
  fault: Fault;
}

/** `seconds` leaves out loading and solving, which happen once. */
export type TaskResult = { sides: Side[]; seconds: number } | Faulted;

/** Where tasks are played: this machine's threads, or a queue. */
export interface Executor {
  /** How many tasks it wants in hand. */
  readonly capacity: number;
  /** How long a task should take, to be worth handing over. */
  readonly taskSeconds: number;
  /** Called when `capacity` grows. */
  onCapacity?: () => void;
  run(task: Task): Promise<TaskResult>;
  /** How far a solve is that holds up the games, from 0 to 1. */
  solving?(): number | undefined;
  close(): Promise<void>;
}

export const gamesPerDeal = ({ kind }: Pick<Job, "kind">): number => (kind === "match" ? 2 : 1);

export const pairsOf = (count: number): [number, number][] =>
  Array.from({ length: count }, (_, a) =>
    Array.from({ length: count - 1 - a }, (_, step): [number, number] => [a, a + 1 + step]),
  ).flat();

export const entriesOf = ({ kind, agents }: Job): number[][] =>
  kind === "match" ? pairsOf(agents.length) : agents.map((_, agent) => [agent]);

export const threadCount = (threads = Math.min(availableParallelism(), MOST_THREADS)): number =>
  wholeNumber(threads, "--threads", 1, MOST_THREADS);

function seconds(value: unknown, what: string): number {
  if (typeof value === "number" && value > 0 && value <= MOST_SECONDS) return value;
  throw new InputError(`${what} must be a number of seconds above 0, such as 2.5; not ${quote(value)}.`);
}

function checkAgentCount(kind: Job["kind"], agents: unknown): void {
  const fewest = gamesPerDeal({ kind });
  if (!Array.isArray(agents) || agents.some((agent) => typeof agent !== "string")) {
    throw new InputError(
      '"agents" is a list of names and paths, such as ["greedy", "./bot.ts"]. For a function, use playGame.',
    );
  }
  if (agents.length < fewest) {
    const example =
      kind === "match" ? "two agents, such as --agent optimal greedy" : "one agent, such as --agent greedy";
    throw new InputError(`Name at least ${example}.`);
  }
  if (agents.length > MOST_AGENTS[kind]) {
    throw new InputError(
      `One ${kind} takes up to ${MOST_AGENTS[kind]} agents, not ${agents.length}. Split them into groups.`,
    );
  }
}

export type JobExtras = Partial<Pick<Job, "review" | "perGame" | "rulesSource">>;

/** Checks everything that can be checked before any work. */
export async function makeJob(kind: Job["kind"], options: JobOptions & JobExtras): Promise<Job> {
  const rules = getRules(options.rules);
  const games = wholeNumber(options.games ?? DEFAULTS.games, "--games", 1, MOST_GAMES);
  if (games % gamesPerDeal({ kind }) !== 0) {
    throw new InputError(`A match plays each deal twice, so --games must be even. Try ${games + 1}.`);
  }
  checkAgentCount(kind, options.agents);
  return {
    kind,
    rules,
    rulesSource: options.rulesSource ?? (rules.name === rules.extends ? rules.name : `${rules.name}.json`),
    seed: seedOf(options.seed),
    games,
    review: options.review ?? false,
    perGame: options.perGame ?? false,
    moveTimeout: seconds(options.moveTimeout ?? DEFAULTS.moveTimeout, "--move-timeout"),
    timeLimit: options.timeLimit === undefined ? null : seconds(options.timeLimit, "--time-limit"),
    batchSize: wholeNumber(options.batchSize ?? DEFAULTS.batchSize, "--batch-size", 1, LARGEST_BATCH),
    agents: await parseAgents(options.agents, rules),
  };
}

export const timeLimitFault = ({ timeLimit }: Job): Fault => ({
  kind: "time-limit",
  message: `It used up its ${timeLimit} s. Raise --time-limit, or ask for fewer --games.`,
  game: null,
});
