import { availableParallelism } from "node:os";
import type { PoolSetup } from "../../bots/task.js";
import { modulesOf } from "../../bots/task.js";
import { RunError } from "../../common/errors.js";
import type { Mover } from "../../engine/driver.js";
import { AgentFault } from "../../job/fault.js";
import { hasBot } from "../../job/job.js";
import type { SolverMemory } from "../../solver/solver.js";
import type { Pool, PoolSize, ResultOf, Work } from "./messages.js";
import { isLight } from "./pool-memory.js";
import { PoolProcess } from "./pool-process.js";
import { hasPairPools, RunTables } from "./run-tables.js";
import { ThreadPool } from "./thread-pool.js";

const BUILT_IN_POOL = "built-in";

/** The games that make a thread worth starting at once: in a pool that is light, in most others, and in a reviewed match. */
const GAMES_A_THREAD = { fast: 100_000, slow: 2000, raced: 200 };

type Setup = Omit<PoolSetup, "playing">;

function sizeOf(setup: PoolSetup, most: number): PoolSize {
  const { playing, games = 0 } = setup;
  const worthwhile = Math.ceil(
    (games * playing.length) /
      GAMES_A_THREAD[isLight(setup) ? "fast" : setup.review && setup.kind === "match" ? "raced" : "slow"],
  );
  return { first: Math.max(1, Math.min(worthwhile, most, availableParallelism())), most };
}

/**
 * Starts threads for an entry on first use. An entry with a user's bot gets threads of its own, so that nothing a bot
 * does can reach another entry. The built-in agents share theirs.
 */
export class Pools {
  /** The most recently used last. */
  private readonly open = new Map<string, { pool: Pool; busy: number }>();
  private readonly closing = new Set<Promise<void>>();
  private closed = false;
  private readonly tables: RunTables | undefined;

  /** With more bots than `mostLoaded`, the pools that have rested longest are closed. */
  constructor(
    readonly setup: Setup,
    private readonly threads = 1,
    private readonly mostLoaded = Number.POSITIVE_INFINITY,
  ) {
    this.tables = hasPairPools(setup) ? new RunTables(setup, threads) : undefined;
  }

  /** `sparing` starts a new pool with one thread, whatever its work. */
  run<Asked extends Work>(work: Asked, sparing = false): Promise<ResultOf<Asked>> {
    const inPool = (): Promise<ResultOf<Asked>> => this.runInPool(work, sparing);
    return this.tables && work.agents.length > 1 ? this.tables.run(work.agents, inPool) : inPool();
  }

  /** Starts an entry's threads ahead of its first task, unless it may have to wait for tables. */
  warm(agents: number[]): void {
    if (!this.tables) this.use(agents, false);
  }

  private async runInPool<Asked extends Work>(work: Asked, sparing: boolean): Promise<ResultOf<Asked>> {
    const used = this.use(work.agents, sparing);
    used.busy++;
    try {
      const result = await used.pool.run(work);
      // Closing kills a bot's process. A caller would take that for a crash, and start the bot again to look into it.
      this.checkOpen();
      return result as ResultOf<Asked>;
    } finally {
      used.busy--;
    }
  }

  /** Gives an agent's moves in one game that the caller runs. There must be one thread, which remembers the game. */
  mover(agent: number): Mover {
    let asked = 0;
    return async (game) => {
      const result = await this.run({
        agents: [agent],
        secondsLeft: null,
        game: game.snapshot(),
        fresh: asked++ === 0,
      });
      if ("fault" in result) throw new AgentFault(agent, result.fault);
      return result.move;
    };
  }

  solving(): number | undefined {
    return [this.tables?.solving(), ...[...this.open.values()].map(({ pool }) => pool.solving())].find(
      (done) => done !== undefined,
    );
  }

  solverMemory(): SolverMemory | undefined {
    return [...this.open.values()].find(({ pool }) => pool.memory)?.pool.memory;
  }

  /** Unloads an entry's bots. */
  release(agents: readonly number[]): void {
    if (hasBot(this.setup, agents)) this.closePool(agents.join());
  }

  async close(): Promise<void> {
    this.closed = true;
    for (const key of this.open.keys()) this.closePool(key);
    await Promise.all([...this.closing, this.tables?.close()]);
  }

  private use(agents: number[], sparing: boolean): { pool: Pool; busy: number } {
    this.checkOpen();
    const key = hasBot(this.setup, agents) ? agents.join() : BUILT_IN_POOL;
    const used = this.open.get(key) ?? { pool: this.start(agents, sparing), busy: 0 };
    this.open.delete(key);
    this.open.set(key, used);
    const loaded = [...this.open].filter(([each]) => each !== BUILT_IN_POOL);
    const resting = loaded.find(([each, { busy }]) => busy === 0 && each !== key);
    if (resting && loaded.length > this.mostLoaded) this.closePool(resting[0]);
    return used;
  }

  private checkOpen(): void {
    if (this.closed) throw new RunError("The run was stopped.");
  }

  private start(agents: number[], sparing: boolean): Pool {
    const builtIn = [...this.setup.agents.keys()].filter((agent) => !hasBot(this.setup, [agent]));
    const setup = { ...this.setup, playing: hasBot(this.setup, agents) ? agents : builtIn };
    const size = sparing ? { first: 1, most: this.threads } : sizeOf(setup, this.threads);
    const here = modulesOf(setup).length === 0;
    return new (here ? ThreadPool : PoolProcess)(setup, size, this.tables?.given(setup.playing, here));
  }

  private closePool(key: string): void {
    const closing = this.open.get(key)?.pool.close();
    this.open.delete(key);
    if (!closing) return;
    this.closing.add(closing);
    void closing.then(() => this.closing.delete(closing));
  }
}
