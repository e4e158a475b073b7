/**
 * Runs work on this machine. An entry with a user's bot gets a pool of threads to itself, so that nothing a bot does can
 * reach another entry. The built-in agents share one pool. Each pool starts on first use.
 */

import { availableParallelism } from "node:os";
import type { Answer, Keep } from "../../analysis/answers.js";
import { agentsIn, type LoadResult, modulesOf, type PoolSetup, type Seat } from "../../bots/task.js";
import { RunError } from "../../common/errors.js";
import { range, sum } from "../../common/numbers.js";
import type { Mover } from "../../engine/driver.js";
import { AgentFault } from "../../job/fault.js";
import { hasBot, hasModel, overlapOf } from "../../job/job.js";
import type { TableSource } from "../../solver/table-source.js";
import type { Executor } from "../executor.js";
import { Semaphore } from "../semaphore.js";
import { MOST_LOADED, playsInTurn } from "../turn-taking.js";
import type { Pool, PoolSize, ResultOf, Work } from "./messages.js";
import { isLight } from "./pool-memory.js";
import { PoolProcess } from "./pool-process.js";
import { RunTables } from "./run-tables.js";
import { ThreadPool } from "./thread-pool.js";

const BUILT_IN_POOL = "built-in";

/** How many games make a thread worth starting at once. More threads join later if the work keeps them busy. */
const GAMES_A_THREAD = { light: 100_000, usual: 2000, reviewedMatch: 200 };

/** A whole job, or for single moves only its lineup. */
export type ExecutorSetup = Omit<PoolSetup, "playing" | "apart" | "runFolder">;

function firstThreads(setup: PoolSetup, most: number): number {
  const { playing, games = 0, review, kind } = setup;
  let gamesAThread = review && kind === "match" ? GAMES_A_THREAD.reviewedMatch : GAMES_A_THREAD.usual;
  if (isLight(setup)) gamesAThread = GAMES_A_THREAD.light;
  if (modulesOf(setup).length > 0 && setup.batchSize) gamesAThread = setup.overlap ?? 1;
  const worthwhile = Math.ceil((games * playing.length) / gamesAThread);
  return Math.max(1, Math.min(worthwhile, most, availableParallelism()));
}

interface OpenPool {
  pool: Pool;
  /** How many requests it is working on. */
  busy: number;
}

export class LocalExecutor implements Executor {
  readonly taskSeconds = 0.1;
  /** By `keyOf`, the most recently used last. */
  private readonly open = new Map<string, OpenPool>();
  private readonly closing = new Set<Promise<void>>();
  /** The keys of the entries whose modules play apart. */
  private readonly apart = new Set<string>();
  private readonly runTables: RunTables | undefined;
  /** The pools of a job with many bots are loaded a few at a time, and each starts with one thread. */
  private readonly inTurn: boolean;
  /** With fewer games at once than threads, a task needs one of these unless its modules are known to answer at once. */
  private readonly permits: Semaphore<number> | undefined;
  private readonly answerAtOnce = new Set<number>();
  private closed = false;

  /** `capacity` is the number of threads. */
  constructor(
    readonly setup: ExecutorSetup,
    readonly capacity = 1,
  ) {
    const { kind, agents, batchSize = capacity } = setup;
    if (batchSize < capacity) this.permits = new Semaphore(range(batchSize));
    this.inTurn = kind !== undefined && playsInTurn({ ...setup, kind });
    const botsHaveSeveralPools =
      kind === "match" && !setup.seats && agents.length > 2 && hasBot(setup, [...agents.keys()]);
    if (botsHaveSeveralPools) this.runTables = new RunTables(setup, capacity);
  }

  /** Starts an entry's threads ahead of its first task, unless it may have to wait its turn or for a table. */
  warm(agents: number[]): this {
    if (!this.inTurn && !this.runTables) this.poolFor(agents);
    return this;
  }

  run<Asked extends Work>(work: Asked, keep?: Keep): Promise<ResultOf<Asked>> {
    const agents = agentsIn(work);
    const mayWait = agents.some((agent) => this.setup.agents[agent].kind === "module" && !this.answerAtOnce.has(agent));
    const now = (): Promise<ResultOf<Asked>> => this.runNow(work, keep);
    const start = (): Promise<ResultOf<Asked>> => (mayWait && this.permits ? this.permits.with(now) : now());
    return this.runTables ? this.runTables.whenReady(agents, start) : start();
  }

