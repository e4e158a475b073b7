/** Saved runs, and what `compare --json` prints of them. */

import type { Rules } from "../../engine/rules.js";
import type { BenchResult, Comparison } from "../record.js";

export interface SavedRun {
  path: string;
  result: BenchResult;
  /** An agent's total in each game, if the run kept them. */
  totalsOf?(agent: string): Promise<Uint16Array>;
}

/** Points a game in the earlier run and in the later one. */
export interface Moved {
  name: string;
  a: number;
  b: number;
}

/** `a` is the agent of the earlier run. */
export interface RunComparison extends Omit<Comparison, "method"> {
  method: Comparison["method"] | "unpaired";
  /** The places of the two runs in `runs`, the agent's name in each, and the means that were compared. */
  runs: number[];
  agents: string[];
  means: number[];
  /** These two have the largest change first. */
  boxes: Moved[];
  leaks: Moved[];
}

export interface ComparedRuns {
  rules: Rules;
  runs: (Pick<BenchResult, "kind" | "seed" | "games" | "complete"> & { path: string; failed: string[] })[];
  comparisons: RunComparison[];
  /** Why `--fail-if-worse` fails, if it would. */
  regressions: string[];
  warnings: string[];
}
