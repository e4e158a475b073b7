/** What every kind of comparison says of its runs. */

import type { Origin } from "../analysis/origin.js";
import type { Result } from "../analysis/record.js";
import { commandLine, type Flags } from "../common/command-line.js";
import { RELEASE } from "../common/release.js";
import { plural } from "../report/format.js";
import type { SavedRun } from "./record.js";

export interface CompareOrigin extends Origin {
  kind: "compare";
  version: 1;
}

export type RunFacts = Pick<Result, "kind" | "seed" | "games" | "complete"> & { path: string };

export const originOf = (runs: readonly SavedRun[], flags: Flags = {}): CompareOrigin => ({
  kind: "compare",
  version: 1,
  release: RELEASE,
  command: commandLine("compare", flags, ...runs.map(({ path }) => path)),
  rules: runs[0].result.rules,
});

export const runFacts = ({ path, result: { kind, seed, games, complete } }: SavedRun): RunFacts => ({
  path,
  kind,
  seed,
  games,
  complete,
});

export const sampleText = ({ games, seed }: RunFacts): string =>
  games === null ? "exact" : `${plural(games, "game")}, seed ${seed}`;

export const runWarnings = ({ path, result }: SavedRun): string[] => [
  ...(result.complete ? [] : [`${path} is incomplete.`]),
  ...("target" in result ? [`${path} has a target of ${result.target}, but compare judges only by the mean.`] : []),
];

/** The optimal mean, where the run has it: from a review, or from the exact figures of `optimal`. */
export function optimumIn({ result: { kind, agents } }: SavedRun): number | undefined {
  if (kind === "exact") return agents.find(({ source }) => source.toLowerCase() === "optimal")?.mean ?? undefined;
  return agents.find(({ review }) => review)?.review?.optimalMean;
}
