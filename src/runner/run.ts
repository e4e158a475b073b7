import { type Executor, gamesPerDeal, type Job } from "./job.js";
import { Schedule } from "./schedule.js";
import { addChunk, type Chunk, faultsAfter, isAlive, type Tally } from "./tally.js";

export interface RunHooks {
  /** Stops the run, which keeps the games that are finished. */
  signal?: AbortSignal;
  /** Called after each chunk has joined the tally. */
  onChunk?(chunk: Chunk, games: number): void | Promise<void>;
}

/**
 * Plays a job's remaining games into `tally`, and returns the tally to report. Faults that leave nobody to play
 * are in that one alone: `tally` stays at the last good game, where a later run can try again.
 */
export async function playJob(job: Job, tally: Tally, executor: Executor, hooks: RunHooks): Promise<Tally> {
  for await (const chunk of new Schedule(job, tally, executor).finished(hooks.signal)) {
    const faults = faultsAfter(job, tally, chunk);
    if (!isAlive(tally, faults)) return { ...tally, deals: 0, faults };
    tally.faults = faults;
    addChunk(job, tally, chunk);
    await hooks.onChunk?.(chunk, tally.deals * gamesPerDeal(job));
  }
  return tally;
}
