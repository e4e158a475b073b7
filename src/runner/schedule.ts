/**
 * Decides which task of a run is next. The deals are cut into *chunks*, and each entry plays its share of a chunk in one
 * task or several. Chunks join the tally whole and in order, so neither the threads nor their timing change a figure.
 */

import { nextLook } from "../analysis/looks.js";
import { mergeResults } from "../analysis/merge.js";
import type { TaskResult } from "../analysis/played.js";
import { addChunk, type Chunk, faultsAfter, isAlive, type Tally } from "../analysis/tally.js";
import { seatsOf } from "../bots/task.js";
import type { EntryFault } from "../job/fault.js";
import {
  batchSizeOf,
  type Deals,
  entriesOf,
  gamesPerDeal,
  hasBot,
  hasModel,
  isProcess,
  type Job,
  modelBatchSize,
  overlapOf,
} from "../job/job.js";
import type { Log } from "../store/log.js";
import type { Executor } from "./executor.js";
import { type Assignment, HandOut } from "./hand-out.js";
import { TaskSizer } from "./task-sizer.js";
import { TimeLimit } from "./time-limit.js";
import { playsInTurn, type TurnTaking, turnTakingFor } from "./turn-taking.js";

/** A review costs less for each game, the more games it has at once. */
const REVIEWED_TASK_SECONDS = 0.7;

/** The rows of moves.csv take about 7 KB for each card, and wait in memory until their chunk is whole. */
const MOST_CARDS_WITH_MOVES = 1000;

/** How far one entry is with one chunk. */
interface EntryProgress {
  dealsHandedOut: number;
  tasksRunning: number;
  /** Its tasks' results, in order of their deals. */
  results: TaskResult[];
  done: boolean;
}

interface OpenChunk extends Chunk {
  /** By entry. */
  progress: EntryProgress[];
}

type Sizer = Pick<TaskSizer, "size" | "earned" | "learn">;

export interface RunHooks {
  /** Stops the run, which keeps the games that are finished. */
  signal?: AbortSignal;
  log?: Log;
  /** Called when a task ends, with its games divided by the number of entries. */
  onTask?(games: number): void;
  /** Called with the games of the tasks that the log held, divided by the number of entries. */
  onRestored?(games: number): void;
  /** Called when a task is logged, because its chunk must wait for other entries to have their turn. */
  onLogged?(entry: number): void;
  /** Called at each number of deals where a run until decided may stop. */
  isDecided?(): Promise<boolean>;
  /** Called after each chunk has joined the tally. */
  onChunk?(chunk: Chunk, games: number): void | Promise<void>;
}

function sizerFor(job: Job, executor: Executor, agents: readonly number[]): Sizer {
  const { taskDeals } = executor;
  if (taskDeals) return { size: taskDeals, earned: taskDeals, learn() {} };
  const seconds = job.review && job.kind === "bench" ? REVIEWED_TASK_SECONDS : executor.taskSeconds;
  const takesBatches = agents.some((agent) => isProcess(job.agents[agent]));
  const overlap = job.agents.some(({ kind }) => kind === "module") ? overlapOf(job, executor.capacity || 1) : 1;
  if (hasModel(job, agents)) return { size: modelBatchSize(job), earned: modelBatchSize(job), learn() {} };
  const most = job.perMove
    ? Math.ceil(MOST_CARDS_WITH_MOVES / agents.length / gamesPerDeal(job) / entriesOf(job).length)
    : undefined;
  return new TaskSizer(seconds, takesBatches ? batchSizeOf(job) : 1, overlap, most);
}

/** A task that answers from the log first, and adds to it. */
export function loggedTask(log: Log, agents: number[], deals: Deals): Required<Omit<Assignment, "onResult">> {
  const answers = log.answersOf(agents, deals);
  return {
    task: { seats: seatsOf(agents), ...deals, answers },
    keep(line) {
      // An executor may have to start the task again, and must then have these too.
      answers.push(line);
      log.keep(line);
    },
  };
}

class Schedule {
  private readonly entries: number[][];
  /** By entry. */
  private readonly sizers: Sizer[];
  private readonly lastDeal: number;
  private readonly timeLimit: TimeLimit;
  private readonly handOut: HandOut;
  private turns: TurnTaking;
  /** The oldest first. */
  private readonly chunks: OpenChunk[] = [];
  /** For each agent that has failed, the lowest deal where it did. */
  private readonly failedAt = new Map<number, number>();
  /** The first deal that no chunk has. */
  private nextDeal: number;

