/** What passes between the pool and its threads. */
import type { MessagePort } from "node:worker_threads";
import type { Faulted, PoolSetup, Task } from "../../analysis/job.js";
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

export interface ThreadMessage {
  work: Task | MoveRequest;
  heartbeat: SharedArrayBuffer;
  /** Leads to the process agents, which the main thread owns so that it can always end them. */
  port?: MessagePort;
}
