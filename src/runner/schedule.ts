import { nextLook } from "../analysis/looks.js";
import { mergeResults } from "../analysis/merge.js";
import type { TaskResult } from "../analysis/played.js";
import { addChunk, type Chunk, faultsAfter, isAlive, type Tally } from "../analysis/tally.js";
import type { Task } from "../bots/task.js";
import { MOST_BOXES } from "../engine/rules.js";
import { entriesOf, gamesPerDeal, isProcess, type Job } from "../job/job.js";
import type { Part, Pending } from "../store/pending.js";
import { ChunkSizer } from "./chunk-sizer.js";
import { type Executor, isCrowded, MOST_LOADED } from "./executor.js";
import { TimeLimit } from "./time-limit.js";

/** Chunks held for each task in hand. This bounds memory while one slow task holds up those after it. */
const WINDOW = 4;
/** A review costs less for each game, the more games it has at once. */
const REVIEWED_TASK_SECONDS = 0.7;
/** What the results of a crowd's chunk may take up until its last entry has played. */
const CROWD_BYTES = 2 ** 28;

/** How far one entry is with one chunk. */
interface Share {
  handedOut: number;
  running: number;
  /** Its tasks' results, in order of their deals. */
  parts: TaskResult[];
  done: boolean;
}

interface OpenChunk extends Chunk {
  shares: Share[];
}

export interface RunHooks {
  /** Stops the run, which keeps the games that are finished. */
  signal?: AbortSignal;
  /** What a crowd had played of the next chunk when the run was last stopped. */
  pending?: Pending;
  /** Called when a task ends, with its games as a share of those that all entries play on these deals. */
  onTask?(games: number): void;
  /** Called with each task that a crowd has played, since its chunk takes long to finish. */
  onPart?(chunk: Chunk, part: Part): void | Promise<void>;
  /** Asked at each of the job's looks, with the tally as it then stands. */
  isDecided?(): Promise<boolean>;
  /** Called after each chunk has joined the tally. */
  onChunk?(chunk: Chunk, games: number): void | Promise<void>;
}

/** A crowd's chunk is as long as memory allows, so that each bot is loaded once and plays as it would alone. */
function crowdChunk(job: Job): number {
  const bytesPerDeal = 2 * gamesPerDeal(job) ** 2 + (job.review ? 4 : 0) + (job.perGame ? MOST_BOXES + 5 : 0);
  return Math.floor(CROWD_BYTES / bytesPerDeal / entriesOf(job).length);
}

/**
 * Hands out tasks as the executor has room, and gives back whole chunks in order of game number. A few entries take
 * turns over short chunks. In a crowd, a few at a time play all of a long chunk, and are then unloaded.
 */
class Schedule {
  private readonly entries: number[][];
  private readonly sizers: ChunkSizer[];
  private readonly deals: number;
  private readonly crowded: boolean;
  private readonly timeLimit: TimeLimit;
  private readonly chunks: OpenChunk[] = [];
  /** For each agent that has failed, the lowest deal where it did. */
  private readonly failedAt = new Map<number, number>();

  private nextDeal: number;
  private running = 0;
  private error: unknown;
  private wake = (): void => {};

  constructor(
    private readonly job: Job,
    tally: Tally,
    private readonly executor: Executor,
    private readonly hooks: RunHooks,
  ) {
    this.entries = entriesOf(job);
    this.sizers = this.entries.map((agents) => {
      const batches = agents.some((agent) => isProcess(job.agents[agent]));
      return new ChunkSizer(job.review ? REVIEWED_TASK_SECONDS : executor.taskSeconds, batches ? job.batchSize : 1);
    });
    this.deals = job.games / gamesPerDeal(job);
    this.crowded = isCrowded(job);
    this.timeLimit = new TimeLimit(job, tally);
    this.nextDeal = tally.deals + 1;
    for (const [agent, fault] of tally.faults.entries()) if (fault) this.failedAt.set(agent, 0);
    if (hooks.pending) this.reopen(hooks.pending);
    executor.onCapacity = () => this.wake();
  }

  /** The caller adds each chunk to the tally before it asks for the next. */
  async *finished(): AsyncGenerator<Chunk> {
    const { signal } = this.hooks;
    const wake = (): void => this.wake();
    signal?.addEventListener("abort", wake);
    try {
      while (!signal?.aborted) {
        if (this.error) throw this.error;
        this.handOut();
        const [oldest] = this.chunks;
        if (!oldest) return;
        if (oldest.shares.every(({ done }) => done)) yield this.chunks.shift() as Chunk;
        else
          await new Promise<void>((resolve) => {
            this.wake = resolve;
          });
      }
    } finally {
      signal?.removeEventListener("abort", wake);
    }
  }

  /** An entry sits out the deals that follow a failure of either agent. */
  private plays(entry: number, deal: number): boolean {
    return this.entries[entry].every((agent) => deal <= (this.failedAt.get(agent) ?? deal));
  }

  private hasMore({ first, count, shares }: OpenChunk, entry: number): boolean {
    const { handedOut } = shares[entry];
    return handedOut < count && this.plays(entry, first + handedOut);
  }

