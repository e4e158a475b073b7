/** Saved runs, and what `compare --json` prints of them. */

import type { Comparison, Result, Share } from "../analysis/record.js";
import type { Rules } from "../engine/rules.js";

export interface SavedRun {
  path: string;
  result: Result;
  /** If the run kept its games: an agent's total in each, or in a match the first agent's half-points against this opponent. */
  byDeal?(name: string): Promise<Uint16Array>;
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
  /** In matches, whom the agent played. The means and their difference are then shares of games won, from 0 to 1. */
  opponent?: string;
  /** These two have the largest change first. */
  boxes: Moved[];
  habits: Moved[];
}

/** One agent in one run. */
export interface RunFigures {
  name: string;
  failure?: string;
  mean: number | null;
  ci95: Comparison["ci95"];
  luckFree?: { mean: number; ci95: Comparison["ci95"] };
  /** In a match, its share of all its games, luck-free where that is known. */
  share?: Share;
}

/** For each agent of one run, its comparison with the first run in which it has figures. */
export const sinceFirst = (comparisons: readonly RunComparison[], run: number): RunComparison[] =>
  comparisons
    .filter(({ runs: [, to] }) => to === run)
    .filter(
      ({ agents, opponent }, at, all) =>
        all.findIndex((other) => other.agents[1] === agents[1] && other.opponent === opponent) === at,
    );

export interface ComparedRuns {
  kind: "compare";
  version: 1;
  release: string;
  command: string;
  rules: Rules;
  runs: (Pick<Result, "kind" | "seed" | "games" | "complete"> & {
    path: string;
    failed: string[];
    agents: RunFigures[];
  })[];
  comparisons: RunComparison[];
  /** Why `--fail-if-worse` fails, if it would. */
  regressions: string[];
  warnings: string[];
}
