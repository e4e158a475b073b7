/** What saved runs must have in common to be compared. */

import { badInput, InputError } from "../common/errors.js";
import { option } from "../common/phrase.js";
import { describeRules, sameGame } from "../engine/rules.js";
import { matching } from "./matching.js";
import { isByShare } from "./measures.js";
import type { SavedRun } from "./record.js";

/** The first run whose rules are not those of the first of all. */
export const underOtherRules = ([first, ...rest]: readonly SavedRun[]): SavedRun | undefined =>
  rest.find(({ result }) => !sameGame(result.rules, first.result.rules));

/** `why` says what needs one set of rules. */
export function checkRules(runs: readonly SavedRun[], why: string): void {
  const other = underOtherRules(runs);
  if (!other) return;
  const [one, two] = [runs[0], other].map(({ result }) => describeRules(result.rules));
  const how = one === two ? `have different boxes` : `are under different rules: ${one} and ${two}`;
  throw badInput`${runs[0].path} and ${other.path} ${how}. ${why} Run one again with the other's ${option("rules")}.`;
}

const seatsOf = ({ result }: SavedRun): number | undefined => (result.kind === "match" ? result.seats : undefined);

export function checkKinds(runs: readonly SavedRun[]): void {
  const [match, other] = [true, false].map((wanted) => runs.find(({ result }) => (result.kind === "match") === wanted));
  if (match && other)
    throw new InputError(
      `${match.path} is the result of match, and ${other.path} is not. Compare matches only with matches.`,
    );
  const odd = runs.find((run) => seatsOf(run) !== seatsOf(runs[0]));
  if (odd)
    throw badInput`${runs[0].path} and ${odd.path} have tables of different sizes. Run one again with the other's ${option("seats")}.`;
}

/** A share at a table cannot be split by opponent, so two tables must seat the same agents. */
function checkTables(runs: readonly SavedRun[]): void {
  const [first, ...rest] = runs;
  const seats = seatsOf(first);
  for (const run of seats ? rest : []) {
    const matched = matching(runs, first, run);
    const lasts = [first, run].map(({ result }) => result.agents.at(-1));
    const sameFiller = matched.length === seats || matched.some(([a, b]) => a === lasts[0] && b === lasts[1]);
    if (!sameFiller || [first, run].some(({ result }) => result.agents.length !== matched.length))
      throw new InputError(
        `${first.path} and ${run.path} seat other agents, so their shares cannot be compared. Seat the same ones in both.`,
      );
  }
}

export function checkMatching(runs: readonly SavedRun[]): void {
  checkTables(runs);
  const first = runs[0];
  const last = runs[runs.length - 1];
  const most = Math.max(...runs.slice(0, -1).map((run) => matching(runs, run, last).length));
  if (isByShare(last.result) && most < 2)
    throw new InputError(
      `${first.path} and ${last.path} have no opponent in common. Give the same agents the same names in both.`,
    );
  if (most > 0) return;
  throw badInput`${first.path} and ${last.path} have no agent's name in common. Give the agent one label in both, as in ${option("agents", ["mine=./bot.ts"])}.`;
}
