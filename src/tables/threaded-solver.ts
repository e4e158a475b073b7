import type { RuleTables } from "../engine/rule-tables.js";
import { Solver } from "../solver/solver.js";
import { type StoreOptions, TableStore } from "./store.js";
import { threadCount } from "./thread-count.js";

/** A solver on this thread with a store of its own, whose long solves take this many threads. */
export class ThreadedSolver {
  readonly solver: Solver;
  readonly store: TableStore;

  constructor(tables: RuleTables, threads?: number, options: StoreOptions = {}) {
    const spare = threadCount(threads) - 1;
    this.store = new TableStore(tables.rules, { spareThreads: () => spare, ...options });
    this.solver = new Solver(tables, {}, { source: this.store });
  }

  close(): Promise<void> {
    this.solver.dispose();
    return this.store.close();
  }
}

export async function withThreadedSolver<Result>(
  tables: RuleTables,
  threads: number | undefined,
  use: (solver: Solver) => Promise<Result>,
): Promise<Result> {
  const threaded = new ThreadedSolver(tables, threads, { oneQuestion: true });
  try {
    return await use(threaded.solver);
  } finally {
    await threaded.close();
  }
}
