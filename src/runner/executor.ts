import type { Job, Task, TaskResult } from "../analysis/job.js";
import type { Flags } from "../common/command-line.js";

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
  /** The mean of perfect play, from the solve that the games have shared. */
  optimalMean?(): number;
  close(): Promise<void>;
}

/** Starts a run's executor. */
export interface Backend {
  /** The flags that choose it again. */
  flags: Flags;
  start(job: Job): Executor;
}
