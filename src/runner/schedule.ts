import { entriesOf, gamesPerDeal, isProcess, type Job, type Task, type TaskResult } from "../analysis/job.js";
import { addChunk, type Chunk, faultsAfter, isAlive, secondsUsed, type Tally } from "../analysis/tally.js";
import { ChunkSizer } from "./chunk-sizer.js";
import type { Executor } from "./executor.js";

/** Chunks held for each task in hand. This bounds memory while one slow task holds up those after it. */
const WINDOW = 4;

interface OpenChunk extends Chunk {
  /** The next entry to hand out. */
  next: number;
}

/** Hands out tasks as the executor has room, and gives back whole chunks in order of game number. */
export class Schedule {
  private readonly entries: number[][];
  private readonly sizers: ChunkSizer[];
  private readonly deals: number;
  private readonly chunks: OpenChunk[] = [];
  /** For each agent that has failed, the first deal of the earliest chunk where it did. */
  private readonly failedAt = new Map<number, number>();
  private nextDeal: number;
  private running = 0;
  private error: unknown;
  private wake = (): void => {};

  constructor(
    private readonly job: Job,
    private readonly tally: Tally,
    private readonly executor: Executor,
  ) {
    this.entries = entriesOf(job);
    this.sizers = this.entries.map((agents) => {
      const batches = agents.some((agent) => isProcess(job.agents[agent]));
      return new ChunkSizer(executor.taskSeconds, batches ? job.batchSize : 1);
    });
    this.deals = job.games / gamesPerDeal(job);
    this.nextDeal = tally.deals + 1;
    executor.onCapacity = () => this.wake();
  }

  /** The caller adds each chunk to the tally before it asks for the next. */
  async *finished(signal?: AbortSignal): AsyncGenerator<Chunk> {
    const wake = (): void => this.wake();
    signal?.addEventListener("abort", wake);
    try {
      while (!signal?.aborted) {
        if (this.error) throw this.error;
        this.handOut();
        const [oldest] = this.chunks;
        if (!oldest) return;
        if (this.isFinished(oldest)) yield this.chunks.shift() as Chunk;
        else
          await new Promise<void>((resolve) => {
            this.wake = resolve;
          });
      }
    } finally {
      signal?.removeEventListener("abort", wake);
    }
  }

  /** An entry sits out the chunks that follow a failure of either agent. */
  private plays(entry: number, first: number): boolean {
    return this.entries[entry].every(
      (agent) => !this.tally.faults[agent] && first <= (this.failedAt.get(agent) ?? first),
    );
  }

  private isFinished({ first, results }: Chunk): boolean {
    return this.entries.every((_, entry) => results[entry] || !this.plays(entry, first));
  }

  private handOut(): void {
    for (;;) {
      const latest = this.chunks.at(-1);
      const chunk = latest && latest.next < this.entries.length ? latest : this.openChunk();
      if (!chunk || this.running >= this.executor.capacity) return;
      const entry = chunk.next++;
      if (this.plays(entry, chunk.first)) void this.start(chunk, entry);
    }
  }

  private openChunk(): OpenChunk | undefined {
    const { capacity } = this.executor;
    const left = this.deals - this.nextDeal + 1;
    const sizers = this.sizers.filter((_, entry) => this.plays(entry, this.nextDeal));
    if (left <= 0 || sizers.length === 0 || this.chunks.length >= WINDOW * capacity) return undefined;
    // The last chunks shrink, so that the threads finish together.
    const fairShare = Math.max(Math.ceil((left * sizers.length) / capacity), ...sizers.map(({ earned }) => earned));
    const count = Math.min(left, fairShare, ...sizers.map(({ size }) => size));
    this.chunks.push({ first: this.nextDeal, count, results: [], next: 0 });
    this.nextDeal += count;
    return this.chunks.at(-1);
  }

  private async start(chunk: OpenChunk, entry: number): Promise<void> {
    const { timeLimit } = this.job;
    const agents = this.entries[entry];
    const secondsLeft = timeLimit === null ? null : agents.map((agent) => timeLimit - secondsUsed(this.tally, agent));
    const task: Task = { agents, first: chunk.first, count: chunk.count, secondsLeft };
    this.running++;
    try {
      this.accept(chunk, entry, await this.executor.run(task));
    } catch (error) {
      this.error ??= error;
    }
    this.running--;
    this.wake();
  }

  private accept(chunk: OpenChunk, entry: number, result: TaskResult): void {
    // A chunk may have gone ahead without an entry whose other agent had failed.
    if (!this.chunks.includes(chunk)) return;
    chunk.results[entry] = result;
    if ("sides" in result) this.sizers[entry].learn(chunk.count, result.seconds);
    else this.failedAt.set(result.agent, Math.min(chunk.first, this.failedAt.get(result.agent) ?? chunk.first));
  }
}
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
