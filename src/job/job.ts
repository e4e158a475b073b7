/** What a run is asked to do, as plain JSON. */

import type { Params } from "../agents/declaration.js";
import { AS_FLAG, AS_PROPERTY, AS_PYTHON, type Phrase, spell } from "../common/phrase.js";
import type { Rules } from "../engine/rules.js";
import { rotationsOf, tableOf } from "../engine/seating.js";
import { type RunKind, type Settings, USUAL } from "./settings.js";

export const USUAL_GAMES = { fixed: 100_000, untilDecided: 1_000_000 };

/** Fewer games than this are too few to show how scores spread, or when a mistake tends to happen. */
export const FEW_GAMES = 50;

/** An agent that takes longer than this over a move is *slow*. Its answers are logged, and it is not asked twice to check on it. */
const SLOW_MOVE_SECONDS = 0.01;
export const isSlow = ({ seconds, decisions }: { seconds: number; decisions: number }): boolean =>
  decisions > 0 && seconds / decisions > SLOW_MOVE_SECONDS;

export interface BotFile {
  /** As it was typed. */
  path: string;
  sha256: string;
  /** For a file of data: the bot has code that writes it, and it changed while the bot played. */
  writable?: boolean;
  written?: boolean;
}

/** An agent as plain data, which any thread can turn into a player. */
export interface AgentSpec {
  name: string;
  /** As it was typed, without the label. */
  source: string;
  /** A `function` belongs to the Python program that runs us. */
  kind: "built-in" | "module" | "python" | "command" | "function" | "llm";
  /** The built-in agent's name, the file's absolute path, the command, or the address of a model's server. */
  program: string;
  params: Params;
  /** The files that `source` names. */
  files: BotFile[];
  /** The user's own files that those import, and the files of data that they name. Older records lack these. */
  imports?: BotFile[];
  data?: BotFile[];
  /** For `llm`: the version of our prompt and reader, and the text of any `prompt` file. */
  promptVersion?: number;
  template?: string;
  /** Whether `source` alone would give it another name. */
  labelled?: boolean;
}

/** The first file of one list whose contents the other lacks. A file is known by its contents, wherever it lies. */
export const changedFile = (was: readonly BotFile[] = [], now: readonly BotFile[] = was): BotFile | undefined =>
  was.find(({ sha256 }) => !now.some((file) => file.sha256 === sha256));

export const isProcess = ({ kind }: AgentSpec): boolean => kind === "python" || kind === "command";

/** Who plays, under which rules and on which dice. It is all that single games need. */
export interface Lineup extends Pick<Settings, "moveTimeout" | "batchSize" | "forgive"> {
  rules: Rules;
  /** What `--rules` must say to get these rules. */
  rulesSource: string;
  seed: string;
  agents: AgentSpec[];
  /** Who asked, if not the command line. Messages name options as they do. */
  caller?: "library" | "python";
}

export const spelled = ({ caller }: Lineup, words: Phrase): string =>
  spell(words, caller ? { library: AS_PROPERTY, python: AS_PYTHON }[caller] : AS_FLAG);

export const moveTimeoutOf = ({ moveTimeout = USUAL.moveTimeout }: Lineup): number => moveTimeout;
export const batchSizeOf = ({ batchSize = USUAL.batchSize }: Lineup): number => batchSize;

/** Rows of bytes cost far less than views, so a served process gets more of them unless the user has set a limit. */
export const servedBatchSize = ({ batchSize = USUAL.servedBatchSize }: Lineup): number => batchSize;

/** A language model has one thread, which waits on this many games at once. */
export const modelBatchSize = ({ batchSize = USUAL.modelBatchSize }: Lineup): number => batchSize;

export const hasModel = ({ agents }: Lineup, entry: readonly number[]): boolean =>
  entry.some((agent) => agents[agent].kind === "llm");

/** Whether a run writes answers.jsonl. */
export const keepsAnswers = ({
  agents,
  forgive,
}: {
  agents: readonly { kind?: string }[];
  forgive?: boolean;
}): boolean => agents.some(({ kind }) => kind === "llm" || (forgive && kind !== "built-in"));

/** How many games each of so many threads may ask a module about at once. Together they stay within the batch size. */
export const overlapOf = ({ batchSize = 1 }: Lineup, threads: number): number =>
  Math.max(1, Math.floor(batchSize / threads));

/** It has `seats` only if the agents sit at one table, and do not play in pairs. */
export interface Job extends Lineup, Settings {
  kind: RunKind;
  games: number;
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