  private handOut(): void {
    for (const chunk of this.chunks) for (const entry of this.entries.keys()) this.closeIfDone(chunk, entry);
    while (this.running < this.executor.capacity) {
      const chunk = this.chunks.find((each) => this.nextEntry(each) !== undefined) ?? this.openChunk();
      if (!chunk) return;
      void this.start(chunk, this.nextEntry(chunk) as number);
    }
  }

  /** Of the entries that may be loaded, the one with the fewest tasks running. */
  private nextEntry(chunk: OpenChunk): number | undefined {
    const { shares } = chunk;
    const unfinished = [...shares.keys()].filter((entry) => !shares[entry].done);
    const loaded = this.crowded ? unfinished.slice(0, Math.min(MOST_LOADED, this.executor.capacity)) : unfinished;
    return loaded
      .filter((entry) => this.hasMore(chunk, entry))
      .sort((a, b) => shares[a].running - shares[b].running)[0];
  }

  private openChunk(): OpenChunk | undefined {
    const { capacity } = this.executor;
    const left = this.deals - this.nextDeal + 1;
    const sizers = this.sizers.filter((_, entry) => this.plays(entry, this.nextDeal));
    if (left <= 0 || sizers.length === 0 || this.chunks.length >= (this.crowded ? 1 : WINDOW * capacity))
      return undefined;
    // The last chunks shrink, so that the threads finish together.
    const fairShare = Math.max(Math.ceil((left * sizers.length) / capacity), ...sizers.map(({ earned }) => earned));
    const wanted = this.crowded ? crowdChunk(this.job) : Math.min(fairShare, ...sizers.map(({ size }) => size));
    return this.addChunk(
      Math.min(left, wanted, nextLook(this.job, this.crowded, this.nextDeal - 1) - this.nextDeal + 1),
    );
  }

  private addChunk(count: number): OpenChunk {
    const shares = this.entries.map(
      (_, entry): Share => ({ handedOut: 0, running: 0, parts: [], done: !this.plays(entry, this.nextDeal) }),
    );
    this.chunks.push({ first: this.nextDeal, count, results: [], shares });
    this.nextDeal += count;
    return this.chunks[this.chunks.length - 1];
  }

  /** Takes each entry's saved tasks for as long as they follow on. */
  private reopen({ first, count, parts }: Pending): void {
    if (first !== this.nextDeal || first + count - 1 > this.deals) return;
    const { shares } = this.addChunk(count);
    for (const { entry, task, result } of parts.toSorted((a, b) => a.task.first - b.task.first)) {
      if (task.first !== first + shares[entry].handedOut) continue;
      shares[entry].handedOut += task.count;
      shares[entry].parts.push(this.accept(task, entry, result));
    }
  }

  private async start(chunk: OpenChunk, entry: number): Promise<void> {
    const [agents, share] = [this.entries[entry], chunk.shares[entry]];
    const count = Math.min(chunk.count - share.handedOut, this.sizers[entry].size);
    const task: Task = {
      agents,
      first: chunk.first + share.handedOut,
      count,
      secondsLeft: this.timeLimit.left(agents),
    };
    const part = share.parts.length++;
    share.handedOut += count;
    share.running++;
    this.running++;
    try {
      const result = this.accept(task, entry, await this.executor.run(task));
      if (this.crowded && "sides" in result) await this.hooks.onPart?.(chunk, { entry, task, result });
      share.parts[part] = result;
      share.running--;
    } catch (error) {
      this.error ??= error;
    }
    this.running--;
    this.wake();
  }

  private accept({ agents, first, count }: Part["task"], entry: number, played: TaskResult): TaskResult {
    const result = this.timeLimit.charge(agents, played);
    if ("sides" in result) this.sizers[entry].learn(count, result.seconds);
    else
      this.failedAt.set(
        result.agent,
        Math.min(result.fault.game ?? first - 1, this.failedAt.get(result.agent) ?? this.deals),
      );
    this.hooks.onTask?.((count * gamesPerDeal(this.job)) / this.entries.length);
    return result;
  }

  private closeIfDone(chunk: OpenChunk, entry: number): void {
    const share = chunk.shares[entry];
    if (share.done || share.running > 0 || this.hasMore(chunk, entry)) return;
    const whole = share.handedOut === chunk.count || share.parts.some((part) => "fault" in part);
    if (whole) chunk.results[entry] = mergeResults(share.parts);
    share.done = true;
    share.parts = [];
    if (this.crowded) this.executor.release?.(this.entries[entry]);
  }
}

/**
 * Plays a job's remaining games into `tally`, and returns the tally to report. Faults that leave nobody to play
 * are in that one alone: `tally` stays at the last good game, where a later run can try again.
 */
export async function playJob(job: Job, tally: Tally, executor: Executor, hooks: RunHooks): Promise<Tally> {
  const isOver = async (): Promise<boolean | undefined> =>
    nextLook(job, isCrowded(job), tally.deals - 1) === tally.deals && hooks.isDecided?.();
  if (job.margin !== undefined && (await isOver())) return tally;
  for await (const chunk of new Schedule(job, tally, executor, hooks).finished()) {
    const faults = faultsAfter(tally, chunk);
    if (!isAlive(tally, faults)) return { ...tally, deals: 0, faults };
    tally.faults = faults;
    addChunk(job, tally, chunk);
    await hooks.onChunk?.(chunk, tally.deals * gamesPerDeal(job));
    if (job.margin !== undefined && (await isOver())) break;
  }
  return tally;
}
