import type { Solve, TableMemory } from "./solve.js";
import type { States } from "./states.js";

/** Where a solver's tables come from, when they are not its own. `tables/store.ts` is the one that Node has. */
export interface TableSource {
  /** A table's memory, which other threads or an earlier run may have filled. Refuses one that is too large. */
  memoryFor(solve: Solve, states: States): TableMemory;
  /** Whether an earlier run has stored this table. */
  isStored(solve: Solve): boolean;
  /** Hears that about this much work is about to start on a table. `handout` is its pass's, if that has one. */
  help(solve: Solve, seconds: number, handout?: () => object): void;
  /** Hears that about this much work on a table is done. */
  filled(solve: Solve, seconds: number): void;
}
