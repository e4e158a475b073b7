/** Why `--fail-if-worse` fails. It passes only what it could check. */

import { type AgentResult, isBot, isScored } from "../analysis/record.js";
import { listed } from "../common/text.js";
import { isUnchanged, type Matched } from "./matching.js";
import { type RunComparison, type SavedRun, sinceFirst } from "./record.js";

/** A bot that loses more only because its opponent has improved is no worse than it was. */
function regressionOf(runs: SavedRun[], comparison: RunComparison): string[] {
  const { a, agents, opponents, changedOpponents = [] } = comparison;
  const [earlier, later] = comparison.runs.map((run) => runs[run]);
  const own = [earlier, later].map(({ result }, at) =>
    result.agents.find(({ name }) => name === agents[at]),
  ) as Matched;
  // Only a bot can change unseen, through a file that we do not know of.
  if (isUnchanged(own) && !isBot(own[1])) return [];
  const counted = changedOpponents.length > 0 ? comparison.againstUnchanged : comparison;
  if (!counted && !isUnchanged(own)) {
    const others = listed(changedOpponents, "and");
    return [
      `${agents[1]} could not be checked, since ${others} changed too. Play both of its versions against one that stays the same.`,
    ];
  }
  if (counted?.better !== a) return [];
  const unchanged = opponents?.filter((name) => !changedOpponents.includes(name));
  const against = unchanged ? ` against ${unchanged.join(", ")}` : "";
  return [`${agents[1]} is surely worse${against} in ${later.path} than in ${earlier.path}.`];
}

export function regressionsOf(runs: SavedRun[], comparisons: RunComparison[]): string[] {
  const { path, result } = runs[runs.length - 1];
  const changes = sinceFirst(comparisons, runs.length - 1);
  const found = [
    ...(result.agents as AgentResult[])
      .filter((agent) => !isScored(agent))
      .map(({ name, failure }) =>
        failure ? `${name} failed in ${path}: ${failure.kind}.` : `${name} has no games in ${path}.`,
      ),
    ...changes.flatMap((comparison) => regressionOf(runs, comparison)),
  ];
  if (found.length > 0 || changes.length > 0) return found;
  return [`Nothing could be checked, since no agent of ${path} has figures in an earlier run.`];
}
