/** Keeps an executor busy. Every task of a run, a tuning or a search for tips is handed out here. */

import type { Keep } from "../analysis/answers.js";
import type { Faulted, Side, TaskResult } from "../analysis/played.js";
import type { Task } from "../bots/task.js";
import type { Executor } from "./executor.js";

export interface Assignment {
  task: Task;
  keep?: Keep;
  onResult(result: TaskResult): void;
}

export class HandOut {
  running = 0;
  private failure: { error: unknown } | undefined;
  private onChange = (): void => {};

  /** `next` gives a task that can start now, if there is one. */
  constructor(
    private readonly executor: Executor,
    private readonly next: () => Assignment | undefined,
  ) {}

  /** Starts tasks for as long as the executor has room. Throws if an earlier one met an error of our own. */
  fill(): void {
    if (this.failure) throw this.failure.error;
    while (this.running < this.executor.capacity) {
      const assignment = this.next();
      if (!assignment) return;
      void this.start(assignment);
    }
  }

  /** Waits until a task has ended, or `wake` is called. */
  change(): Promise<void> {
    return new Promise((resolve) => {
      this.onChange = resolve;
    });
  }

  readonly wake = (): void => this.onChange();

  private async start({ task, keep, onResult }: Assignment): Promise<void> {
    this.running++;
    try {
      onResult(await this.executor.run(task, keep));
    } catch (error) {
      this.failure ??= { error };
    }
    this.running--;
    this.wake();
  }
}

/**
 * Plays large tasks in pieces of `size` deals. For each it gives the sides of every piece in order, or else the fault of
 * its earliest piece to fail, whichever thread got there first.
 */
export async function playInPieces(
  executor: Executor,
  tasks: readonly Task[],
  size: number,
): Promise<(Side[][] | Faulted)[]> {
  const results = tasks.map((): TaskResult[] => []);
  function* pieces(): Generator<Assignment> {
    for (const [at, task] of tasks.entries()) {
      for (let piece = 0; piece * size < task.count && !results[at].some(isFaulted); piece++) {
        yield {
          task: { ...task, first: task.first + piece * size, count: Math.min(size, task.count - piece * size) },
          onResult(result) {
            results[at][piece] = result;
          },
        };
      }
    }
  }
  const waiting = pieces();
  const handOut = new HandOut(executor, () => waiting.next().value);
  for (handOut.fill(); handOut.running > 0; handOut.fill()) await handOut.change();
  return results.map(
    (all) => all.find(isFaulted) ?? all.flatMap((result) => ("sides" in result ? [result.sides] : [])),
  );
}

const isFaulted = (result: TaskResult | undefined): result is Faulted => result !== undefined && "fault" in result;