  /** Loads the seats' agents, and tells what the first is. */
  load(seats: Seat[]): Promise<LoadResult> {
    return this.run({ seats, load: true });
  }

  /** Gives an agent's moves in one game that the caller runs. There must be one thread, which remembers the game. */
  mover(agent: number, onMove?: (answers: Answer[], seconds: number) => void): Mover {
    let asked = 0;
    return async (game) => {
      const result = await this.run({ seats: [{ agent }], game: game.snapshot(), fresh: asked++ === 0 });
      if ("fault" in result) throw new AgentFault(agent, result.fault);
      onMove?.(result.answers, result.seconds);
      return result.answers[result.answers.length - 1].move as number;
    };
  }

  solving(): number | undefined {
    const pools = [...this.open.values()].map(({ pool }) => pool.solving());
    return this.runTables?.solving() ?? pools.find((done) => done !== undefined);
  }

  moves(): number {
    return sum([...this.open.values()].map(({ pool }) => pool.moves()));
  }

  tableSource(): TableSource | undefined {
    return [...this.open.values()].find(({ pool }) => pool.store)?.pool.store;
  }

  release(agents: readonly number[]): void {
    if (hasBot(this.setup, agents)) this.closePool(this.keyOf(agents));
  }

  async close(): Promise<void> {
    this.closed = true;
    for (const key of this.open.keys()) this.closePool(key);
    await Promise.all(this.closing);
    await this.runTables?.close();
  }

  private async runNow<Asked extends Work>(work: Asked, keep?: Keep): Promise<ResultOf<Asked>> {
    const agents = agentsIn(work);
    const used = this.poolFor(agents);
    used.busy++;
    const reply = await used.pool.run(work, keep).finally(() => used.busy--);
    // Closing kills a bot's process, which must not pass for a crash of the bot.
    this.checkOpen();
    for (const [place, { waits }] of "sides" in reply ? reply.sides.entries() : [])
      if (waits === false) this.answerAtOnce.add(agents[place]);
    if (!("doubt" in reply)) return reply as ResultOf<Asked>;
    // Any of the modules may be at fault, so each now gets its own process. The old pool's other tasks come back here too.
    const key = this.keyOf(agents);
    if (!this.apart.has(key)) this.closePool(key);
    this.apart.add(key);
    return this.runNow(work, keep);
  }

  private keyOf(agents: readonly number[]): string {
    return hasBot(this.setup, agents) ? agents.join() : BUILT_IN_POOL;
  }

  private poolFor(agents: number[]): OpenPool {
    this.checkOpen();
    const key = this.keyOf(agents);
    const used = this.open.get(key) ?? { pool: this.start(agents), busy: 0 };
    this.open.delete(key);
    this.open.set(key, used);
    const withBots = [...this.open].filter(([each]) => each !== BUILT_IN_POOL);
    const idleLongest = withBots.find(([each, { busy }]) => busy === 0 && each !== key);
    if (this.inTurn && idleLongest && withBots.length > MOST_LOADED) this.closePool(idleLongest[0]);
    return used;
  }

  private start(agents: number[]): Pool {
    const builtIn = [...this.setup.agents.keys()].filter((agent) => !hasBot(this.setup, [agent]));
    const playing = hasBot(this.setup, agents) ? [...new Set(agents)] : builtIn;
    const setup: PoolSetup = {
      ...this.setup,
      playing,
      runFolder: this.runTables?.folder,
      overlap: overlapOf(this.setup, this.capacity),
    };
    // The first module stays with the pool's threads, and so has that process to itself.
    if (this.apart.has(this.keyOf(agents))) setup.apart = modulesOf(setup).slice(1);
    const most = hasModel(setup, playing) ? 1 : this.capacity;
    const size: PoolSize = { first: this.inTurn ? 1 : firstThreads(setup, most), most };
    return modulesOf(setup).length === 0 ? new ThreadPool(setup, size) : new PoolProcess(setup, size);
  }

  private closePool(key: string): void {
    const closing = this.open.get(key)?.pool.close();
    this.open.delete(key);
    if (!closing) return;
    this.closing.add(closing);
    void closing.then(() => this.closing.delete(closing));
  }

  private checkOpen(): void {
    if (this.closed) throw new RunError("The run was stopped.");
  }
}
