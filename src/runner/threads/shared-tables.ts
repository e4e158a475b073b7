/** The solver's tables in shared memory, and the threads that help to fill them. */

import { Worker } from "node:worker_threads";
import type { RuleTables } from "../../engine/rule-tables.js";
import type { Rules } from "../../engine/rules.js";
import { packaged } from "../../paths.js";
import { passProgress } from "../../solver/backward-pass.js";
import { Solver } from "../../solver/solver.js";
import type { Solve, TableMemory } from "../../solver/solves.js";
import { allocate, tableKey } from "../../solver/solves.js";
import { TableMemories } from "../../solver/table-memories.js";
import { SHARED } from "./shared-allocator.js";
import { threadCount } from "./thread-count.js";

/** A helper is started for each so much work, since it takes part of that to start and to warm up. */
const SECONDS_A_HELPER = 0.5;

export interface HelperData {
  rules: Rules;
  tables: Map<string, TableMemory>;
  solve: Solve;
}

export class SharedTables {
  readonly memories: TableMemories;
  private readonly helpers = new Map<Worker, string>();

  constructor(
    private readonly solver: Solver,
    /** How many more threads there is room for. */
    private readonly spare: () => number,
    declared: readonly Solve[] = [],
  ) {
    const distinct = new Map(declared.map((solve) => [tableKey(solve), solve]));
    this.memories = new TableMemories(
      new Map([...distinct].map(([key, solve]) => [key, allocate(solver.states(), solve, SHARED)])),
    );
  }

  readonly share = (solve: Solve): TableMemory =>
    this.memories.of(solve, () => allocate(this.solver.states(), solve, SHARED));

  readonly help = (solve: Solve, seconds: number): void => {
    const [key, tables] = [tableKey(solve), this.memories.byKey];
    const helping = [...this.helpers.values()].filter((each) => each === key).length;
    const wanted = tables.has(key) ? Math.min(this.spare(), Math.floor(seconds / SECONDS_A_HELPER)) : 0;
    for (let count = helping; count < wanted; count++)
      this.startHelper({ rules: this.solver.tables.rules, tables, solve });
  };

  get helped(): boolean {
    return this.helpers.size > 0;
  }

  /** How far the solve is that threads are now sharing, from 0 to 1; undefined if there is none. */
  progress(): number | undefined {
    return [...this.memories.byKey.values()]
      .map(({ passState }) => passProgress(passState))
      .find((done) => done !== undefined);
  }

  async close(): Promise<void> {
    this.memories.clear();
    await Promise.all([...this.helpers.keys()].map((helper) => helper.terminate()));
  }

  /** It is no pool's thread, because it must start while this one is busy. If it fails, the others do its part. */
  private startHelper(workerData: HelperData): void {
    const helper = new Worker(packaged("runner/threads/helper.js"), { workerData, execArgv: [] });
    this.helpers.set(helper, tableKey(workerData.solve));
    helper
      .on("error", () => {})
      .on("exit", () => this.helpers.delete(helper))
      .unref();
  }
}

/** A solver on this thread whose long solves take this many threads. */
export class ThreadedSolver {
  readonly solver: Solver;
  private readonly shared: SharedTables;

  constructor(tables: RuleTables, threads?: number) {
    const spare = threadCount(threads) - 1;
    this.solver = new Solver(
      tables,
      {},
      { share: (solve) => this.shared.share(solve), help: (solve, seconds) => this.shared.help(solve, seconds) },
    );
    this.shared = new SharedTables(this.solver, () => spare);
  }

  close(): Promise<void> {
    this.solver.dispose();
    return this.shared.close();
  }
}

export async function withThreadedSolver<Result>(
  tables: RuleTables,
  threads: number | undefined,
  use: (solver: Solver) => Promise<Result>,
): Promise<Result> {
  const threaded = new ThreadedSolver(tables, threads);
  try {
    return await use(threaded.solver);
  } finally {
    await threaded.close();
  }
}