  constructor(
    private readonly job: Job,
    tally: Tally,
    private readonly executor: Executor,
    private readonly hooks: RunHooks,
  ) {
    this.entries = entriesOf(job);
    this.sizers = this.entries.map((agents) => sizerFor(job, executor, agents));
    this.lastDeal = job.games / gamesPerDeal(job);
    this.timeLimit = new TimeLimit(job, tally);
    this.handOut = new HandOut(executor, () => this.nextAssignment());
    this.turns = turnTakingFor(job, executor.capacity);
    this.nextDeal = tally.deals + 1;
    for (const [agent, fault] of tally.faults.entries()) if (fault) this.failedAt.set(agent, 0);
    if (hooks.log?.chunk) this.reopen(hooks.log.chunk);
    executor.onCapacity = () => {
      this.turns = turnTakingFor(job, executor.capacity);
      this.handOut.wake();
    };
  }

  /** Gives the chunks in order as they are finished. The caller adds each to the tally before it asks for the next. */
  async *finished(): AsyncGenerator<Chunk> {
    const { handOut } = this;
    const { signal } = this.hooks;
    signal?.addEventListener("abort", handOut.wake);
    try {
      while (!signal?.aborted) {
        for (const chunk of this.chunks) for (const entry of this.entries.keys()) this.closeIfDone(chunk, entry);
        handOut.fill();
        const [oldest] = this.chunks;
        if (!oldest) return;
        if (oldest.progress.every(({ done }) => done)) yield this.chunks.shift() as Chunk;
        else await handOut.change();
      }
    } finally {
      signal?.removeEventListener("abort", handOut.wake);
    }
  }

  /** Whether some entries wait for others to finish the chunk. */
  private get someWait(): boolean {
    return this.turns.atOnce < this.entries.length;
  }

  /** An entry sits out the deals that follow a failure of any of its agents. */
  private plays(entry: number, deal: number): boolean {
    return this.entries[entry].every((agent) => deal <= (this.failedAt.get(agent) ?? deal));
  }

  private hasMore({ first, count, progress }: OpenChunk, entry: number): boolean {
    const { dealsHandedOut } = progress[entry];
    return dealsHandedOut < count && this.plays(entry, first + dealsHandedOut);
  }

  private nextAssignment(): Assignment | undefined {
    const chunk = this.chunks.find((each) => this.nextEntry(each) !== undefined) ?? this.openChunk();
    return chunk && this.assign(chunk, this.nextEntry(chunk) as number);
  }

  /** Of the entries whose turn it is and that have deals left in the chunk, the one with the fewest tasks running. */
  private nextEntry(chunk: OpenChunk): number | undefined {
    const { progress } = chunk;
    const unfinished = [...progress.keys()].filter((entry) => !progress[entry].done);
    return unfinished
      .slice(0, this.turns.atOnce)
      .filter((entry) => this.hasMore(chunk, entry))
      .sort((a, b) => progress[a].tasksRunning - progress[b].tasksRunning)[0];
  }

  private openChunk(): OpenChunk | undefined {
    const dealsLeft = this.lastDeal - this.nextDeal + 1;
    const sizers = this.sizers.filter((_, entry) => this.plays(entry, this.nextDeal));
    if (dealsLeft <= 0 || sizers.length === 0 || this.chunks.length >= this.turns.openChunks) return undefined;
    // The last chunks shrink, so that the threads finish together, but not below a batch that a process has earned.
    const evenlySpread = Math.ceil((dealsLeft * sizers.length) / this.executor.capacity);
    const most = Math.max(evenlySpread, ...sizers.map(({ earned }) => earned));
    const wanted = this.turns.chunkDeals ?? Math.min(most, ...sizers.map(({ size }) => size));
    const untilLook = nextLook(this.job, this.someWait, this.nextDeal - 1) - this.nextDeal + 1;
    return this.addChunk(Math.min(dealsLeft, wanted, untilLook));
  }

  private addChunk(count: number): OpenChunk {
    const first = this.nextDeal;
    const progress = this.entries.map(
      (_, entry): EntryProgress => ({
        dealsHandedOut: 0,
        tasksRunning: 0,
        results: [],
        done: !this.plays(entry, first),
      }),
    );
    const chunk = { first, count, results: [], progress };
    this.chunks.push(chunk);
    this.nextDeal += count;
    return chunk;
  }

