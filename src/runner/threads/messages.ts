/** What passes between the pool and its threads. */

import type { MessagePort } from "node:worker_threads";
import type { Conduct, Faulted, TaskResult } from "../../analysis/played.js";
import type { PoolMemory } from "../../bots/host.js";
import type { PoolSetup, Task } from "../../bots/task.js";
import type { GameSnapshot } from "../../engine/game.js";
import type { SolverMemory } from "../../solver/solver.js";

import type { TableMemory } from "../../solver/solves.js";

export interface ThreadData {
  setup: PoolSetup;
  memory: PoolMemory;
}

/** Asks for one move of a game that the main thread runs. `fresh` makes the agent anew, as for a new game. */
export interface MoveRequest extends Pick<Task, "agents" | "secondsLeft"> {
  game: GameSnapshot;
  fresh: boolean;
}

export type MoveResult = { move: number } | Faulted;

/** Asks for a bot's table. Only a value bot has one. */
export interface ValuesRequest extends Pick<Task, "agents" | "secondsLeft"> {
  values: true;
}

export type ValuesResult = ({ values?: Float32Array } & Conduct) | Faulted;

export type Work = Task | MoveRequest | ValuesRequest;
export type ResultOf<Asked = Work> = Asked extends Task
  ? TaskResult
  : Asked extends MoveRequest
    ? MoveResult
    : ValuesResult;

/** `error` is a failure of our own, which is no bot's. */
export type ThreadReply = ResultOf | { error: string };

/** Threads for one entry with users' bots, or for all the entries without. */
export interface Pool {
  /** If its threads are in this process. */
  readonly memory?: SolverMemory;
  run(work: Work): Promise<ResultOf>;
  /** How far a solve is that holds up the games, from 0 to 1. */
  solving(): number | undefined;
  close(): Promise<void>;
}

/** The tables that other pools of the run have worked out: value bots', by agent, and the targets', with its key. */
export interface GivenTables {
  values: Map<number, Float32Array>;
  targets?: [string, TableMemory];
}

/** A pool that was given tables adds this to a result, with each value table that it has newly filled. */
export interface HandedOn {
  valueTables?: Map<number, Float32Array>;
}

/** How many threads a pool starts with, and may grow to. */
export interface PoolSize {
  first: number;
  most: number;
}

export interface ThreadMessage {
  work: Work;
  heartbeat: SharedArrayBuffer;
  /** Leads to the process agents, which the main thread owns so that it can always end them. */
  port?: MessagePort;
}
