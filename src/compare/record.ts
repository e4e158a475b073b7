/** Saved runs, and what `compare --json` prints of them. */

import type { Comparison, Forgiven, Result, Share } from "../analysis/record.js";
import type { CompareOrigin, RunFacts } from "./origin.js";

export interface SavedRun {
  path: string;
  result: Result;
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
  /** In matches, the opponents that both runs have. The means and their difference are then shares of games won, from 0 to 1. */
  opponents?: string[];
  /** Those of them that are not the same program in both runs. */
  changedOpponents?: string[];
  /** If only some have changed: the same comparison against the others, which is the one that counts for `regressions`. */
  againstUnchanged?: Pick<Comparison, "difference" | "ci95" | "better"> & { means: number[] };
  /** These two have the largest change first. */
  boxes: Moved[];
  habits: Moved[];
  /** Where one agent has every seat, its mean is compared, and these are the shares of the seats. */
  seats?: Share[][];
}

/** One agent in one run. */
export interface RunFigures {
  name: string;
  /** The same number for one agent in every run, whatever it is called there. */
  id: number;
  failure?: string;
  forgiven?: Forgiven;
  mean: number | null;
  ci95: Comparison["ci95"];
  luckFree?: { mean: number; ci95: Comparison["ci95"] };
  /** In a match, its share of all its games: luck-free where that is known, and plain. */
  share?: Share;
  plainShare?: Share;
}

/**
 * For each agent of one run, its comparison with the first run in which it has figures. If it had another name there,
 * also that with the first run in which it had this one.
 */
export function sinceFirst(comparisons: readonly RunComparison[], run: number): RunComparison[] {
  const all = comparisons.filter(({ runs: [, to] }) => to === run);
  return all.filter((pair) => {
    const own = all.filter(({ agents }) => agents[1] === pair.agents[1]);
    return pair === own[0] || pair === own.find(({ agents: [a, b] }) => a === b);
  });
}

export interface ComparedRuns extends CompareOrigin {
  runs: (RunFacts & {
    reviewed: boolean;
    failed: string[];
    agents: RunFigures[];
  })[];
  comparisons: RunComparison[];
  /** The highest mean that the rules allow. Matches have none. */
  optimalMean?: number;
  /** Why `--fail-if-worse` fails, if it would. */
  regressions: string[];
  warnings: string[];
}
