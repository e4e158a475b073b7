/** A result in a sentence or two: who leads, by how much, and whether that is sure. */

import type { Result, ScoredAgent, Verdict } from "../../analysis/record.js";
import { bestShare, ranked, verdictOn, verdictsIn } from "../../analysis/record.js";
import { IDENTICAL } from "../../analysis/verdicts.js";
import { fixed, forgivenText, meanText } from "../format.js";
import { bestSeats } from "./seats.js";

/** What the agents are ranked by. */
export function rankedBy(result: Result): string {
  if (result.kind === "match") return `${result.ranking[0]?.review ? "luck-free " : ""}share of games won`;
  if (result.target !== undefined) return `share of games that end on ${result.target} or more`;
  return ranked(result)[0]?.review ? "luck-free mean score" : "mean score";
}

function meritOf(result: Result, agent: ScoredAgent): number {
  if (result.kind === "match")
    return 100 * bestShare(result.ranking.filter(({ name }) => name === agent.name)[0]).share;
  return agent.target ? 100 * agent.target.rate : (agent.review ?? agent).mean;
}

export function headline(result: Result): string | undefined {
  const named = ranked(result).slice(0, 2);
  const slips = named.map(({ name, forgiven }) =>
    forgiven?.badAnswers ? ` ${name} gave ${forgivenText(forgiven)}.` : "",
  );
  return lead(result)?.concat(...slips);
}

function lead(result: Result): string | undefined {
  const [first, second] = ranked(result);
  if (!first) return undefined;
  const isShare = result.kind === "match" || result.target !== undefined;
  if (result.kind === "match" && result.seatComparisons) return bestSeats(result);
  const figure = `a ${rankedBy(result)} of ${isShare ? `${fixed(meritOf(result, first))}%` : meanText(first.review ?? first)}`;
  if (!second) return `${first.name} has ${figure}.`;
  const { verdict } = verdictOn<Verdict & { a: string; b: string }>(verdictsIn(result), first.name, second.name) ?? {};
  if (verdict === IDENTICAL.verdict)
    return `${first.name} and ${second.name} played identically, and lead with ${figure}.`;
  if (fixed(meritOf(result, first)) === fixed(meritOf(result, second)))
    return `${first.name} and ${second.name} are level at the top, with ${figure}.`;
  const gap = `${fixed(meritOf(result, first) - meritOf(result, second))} ${isShare ? "percentage points" : "points"}`;
  const sure =
    result.kind === "exact"
      ? "These figures are exact."
      : second.levelWithLeader
        ? "That is not sure: it may be luck."
        : "That is sure, and not luck.";
  return `${first.name} leads with ${figure}, which is ${gap} ahead of ${second.name}. ${sure}`;
}
