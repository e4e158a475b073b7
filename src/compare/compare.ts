/** Sets each saved run against every earlier one, agent by agent. */

import { exactComparison } from "../analysis/exact-result.js";
import type { AgentResult, Comparison, Result, Verdict } from "../analysis/record.js";
import { bestShare, isScored } from "../analysis/record.js";
import type { EstimatedPair } from "../analysis/verdicts.js";
import { verdicts } from "../analysis/verdicts.js";
import { solverFor } from "../api/solvers.js";
import { commandLine } from "../common/command-line.js";
import { badInput, InputError } from "../common/errors.js";
import { option } from "../common/phrase.js";
import { RELEASE } from "../common/release.js";
import { describeRules, sameGame } from "../engine/rules.js";
import { pairsOf } from "../job/job.js";
import { contestsOf } from "./contests.js";
import { type Difference, differenceOf } from "./difference.js";
import { matching } from "./matching.js";
import { boxesMoved, leaksMoved } from "./moved.js";
import type { ComparedRuns, RunComparison, RunFigures, SavedRun } from "./record.js";
import { sinceFirst } from "./record.js";

function checkRules([first, ...rest]: SavedRun[]): void {
  const other = rest.find(({ result }) => !sameGame(result.rules, first.result.rules));
  if (!other) return;
  const [one, two] = [first, other].map(({ result }) => describeRules(result.rules));
  const how = one === two ? `have different boxes` : `are under different rules: ${one} and ${two}`;
  throw badInput`${first.path} and ${other.path} ${how}. Run one again with the other's ${option("rules")}.`;
}

function checkKinds(runs: SavedRun[]): void {
  const [match, other] = [true, false].map((wanted) => runs.find(({ result }) => (result.kind === "match") === wanted));
  if (match && other)
    throw new InputError(
      `${match.path} is the result of match, and ${other.path} is not. Compare matches only with matches.`,
    );
}

/** A share at a table cannot be split by opponent, so two tables must seat the same agents. */
function checkTables(runs: SavedRun[]): void {
  const [first, ...rest] = runs;
  const seatsOf = ({ result }: SavedRun): number | undefined => (result.kind === "match" ? result.seats : undefined);
  const seats = seatsOf(first);
  for (const run of rest) {
    const both = `${first.path} and ${run.path}`;
    if (seatsOf(run) !== seats)
      throw badInput`${both} have tables of different sizes. Run one again with the other's ${option("seats")}.`;
    if (!seats) continue;
    const matched = matching(runs, first, run);
    const lasts = [first, run].map(({ result }) => result.agents.at(-1));
    const sameFiller = matched.length === seats || matched.some(([a, b]) => a === lasts[0] && b === lasts[1]);
    if (!sameFiller || [first, run].some(({ result }) => result.agents.length !== matched.length))
      throw new InputError(
        `${both} seat other agents, so their shares cannot be compared. Seat the same ones in both.`,
      );
  }
}

function checkMatching(runs: SavedRun[]): void {
  const first = runs[0];
  const last = runs[runs.length - 1];
  const most = Math.max(...runs.slice(0, -1).map((run) => matching(runs, run, last).length));
  if (last.result.kind === "match" && most < 2)
    throw new InputError(
      `${first.path} and ${last.path} have no opponent in common. Give the same agents the same names in both.`,
    );
  if (most > 0) return;
  throw badInput`${first.path} and ${last.path} have no agent's name in common. Give the agent one label in both, as in ${option("agents", ["mine=./bot.ts"])}.`;
}

type Judged = Difference & EstimatedPair;
type Found = Omit<RunComparison, keyof Verdict> & { main: Judged; unchanged?: Judged; exact?: Comparison };

async function differencesOf(runs: SavedRun[], places: number[]): Promise<Found[]> {
  const [earlier, later] = places.map((place) => runs[place]);
  const labels = places.map((at) => {
    const { path } = runs[at];
    return runs.filter((other) => other.path === path).length > 1 ? `${path} #${at + 1}` : path;
  });
  const found: Found[] = [];
  for (const { agents, measures, opponents, changed, againstUnchanged } of contestsOf(runs, earlier, later)) {
    const [one, other] = agents;
    const [a, b] = agents.map(({ name }, side) => `${name} (${labels[side]})`);
    const main = { a, b, ...(await differenceOf(measures[0], measures[1])) };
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
      opponents,
      changedOpponents: changed,
      main,
      unchanged: againstUnchanged && { a, b, ...(await differenceOf(againstUnchanged[0], againstUnchanged[1])) },
      exact: main.method === "exact" ? exactComparison({ ...one, name: a }, { ...other, name: b }) : undefined,
    });
  }
  return found;
}

