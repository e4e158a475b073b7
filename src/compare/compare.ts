/** Sets each saved run against every earlier one, agent by agent. */

import { exactComparison } from "../analysis/exact-result.js";
import type { AgentResult, Comparison, Result, Verdict } from "../analysis/record.js";
import { bestShare } from "../analysis/record.js";
import type { EstimatedPair } from "../analysis/verdicts.js";
import { verdicts } from "../analysis/verdicts.js";
import { solverFor } from "../api/solvers.js";
import { pairsOf } from "../job/job.js";
import { checkKinds, checkMatching } from "./checks.js";
import { contestsOf } from "./contests.js";
import { type Difference, differenceOf } from "./difference.js";
import { matching } from "./matching.js";
import { isByShare } from "./measures.js";
import { boxesMoved, leaksMoved, seatsMoved } from "./moved.js";
import { optimumIn, originOf, runFacts, runWarnings } from "./origin.js";
import type { ComparedRuns, RunComparison, RunFigures, SavedRun } from "./record.js";
import { regressionsOf } from "./regressions.js";

type Judged = Difference & EstimatedPair;
type Found = Omit<RunComparison, keyof Verdict> & { main: Judged; unchanged?: Judged; exact?: Comparison };

function differencesOf(runs: SavedRun[], places: number[]): Found[] {
  const [earlier, later] = places.map((place) => runs[place]);
  const labels = places.map((at) => {
    const { path } = runs[at];
    return runs.filter((other) => other.path === path).length > 1 ? `${path} #${at + 1}` : path;
  });
  const found: Found[] = [];
  for (const { agents, measures, opponents, changed, againstUnchanged } of contestsOf(runs, earlier, later)) {
    const [one, other] = agents;
    const [a, b] = agents.map(({ name }, side) => `${name} (${labels[side]})`);
    const main = { a, b, ...differenceOf(measures[0], measures[1]) };
    found.push({
      a,
      b,
      difference: main.estimate.mean,
      method: main.method,
      means: main.means,
      runs: places,
      agents: [one.name, other.name],
      boxes: boxesMoved(one, other, earlier.result.rules),
      habits: leaksMoved(one, other),
      seats: seatsMoved(earlier.result, later.result),
      opponents,
      changedOpponents: changed,
      main,
      unchanged: againstUnchanged && { a, b, ...differenceOf(againstUnchanged[0], againstUnchanged[1]) },
      exact: main.method === "exact" ? exactComparison({ ...one, name: a }, { ...other, name: b }) : undefined,
    });
  }
  return found;
}

function comparisonsOf(runs: SavedRun[]): RunComparison[] {
  const all = pairsOf(runs.length).flatMap((places) => differencesOf(runs, places));
  const sampled = all.filter(({ exact }) => !exact);
  const judged = verdicts(
    sampled.map(({ main }) => main),
    0,
  );
  const judgedUnchanged = verdicts(
    sampled.map(({ main, unchanged }) => unchanged ?? main),
    0,
  );
  return all.map((found) => {
    const { main: _, unchanged, exact, ...rest } = found;
    const at = sampled.indexOf(found);
    if (!unchanged) return { ...rest, ...(exact ?? judged[at]) };
    const { ci95, better } = judgedUnchanged[at];
    const againstUnchanged = { difference: unchanged.estimate.mean, means: unchanged.means, ci95, better };
    return { ...rest, ...judged[at], againstUnchanged };
  });
}

/** By run, then by agent: a number that follows an agent from run to run. */
function idsOf(runs: SavedRun[]): number[][] {
  const ids = new Map<AgentResult, number>();
  return runs.map((run, at) => {
    const matched = runs.slice(0, at).flatMap((earlier) => matching(runs, earlier, run));
    return run.result.agents.map((agent) => {
      const own = matched.filter(([, later]) => later === agent).map(([earlier]) => earlier);
      const before = own.find(({ name }) => name === agent.name) ?? own.at(-1);
      ids.set(agent, before ? (ids.get(before) as number) : ids.size);
      return ids.get(agent) as number;
    });
  });
}

function figuresOf(result: Result, agent: AgentResult, id: number): RunFigures {
  const { name, failure, mean = null, ci95 = null, review } = agent;
  const figures = { name, id, failure: failure?.kind, forgiven: agent.forgiven, mean, ci95 };
  if (!isByShare(result))
    return { ...figures, luckFree: review ? { mean: review.mean, ci95: review.ci95 } : undefined };
  const row = result.ranking.find((each) => each.name === name);
  if (!row) return figures;
  const [share, plainShare] = [bestShare(row), row].map((of) => ({ share: of.share, ci95: of.ci95 }));
  return { ...figures, share, plainShare };
}

function isReviewed(result: Result): boolean {
  if (result.kind === "match") return isByShare(result) && result.ranking.some(({ review }) => review);
  return result.kind === "exact" || result.agents.some(({ review }) => review);
}

/** A review has it already, which saves a solve. */
function optimalMeanOf(runs: SavedRun[]): number | undefined {
  const [{ result }] = runs;
  if (result.kind === "match") return undefined;
  return runs.map(optimumIn).find((mean) => mean !== undefined) ?? solverFor(result.rules).solution().optimalMean;
}

/** The runs have one set of rules. Only a chart needs the optimal mean. */
export function compareRuns(runs: SavedRun[], forChart: boolean): ComparedRuns {
  checkKinds(runs);
  checkMatching(runs);
  const comparisons = comparisonsOf(runs);
  const ids = idsOf(runs);
  return {
    ...originOf(runs),
    runs: runs.map(({ result }, run) => ({
      ...runFacts(runs[run]),
      reviewed: isReviewed(result),
      failed: result.agents.filter(({ failure }) => failure).map(({ name }) => name),
      agents: result.agents.map((agent, at) => figuresOf(result, agent, ids[run][at])),
    })),
    comparisons,
    optimalMean: forChart ? optimalMeanOf(runs) : undefined,
    regressions: regressionsOf(runs, comparisons),
    warnings: runs.flatMap(runWarnings),
  };
}
