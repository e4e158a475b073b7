/** Sets each saved run against every earlier one, agent by agent. */

import { exactComparison } from "../analysis/exact-result.js";
import type { AgentResult, Comparison, Result, Verdict } from "../analysis/record.js";
import { bestShare, isScored } from "../analysis/record.js";
import type { EstimatedPair } from "../analysis/verdicts.js";
import { verdicts } from "../analysis/verdicts.js";
import { commandLine } from "../common/command-line.js";
import { badInput, InputError } from "../common/errors.js";
import { option } from "../common/phrase.js";
import { RELEASE } from "../common/release.js";
import { describeRules, sameGame } from "../engine/rules.js";
import { pairsOf } from "../job/job.js";
import { contestsOf, matching, sameOpponents } from "./contests.js";
import { differenceOf } from "./difference.js";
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

function checkMatching(runs: SavedRun[]): void {
  const first = runs[0];
  const last = runs[runs.length - 1];
  if (
    last.result.kind === "match" &&
    runs.slice(0, -1).every(({ result }) => sameOpponents(result, last.result).length === 0)
  )
    throw new InputError(
      `${first.path} and ${last.path} have no opponent in common. Name your bot first, and then the same opponents in both.`,
    );
  if (runs.slice(0, -1).some(({ result }) => matching(result, last.result).length > 0)) return;
  throw badInput`${first.path} and ${last.path} have no agent's name in common. Give the agent one label in both, as in ${option("agents", ["mine=./bot.ts"])}.`;
}

async function comparisonsOf(runs: SavedRun[]): Promise<RunComparison[]> {
  const labels = runs.map(({ path }, at) =>
    runs.some((other, place) => other.path === path && place !== at) ? `${path} #${at + 1}` : path,
  );
  const pairs: (Omit<RunComparison, keyof Verdict> & EstimatedPair & { exact?: Comparison })[] = [];
  for (const places of pairsOf(runs.length)) {
    const [earlier, later] = places.map((place) => runs[place]);
    for (const {
      agents: [one, other],
      measures,
      opponent,
    } of contestsOf(earlier, later)) {
      const found = await differenceOf(measures[0], measures[1]);
      const [a, b] = [one, other].map(({ name }, side) => `${name} (${labels[places[side]]})`);
      pairs.push({
        a,
        b,
        difference: found.estimate.mean,
        ...found,
        runs: places,
        agents: [one.name, other.name],
        boxes: boxesMoved(one, other, earlier.result.rules),
        ...leaksMoved(one, other),
        opponent,
        exact: found.method === "exact" ? exactComparison({ ...one, name: a }, { ...other, name: b }) : undefined,
      });
    }
  }
  const sampled = pairs.filter(({ exact }) => !exact);
  const judged = verdicts(sampled, 0);
  return pairs.map((pair) => {
    const { estimate: _, identical: __, exact, ...rest } = pair;
    return { ...rest, ...(exact ?? judged[sampled.indexOf(pair)]) };
  });
}

function regressionsOf(runs: SavedRun[], comparisons: RunComparison[]): string[] {
  const { path, result } = runs[runs.length - 1];
  const worse = sinceFirst(comparisons, runs.length - 1).filter(({ better, a }) => better === a);
  const unscored = (result.kind === "match" ? result.agents.slice(0, 1) : result.agents).filter(
    (agent) => !isScored(agent),
  );
  return [
    ...unscored.map(({ name, failure }) =>
      failure ? `${name} failed in ${path}: ${failure.kind}.` : `${name} has no games in ${path}.`,
    ),
    ...worse.map(
      ({ agents, opponent, runs: [from] }) =>
        `${agents[1]} is surely worse${opponent ? ` against ${opponent}` : ""} in ${path} than in ${runs[from].path}.`,
    ),
  ];
}

/** Those of a run's agents that another run has too. */
const inCommon = (own: Result, other: Result): AgentResult[] =>
  [...matching(own, other), ...(own.kind === "match" ? sameOpponents(own, other) : [])].map(([agent]) => agent);

/** The agents that several earlier runs have, and the last one lacks. */
function droppedFrom(runs: SavedRun[]): string[] {
  const last = runs[runs.length - 1].result;
  const lacking = runs.slice(0, -1).flatMap(({ result }) => {
    const matched = inCommon(result, last);
    return result.agents.filter((agent) => !matched.includes(agent)).map(({ name }) => name);
  });
  return [...new Set(lacking.filter((name, at) => lacking.indexOf(name) !== at))];
}

function warningsOf(runs: SavedRun[]): string[] {
  return runs.flatMap(({ path, result }, at) => {
    const matched = runs.flatMap((other, place) => (place === at ? [] : inCommon(result, other.result)));
    const alone = result.agents.filter((agent) => !matched.includes(agent)).map(({ name }) => name);
    const failed = result.kind === "match" ? result.agents.slice(1).filter(({ failure }) => failure) : [];
    const dropped = at < runs.length - 1 ? [] : droppedFrom(runs);
    return [
      ...(dropped.length > 0 ? [`${path} no longer has ${dropped.join(", ")}.`] : []),
      ...(result.complete ? [] : [`${path} is incomplete.`]),
      ...failed.map(({ name }) => `The opponent ${name} failed in ${path}, so its games are left out.`),
      ...(result.kind === "match" || result.target === undefined
        ? []
        : [`${path} has a target of ${result.target}, but compare judges only by the mean.`]),
      ...(alone.length > 0
        ? [`Only ${path} has ${alone.join(", ")}${result.kind === "match" ? ", as it is there" : ""}.`]
        : []),
    ];
  });
}

function figuresOf(result: Result, { name, failure, mean = null, ci95 = null, review }: AgentResult): RunFigures {
  if (result.kind === "match") {
    const row = result.ranking.find((each) => each.name === name);
    const share = row && { share: bestShare(row).share, ci95: bestShare(row).ci95 };
    return { name, failure: failure?.kind, mean, ci95, share };
  }
  return {
    name,
    failure: failure?.kind,
    mean,
    ci95,
    luckFree: review ? { mean: review.mean, ci95: review.ci95 } : undefined,
  };
}

export async function compareRuns(runs: SavedRun[]): Promise<ComparedRuns> {
  checkKinds(runs);
  checkRules(runs);
  checkMatching(runs);
  const comparisons = await comparisonsOf(runs);
  return {
    kind: "compare",
    version: 1,
    release: RELEASE,
    command: commandLine("compare", {}, ...runs.map(({ path }) => path)),
    rules: runs[0].result.rules,
    runs: runs.map(({ path, result, result: { kind, seed, games, complete, agents } }) => ({
      path,
      kind,
      seed,
      games,
      complete,
      failed: agents.filter(({ failure }) => failure).map(({ name }) => name),
      agents: agents.map((agent) => figuresOf(result, agent)),
    })),
    comparisons,
    regressions: regressionsOf(runs, comparisons),
    warnings: warningsOf(runs),
  };
}
