/** What passes between a pool and its threads. */

import type { MessagePort } from "node:worker_threads";
import type { Keep } from "../../analysis/answers.js";
import type { TaskResult } from "../../analysis/played.js";
import type { Doubt } from "../../bots/blame.js";
import type { PoolMemory } from "../../bots/host.js";
import type { LoadRequest, LoadResult, MoveRequest, MoveResult, PoolSetup, Task } from "../../bots/task.js";
import type { TableSource } from "../../solver/table-source.js";

export interface ThreadData {
  setup: PoolSetup;
  memory: PoolMemory;
}

export type Work = Task | MoveRequest | LoadRequest;
export type ResultOf<Asked = Work> = Asked extends Task
  ? TaskResult
  : Asked extends MoveRequest
    ? MoveResult
    : LoadResult;

export type PoolReply = ResultOf | Doubt;
/** `error` is a failure of our own, which is no bot's. */
export type ThreadReply = PoolReply | { error: string };

/** A *pool* is the threads of one entry with users' bots, or of all the entries without. */
export interface Pool {
  /** The store that its threads share, if they are in this process. */
  readonly store?: TableSource;
  run(work: Work, keep?: Keep): Promise<PoolReply>;
  /** How far a solve is that holds up the games, from 0 to 1. */
  solving(): number | undefined;
  /** The moves made so far in the tasks that are running. */
  moves(): number;
  close(): Promise<void>;
}

/** How many threads a pool starts with, and may grow to. */
export interface PoolSize {
  first: number;
  most: number;
}

export interface ThreadMessage {
  /** Tells the pool whose answers a thread sends. */
  id: number;
  work: Work;
  heartbeat: SharedArrayBuffer;
  /** Leads to the agents in other processes. */
  port?: MessagePort;
}
