/** What passes between the pool and its threads. */
import type { MessagePort } from "node:worker_threads";
import type { Faulted, PoolSetup, Task, TaskResult } from "../../analysis/job.js";
import type { GameSnapshot } from "../../engine/game.js";
import type { SolverMemory } from "../../solver/solver.js";

export interface ThreadData {
  setup: PoolSetup;
  memory: SolverMemory;
}

/** Asks for one move of a game that the main thread runs. `fresh` makes the agent anew, as for a new game. */
export interface MoveRequest extends Pick<Task, "agents" | "secondsLeft"> {
  game: GameSnapshot;
  fresh: boolean;
}

export type MoveResult = { move: number } | Faulted;

export type Work = Task | MoveRequest;

/** `error` is a failure of our own, which is no bot's. */
export type ThreadReply = TaskResult | MoveResult | { error: string };

/** Threads for one entry with users' bots, or for all the entries without. */
export interface Pool {
  run(work: Work): Promise<TaskResult | MoveResult>;
  /** How far a solve is that holds up the games, from 0 to 1. */
  solving(): number | undefined;
  close(): Promise<void>;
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