  /** Opens the chunk of a stopped run again. Of each entry's saved tasks, it takes those before the first gap. */
  private reopen({ first, count, tasks }: NonNullable<Log["chunk"]>): void {
    if (first !== this.nextDeal || first + count - 1 > this.lastDeal) return;
    const { progress } = this.addChunk(count);
    for (const { entry, task, result } of tasks.toSorted((a, b) => a.task.first - b.task.first)) {
      if (task.first !== first + progress[entry].dealsHandedOut) continue;
      progress[entry].dealsHandedOut += task.count;
      progress[entry].results.push(this.accept(entry, task, result));
      this.hooks.onRestored?.(this.meanGames(task.count));
    }
  }

  private assign(chunk: OpenChunk, entry: number): Assignment {
    const agents = this.entries[entry];
    const progress = chunk.progress[entry];
    const deals = {
      first: chunk.first + progress.dealsHandedOut,
      count: Math.min(chunk.count - progress.dealsHandedOut, this.sizers[entry].size),
    };
    const { log, onLogged } = this.hooks;
    const logged = log && hasBot(this.job, agents) ? loggedTask(log, agents, deals) : undefined;
    const needsLog =
      logged && (logged.task.answers?.length || hasModel(this.job, agents) || !this.timeLimit.areQuick(agents));
    const { task, keep }: Omit<Assignment, "onResult"> = needsLog
      ? logged
      : { task: { seats: seatsOf(agents), ...deals } };
    // Its result gets its place in the list now, since a later task may end first.
    const place = progress.results.length++;
    progress.dealsHandedOut += deals.count;
    progress.tasksRunning++;
    const onResult = (played: TaskResult): void => {
      const result = this.accept(entry, deals, played);
      if (this.someWait && "sides" in result) {
        log?.addTask(chunk, { entry, task: deals, result });
        onLogged?.(entry);
      }
      progress.results[place] = result;
      progress.tasksRunning--;
    };
    return { task: { ...task, secondsLeft: this.timeLimit.left(agents) }, keep, onResult };
  }

  /** Takes note of a task's result. It becomes a fault if an agent has now passed its time limit. */
  private accept(entry: number, { first, count }: Deals, played: TaskResult): TaskResult {
    const result = this.timeLimit.charge(this.entries[entry], played);
    this.hooks.onTask?.(this.meanGames(count));
    if ("sides" in result) {
      this.sizers[entry].learn(count, result.seconds, result.batchSize);
      return result;
    }
    const deal = result.fault.game ?? first - 1;
    this.failedAt.set(result.agent, Math.min(deal, this.failedAt.get(result.agent) ?? deal));
    const fault: EntryFault = { ...result.fault, entry: this.entries[entry], deals: { first, count } };
    return { ...result, fault };
  }

  /** One entry's deals, as games for each entry. */
  private meanGames(deals: number): number {
    return (deals * gamesPerDeal(this.job)) / this.entries.length;
  }

  private closeIfDone(chunk: OpenChunk, entry: number): void {
    const progress = chunk.progress[entry];
    if (progress.done || progress.tasksRunning > 0 || this.hasMore(chunk, entry)) return;
    // An entry that stopped because its agent failed in another one has no result.
    const hasResult = progress.dealsHandedOut === chunk.count || progress.results.some((result) => "fault" in result);
    if (hasResult) chunk.results[entry] = mergeResults(progress.results, gamesPerDeal(this.job));
    progress.done = true;
    progress.results = [];
    if (this.someWait) this.executor.release?.(this.entries[entry]);
  }
}

/**
 * Plays a job's remaining games into `tally`, and returns the tally to report. If every entry has a failed agent, that is
 * a copy with the faults and no games. `tally` itself then stays at its last good chunk, where a resume can try again.
 */
export async function playJob(job: Job, tally: Tally, executor: Executor, hooks: RunHooks): Promise<Tally> {
  const isDecided = async (): Promise<boolean | undefined> => {
    const isLook = job.untilDecided && nextLook(job, playsInTurn(job), tally.deals - 1) === tally.deals;
    return isLook && hooks.isDecided?.();
  };
  if (job.untilDecided && (await isDecided())) return tally;
  for await (const chunk of new Schedule(job, tally, executor, hooks).finished()) {
    const faults = faultsAfter(tally, chunk);
    if (!isAlive(tally, faults)) {
      tally.stoppedBy = faults.flatMap((fault, agent) =>
        fault && !tally.faults[agent] ? { agent, kind: fault.kind } : [],
      );
      return { ...tally, deals: 0, faults };
    }
    if (faults.some(Boolean) && !tally.faults.some(Boolean)) tally.beforeFailure = structuredClone(tally);
    tally.faults = faults;
    addChunk(job, tally, chunk);
    await hooks.onChunk?.(chunk, tally.deals * gamesPerDeal(job));
    if (await isDecided()) break;
  }
  return tally;
}
