/** What a run is asked to do, as plain JSON. */

import type { Params } from "../agents/declaration.js";
import type { Rules } from "../engine/rules.js";
import { rotationsOf, tableOf } from "../engine/seating.js";

export const DEFAULTS = {
  games: 100_000,
  mostGames: 1_000_000,
  moveTimeout: 5,
  batchSize: 256,
  servedBatchSize: 4096,
  margins: { bench: 0.5, match: 1 },
};

/** Fewer games than this are too few to show how scores spread, or when a mistake tends to happen. */
export const FEW_GAMES = 50;

/** An agent that takes longer than this over a move is *slow*, and is not asked about a position just to check on it. */
const SLOW_MOVE_SECONDS = 0.01;
export const isSlow = ({ seconds, decisions }: { seconds: number; decisions: number }): boolean =>
  decisions > 0 && seconds / decisions > SLOW_MOVE_SECONDS;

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
  program: string;
  params: Params;
  /** The files that `source` names. */
  files: BotFile[];
  /** The user's own files that those import, and the files of data that they name. Older records lack these. */
  imports?: BotFile[];
  data?: BotFile[];
  /** Whether `source` alone would give it another name. */
  labelled?: boolean;
}

/** The first file of one list whose contents the other lacks. A file is known by its contents, wherever it lies. */
export const changedFile = (was: readonly BotFile[] = [], now: readonly BotFile[] = was): BotFile | undefined =>
  was.find(({ sha256 }) => !now.some((file) => file.sha256 === sha256));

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
  batchSizeGiven?: boolean;
  /** A bot with a bad answer is asked once more, and then a random move is made for it. */
  forgive?: boolean;
}

/** Rows of bytes cost far less than views, so a served process gets more of them unless the user has set a limit. */
export const servedBatchSize = ({ batchSize, batchSizeGiven }: Lineup): number =>
  batchSizeGiven ? batchSize : DEFAULTS.servedBatchSize;

/** How many games each of so many threads may ask a module about at once. Together they stay within the batch size. */
export const overlapOf = ({ batchSize, batchSizeGiven }: Lineup, threads: number): number =>
  batchSizeGiven ? Math.max(1, Math.floor(batchSize / threads)) : 1;

export interface Job extends Lineup {
  kind: "bench" | "match";
  games: number;
  /** In a match: all the agents sit at one table of this many. Without it, they play in pairs. */
  seats?: number;
  review: boolean;
  perGame: boolean;
  perMove?: boolean;
  /** Writes a page for each agent. It has no bearing on the games, so a resume may change it. */
  perAgent?: boolean;
  /** In a bench: ranks and compares by how often a game ends on this score or more. */
  target?: number;
  timeLimit: number | null;
  /** With this, the run stops when every pair has a verdict. Pairs that are surely this close are level. */
  margin?: number;
}

export const hasBot = ({ agents }: Lineup, entry: readonly number[]): boolean =>
  entry.some((agent) => agents[agent].kind !== "built-in");

/** A range of deals, which count from 1. */
export interface Deals {
  first: number;
  count: number;
}

export const pairsOf = (count: number): [number, number][] =>
  Array.from({ length: count }, (_, a) =>
    Array.from({ length: count - 1 - a }, (_, step): [number, number] => [a, a + 1 + step]),
  ).flat();

type Shape = Pick<Job, "kind" | "agents" | "seats">;

/** An *entry* is a list of agents that play together: one alone, a pair, or a table whose last agent fills the seats left. */
export function entriesOf({ kind, agents, seats }: Shape): number[][] {
  if (seats) return [tableOf(agents.length, seats)];
  return kind === "match" ? pairsOf(agents.length) : agents.map((_, agent) => [agent]);
}

/** The entries in which no agent has failed. `faults` is by agent. */
export const entriesPlaying = (shape: Shape, faults: readonly unknown[]): number[][] =>
  entriesOf(shape).filter((entry) => entry.every((agent) => !faults[agent]));

export function gamesPerDeal({ kind, agents, seats }: Shape): number {
  if (seats) return rotationsOf(tableOf(agents.length, seats));
  return kind === "match" ? 2 : 1;
}

/** The most cards that one agent fills: in a round robin against every other, and at a table in each of its seats. */
export function gamesOfEach({ kind, games, agents, seats }: Job): number {
  if (seats) return games * (seats - agents.length + 1);
  return games * (kind === "match" ? agents.length - 1 : 1);
}

export const isTable = (job: Job): job is Job & { seats: number } => job.seats !== undefined;
