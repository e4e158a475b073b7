import { nextLook } from "../analysis/looks.js";
import { mergeResults } from "../analysis/merge.js";
import type { TaskResult } from "../analysis/played.js";
import { addChunk, type Chunk, faultsAfter, isAlive, type Tally } from "../analysis/tally.js";
import type { Task } from "../bots/task.js";
import { entriesOf, gamesPerDeal, isProcess, type Job } from "../job/job.js";
import type { Part, Pending } from "../store/pending.js";
import { ChunkSizer } from "./chunk-sizer.js";
import type { Executor } from "./executor.js";
import { TimeLimit } from "./time-limit.js";
import type { TurnTaking } from "./turn-taking.js";
import { playsInTurn, turnTakingFor } from "./turn-taking.js";

/** A review costs less for each game, the more games it has at once. */
const REVIEWED_TASK_SECONDS = 0.7;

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
  /** What had been played of the next chunk when the run was last stopped. */
  pending?: Pending;
  /** Called when a task ends, with its games as a share of those that all entries play on these deals. */
  onTask?(games: number): void;
  /** Called with each task of a chunk that takes long to finish, because some entries wait their turn. */
  onPart?(chunk: Chunk, part: Part): void | Promise<void>;
  /** Asked at each of the job's looks, with the tally as it then stands. */
  isDecided?(): Promise<boolean>;
  /** Called after each chunk has joined the tally. */
  onChunk?(chunk: Chunk, games: number): void | Promise<void>;
}

/** Hands out tasks as the executor has room, and gives back whole chunks in order of game number. */
class Schedule {
  private readonly entries: number[][];
  private readonly sizers: Pick<ChunkSizer, "size" | "earned" | "learn">[];
  private readonly deals: number;
  private turns: TurnTaking;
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
      if (executor.taskDeals) return { size: executor.taskDeals, earned: executor.taskDeals, learn() {} };
      const batches = agents.some((agent) => isProcess(job.agents[agent]));
      return new ChunkSizer(
        job.review && job.kind === "bench" ? REVIEWED_TASK_SECONDS : executor.taskSeconds,
        batches ? job.batchSize : 1,
      );
    });
    this.deals = job.games / gamesPerDeal(job);
    this.turns = turnTakingFor(job, executor.capacity);
    this.timeLimit = new TimeLimit(job, tally);
    this.nextDeal = tally.deals + 1;
    for (const [agent, fault] of tally.faults.entries()) if (fault) this.failedAt.set(agent, 0);
    if (hooks.pending) this.reopen(hooks.pending);
    executor.onCapacity = () => {
      this.turns = turnTakingFor(job, executor.capacity);
      this.wake();
    };
  }

  private get someWait(): boolean {
    return this.turns.atOnce < this.entries.length;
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
    return unfinished
      .slice(0, this.turns.atOnce)
      .filter((entry) => this.hasMore(chunk, entry))
      .sort((a, b) => shares[a].running - shares[b].running)[0];
  }

  private openChunk(): OpenChunk | undefined {
    const { capacity } = this.executor;
    const left = this.deals - this.nextDeal + 1;
    const sizers = this.sizers.filter((_, entry) => this.plays(entry, this.nextDeal));
    if (left <= 0 || sizers.length === 0 || this.chunks.length >= this.turns.openChunks) return undefined;
    // The last chunks shrink, so that the threads finish together.
    const fairShare = Math.max(Math.ceil((left * sizers.length) / capacity), ...sizers.map(({ earned }) => earned));
    const wanted = this.turns.chunkDeals ?? Math.min(fairShare, ...sizers.map(({ size }) => size));
    return this.addChunk(
      Math.min(left, wanted, nextLook(this.job, this.someWait, this.nextDeal - 1) - this.nextDeal + 1),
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
      if (this.someWait && "sides" in result) await this.hooks.onPart?.(chunk, { entry, task, result });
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
    if ("sides" in result) this.sizers[entry].learn(count, result.seconds, result.batchSize);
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
    if (this.someWait) this.executor.release?.(this.entries[entry]);
  }
}

/**
 * Plays a job's remaining games into `tally`, and returns the tally to report. Faults that leave nobody to play
 * are in that one alone: `tally` stays at the last good game, where a later run can try again.
 */
export async function playJob(job: Job, tally: Tally, executor: Executor, hooks: RunHooks): Promise<Tally> {
  const isOver = async (): Promise<boolean | undefined> =>
    nextLook(job, playsInTurn(job), tally.deals - 1) === tally.deals && hooks.isDecided?.();
  if (job.margin !== undefined && (await isOver())) return tally;
  for await (const chunk of new Schedule(job, tally, executor, hooks).finished()) {
    const faults = faultsAfter(tally, chunk);
    if (!isAlive(tally, faults)) {
      tally.stoppedBy = faults.flatMap((fault, agent) =>
        fault && !tally.faults[agent] ? { agent, kind: fault.kind } : [],
      );
      return { ...tally, deals: 0, faults };
    }
    tally.faults = faults;
    addChunk(job, tally, chunk);
    await hooks.onChunk?.(chunk, tally.deals * gamesPerDeal(job));
    if (job.margin !== undefined && (await isOver())) break;
  }
  return tally;
}
