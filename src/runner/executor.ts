import type { Keep } from "../analysis/answers.js";
import type { TaskResult } from "../analysis/played.js";
import type { Task } from "../bots/task.js";
import type { Flags } from "../common/command-line.js";
import type { Job } from "../job/job.js";
import type { TableSource } from "../solver/table-source.js";

/** Where tasks are played: on this machine's threads, on a queue's workers, or in the Python program that runs us. */
export interface Executor {
  /** How many tasks it wants in hand. */
  readonly capacity: number;
  /** How long a task should take, to be worth handing over. */
  readonly taskSeconds: number;
  /** The deals in each task, where that must not depend on timing. */
  readonly taskDeals?: number;
  /** Called when `capacity` grows. */
  onCapacity?: () => void;
  /** `keep` takes a costly agent's answers as they come, and adds them to the task's own. */
  run(task: Task, keep?: Keep): Promise<TaskResult>;
  /** How far a solve is that holds up the games, from 0 to 1. */
  solving?(): number | undefined;
  /** The moves made so far in the tasks that are running. */
  moves?(): number;
  /** The store that its threads fill, if they are in this process. */
  tableSource?(): TableSource | undefined;
  /** Hears that an entry has no more to play for now. */
  release?(agents: readonly number[]): void;
  close(): Promise<void>;
}

/** Starts a run's executor. */
export interface Backend {
  /** The flags that select this backend, for the command that resumes the run. */
  flags: Flags;
  start(job: Job): Executor;
}