async function comparisonsOf(runs: SavedRun[]): Promise<RunComparison[]> {
  const all: Found[] = [];
  for (const places of pairsOf(runs.length)) all.push(...(await differencesOf(runs, places)));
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

/** A bot that loses more only because its opponent has improved is no worse than it was. */
function regressionOf(runs: SavedRun[], comparison: RunComparison): string[] {
  const { a, agents, opponents, changedOpponents = [] } = comparison;
  const unchanged = opponents?.filter((name) => !changedOpponents.includes(name));
  const counted = changedOpponents.length > 0 ? comparison.againstUnchanged : comparison;
  if (counted?.better !== a) return [];
  const [from, to] = comparison.runs.map((run) => runs[run].path);
  return [
    `${agents[1]} is surely worse${unchanged ? ` against ${unchanged.join(", ")}` : ""} in ${to} than in ${from}.`,
  ];
}

function regressionsOf(runs: SavedRun[], comparisons: RunComparison[]): string[] {
  const { path, result } = runs[runs.length - 1];
  const unscored = (result.agents as AgentResult[]).filter((agent) => !isScored(agent));
  return [
    ...unscored.map(({ name, failure }) =>
      failure ? `${name} failed in ${path}: ${failure.kind}.` : `${name} has no games in ${path}.`,
    ),
    ...sinceFirst(comparisons, runs.length - 1).flatMap((comparison) => regressionOf(runs, comparison)),
  ];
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

function warningsOf(runs: SavedRun[], ids: number[][]): string[] {
  const last = runs.length - 1;
  const runsWith = (id: number): number[] => [...ids.keys()].filter((run) => ids[run].includes(id));
  const namesIn = (run: number, test: (places: number[]) => boolean): string[] =>
    runs[run].result.agents.filter((_, agent) => test(runsWith(ids[run][agent]))).map(({ name }) => name);
  const dropped = runs
    .slice(0, -1)
    .flatMap((_, run) => namesIn(run, (places) => places.length > 1 && places.at(-1) === run));
  return runs.flatMap(({ path, result }, run) => {
    const alone = namesIn(run, (places) => places.length === 1);
    return [
      run === last && dropped.length > 0 && `${path} no longer has ${dropped.join(", ")}.`,
      !result.complete && `${path} is incomplete.`,
      "target" in result && `${path} has a target of ${result.target}, but compare judges only by the mean.`,
      alone.length > 0 && `Only ${path} has ${alone.join(", ")}.`,
    ].filter((warning) => warning !== false);
  });
}

function figuresOf(result: Result, agent: AgentResult, id: number): RunFigures {
  const { name, failure, mean = null, ci95 = null, review } = agent;
  const figures = { name, id, failure: failure?.kind, forgiven: agent.forgiven, mean, ci95 };
  if (result.kind !== "match")
    return { ...figures, luckFree: review ? { mean: review.mean, ci95: review.ci95 } : undefined };
  const row = result.ranking.find((each) => each.name === name);
  if (!row) return figures;
  const [share, plainShare] = [bestShare(row), row].map((of) => ({ share: of.share, ci95: of.ci95 }));
  return { ...figures, share, plainShare };
}

function isReviewed(result: Result): boolean {
  if (result.kind === "match") return result.ranking.some(({ review }) => review);
  return result.kind === "exact" || result.agents.some(({ review }) => review);
}

/** A review has it already, which saves a solve. */
function optimalMeanOf(runs: SavedRun[]): number | undefined {
  const results = runs.flatMap(({ result }) => (result.kind === "match" ? [] : [result]));
  const known = results.flatMap(({ agents }) => agents).find(({ review }) => review)?.review?.optimalMean;
  return known ?? (results[0] && solverFor(results[0].rules).solution().optimalMean);
}

/** Only a chart needs the optimal mean. */
export async function compareRuns(runs: SavedRun[], forChart: boolean): Promise<ComparedRuns> {
  checkKinds(runs);
  checkRules(runs);
  checkTables(runs);
  checkMatching(runs);
  const comparisons = await comparisonsOf(runs);
  const ids = idsOf(runs);
  return {
    kind: "compare",
    version: 1,
    release: RELEASE,
    command: commandLine("compare", {}, ...runs.map(({ path }) => path)),
    rules: runs[0].result.rules,
    runs: runs.map(({ path, result, result: { kind, seed, games, complete, agents } }, run) => ({
      path,
      kind,
      seed,
      games,
      complete,
      reviewed: isReviewed(result),
      failed: agents.filter(({ failure }) => failure).map(({ name }) => name),
      agents: agents.map((agent, at) => figuresOf(result, agent, ids[run][at])),
    })),
    comparisons,
    optimalMean: forChart ? optimalMeanOf(runs) : undefined,
    regressions: regressionsOf(runs, comparisons),
    warnings: warningsOf(runs, ids),
  };
}
