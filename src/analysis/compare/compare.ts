/** Sets each saved run against every earlier one, agent by agent. */

import { commandLine } from "../../common/command-line.js";
import { badInput } from "../../common/errors.js";
import { option } from "../../common/phrase.js";
import { RELEASE } from "../../common/release.js";
import { describeRules, sameGame } from "../../engine/rules.js";
import { pairsOf } from "../../job/job.js";
import { exactComparison } from "../exact-result.js";
import type { AgentResult, BenchResult, Comparison, Verdict } from "../record.js";
import { isScored } from "../record.js";
import type { EstimatedPair } from "../verdicts.js";
import { verdicts } from "../verdicts.js";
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

/** The agents of one name; or else the only agent of each. */
function matching({ agents: earlier }: BenchResult, { agents: later }: BenchResult): AgentResult[][] {
  if (earlier.length === 1 && later.length === 1) return [[earlier[0], later[0]]];
  return earlier.flatMap((agent) =>
    later.filter(({ name }) => name === agent.name).map((namesake) => [agent, namesake]),
  );
}

function checkMatching(runs: SavedRun[]): void {
  const [first, last] = [runs[0], runs[runs.length - 1]];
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
    for (const [one, other] of matching(earlier.result, later.result)) {
      if (!isScored(one) || !isScored(other)) continue;
      const found = await differenceOf({ run: earlier, agent: one }, { run: later, agent: other });
      const [a, b] = [one, other].map(({ name }, side) => `${name} (${labels[places[side]]})`);
      pairs.push({
        ...{ a, b, difference: found.estimate.mean, ...found, runs: places, agents: [one.name, other.name] },
        boxes: boxesMoved(one, other, earlier.result.rules),
        leaks: leaksMoved(one, other),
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
  const unscored = result.agents.filter((agent) => !isScored(agent));
  return [
    ...unscored.map(({ name, failure }) =>
      failure ? `${name} failed in ${path}: ${failure.kind}.` : `${name} has no games in ${path}.`,
    ),
    ...worse.map(({ agents, runs: [from] }) => `${agents[1]} is surely worse in ${path} than in ${runs[from].path}.`),
  ];
}

/** The agents that several earlier runs have, and the last one lacks. */
function droppedFrom(runs: SavedRun[]): string[] {
  const last = runs[runs.length - 1].result;
  const lacking = runs.slice(0, -1).flatMap(({ result }) => {
    const matched = matching(result, last).map(([own]) => own);
    return result.agents.filter((agent) => !matched.includes(agent)).map(({ name }) => name);
  });
  return [...new Set(lacking.filter((name, at) => lacking.indexOf(name) !== at))];
}

function warningsOf(runs: SavedRun[]): string[] {
  return runs.flatMap(({ path, result }, at) => {
    const matched = runs.flatMap((other, place) =>
      place === at ? [] : matching(result, other.result).map(([own]) => own),
    );
    const alone = result.agents.filter((agent) => !matched.includes(agent)).map(({ name }) => name);
    const dropped = at < runs.length - 1 ? [] : droppedFrom(runs);
    return [
      ...(dropped.length > 0 ? [`${path} no longer has ${dropped.join(", ")}.`] : []),
      ...(result.complete ? [] : [`${path} is incomplete.`]),
      ...(result.target === undefined
        ? []
        : [`${path} has a target of ${result.target}, but compare judges only by the mean.`]),
      ...(alone.length > 0 ? [`Only ${path} has ${alone.join(", ")}.`] : []),
    ];
  });
}

function figuresOf({ name, failure, mean = null, ci95 = null, review }: AgentResult): RunFigures {
  return {
    name,
    failure: failure?.kind,
    mean,
    ci95,
    luckFree: review ? { mean: review.mean, ci95: review.ci95 } : undefined,
  };
}

export async function compareRuns(runs: SavedRun[]): Promise<ComparedRuns> {
  checkRules(runs);
  checkMatching(runs);
  const comparisons = await comparisonsOf(runs);
  return {
    kind: "compare",
    version: 1,
    release: RELEASE,
    command: commandLine("compare", {}, ...runs.map(({ path }) => path)),
    rules: runs[0].result.rules,
    runs: runs.map(({ path, result: { kind, seed, games, complete, agents } }) => ({
      ...{ path, kind, seed, games, complete },
      failed: agents.filter(({ failure }) => failure).map(({ name }) => name),
      agents: agents.map(figuresOf),
    })),
    comparisons,
    regressions: regressionsOf(runs, comparisons),
    warnings: warningsOf(runs),
  };
}
