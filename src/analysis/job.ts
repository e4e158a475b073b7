/** What a run is asked to do, as plain JSON, and the pieces that it is cut into. */
import type { Params } from "../agents/setup.js";
import type { CardTally } from "../engine/card-tally.js";
import type { CardColumns } from "../engine/final-cards.js";
import type { Rules } from "../engine/rules.js";
import type { Fault } from "./fault.js";
import type { LeakTally } from "./leaks/tally.js";

export const DEFAULTS = {
  games: 100_000,
  mostGames: 1_000_000,
  moveTimeout: 5,
  batchSize: 256,
  margins: { bench: 0.5, match: 1 },
};

export interface BotFile {
  /** As it was typed. */
  path: string;
  sha256: string;
}

/** An agent as plain data, which any thread can turn into a player. */
export interface AgentSpec {
  name: string;
  /** As it was typed, without the label. */
  source: string;
  /** A `function` belongs to the Python program that runs us. */
  kind: "built-in" | "module" | "python" | "command" | "function";
  /** The built-in agent's name, the file's absolute path, or the command. */
  target: string;
  params: Params;
  files: BotFile[];
  /** Whether `source` alone would give it another name. */
  labelled?: boolean;
}

export const isProcess = ({ kind }: AgentSpec): boolean => kind === "python" || kind === "command";

/** Who plays, under which rules and on which dice. It is all that single games need. */
export interface Lineup {
  rules: Rules;
  /** What `--rules` must say to get these rules. */
  rulesSource: string;
  seed: string;
  agents: AgentSpec[];
  moveTimeout: number;
  batchSize: number;
}

export interface Job extends Lineup {
  kind: "bench" | "match";
  games: number;
  review: boolean;
  perGame: boolean;
  /** Writes a page for each agent. It has no bearing on the games, so a resume may change it. */
  perAgent?: boolean;
  /** In a bench: ranks and compares by how often a game ends on this score or more. */
  target?: number;
  timeLimit: number | null;
  /** With this, the run stops when every pair has a verdict. Pairs that are surely this close are level. */
  margin?: number;
}

/** What a pool of threads needs to know: a whole job, or for single moves only its lineup. */
export interface PoolSetup extends Lineup, Partial<Omit<Job, keyof Lineup>> {
  /** The agents that play in this pool. */
  playing: number[];
  /** Keeps what the bots print off stderr. */
  quiet?: boolean;
}

export const modulesOf = ({ agents, playing }: PoolSetup): number[] =>
  playing.filter((agent) => agents[agent].kind === "module");

export const hasBot = ({ agents }: Lineup, entry: readonly number[]): boolean =>
  entry.some((agent) => agents[agent].kind !== "built-in");

/** One entry over one range of deals. An *entry* is an agent alone, or a pair that plays each deal from both seats. */
export interface Task {
  agents: number[];
  first: number;
  count: number;
  /** In place of the agent's own, for one of a tuner's tries. */
  params?: Params;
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
  /** It changed JavaScript's built-in objects in a thread that it shares with another module. */
  patchedBuiltIns?: true | "perhaps";
  review?: { luck: ArrayLike<number>; leaks: LeakTally };
  /** For games.csv. */
  finalCards?: CardColumns;
}

export interface Faulted {
  agent: number;
  fault: Fault;
  /** The other module in its thread may be the one to blame. */
  unsure?: boolean;
  /** The other module has changed JavaScript's built-in objects, or may have. */
  otherPatched?: boolean;
}

/** `seconds` leaves out loading and solving, which happen once. */
export type TaskResult = { sides: Side[]; seconds: number } | Faulted;

export const gamesPerDeal = ({ kind }: Pick<Job, "kind">): number => (kind === "match" ? 2 : 1);

export const pairsOf = (count: number): [number, number][] =>
  Array.from({ length: count }, (_, a) =>
    Array.from({ length: count - 1 - a }, (_, step): [number, number] => [a, a + 1 + step]),
  ).flat();

export const entriesOf = ({ kind, agents }: Job): number[][] =>
  kind === "match" ? pairsOf(agents.length) : agents.map((_, agent) => [agent]);

/** JSON would turn a typed array into an object. */
export const resultJson = (value: object): string =>
  JSON.stringify(value, (_, inner) => (ArrayBuffer.isView(inner) ? [...(inner as Uint8Array)] : inner));

/** The games that each agent plays, which in a round robin are those against every other. */
export const gamesOfEach = ({ kind, games, agents }: Job): number => games * (kind === "match" ? agents.length - 1 : 1);
