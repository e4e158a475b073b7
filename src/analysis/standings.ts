/** A match's ranking, by each agent's share of all its games. */
import { sum } from "../common/numbers.js";
import { pairsOf } from "../job/job.js";
import { type Estimate, estimate, type WeightedSum } from "../stats/estimate.js";
import { addRanks } from "./ranks.js";
import { type AgentResult, intervalOfSide, isScored, type MatchResult, type Pair, shareAgainst } from "./record.js";
import { shareInterval } from "./shares.js";
import type { Tally } from "./tally.js";
import { type EstimatedPair, verdicts } from "./verdicts.js";

interface Row {
  agent: number;
  name: string;
  share: Estimate;
}

/** The most that the errors of an agent's pairs allow, since they all met the same dice. */
function largestError(tally: Tally, entries: number[], agent: number): number {
  const own = entries.filter((entry) => tally.sides[entry].some((side) => side.agent === agent));
  return sum(own.map((entry) => estimate(tally.moments[entry], [[0, 1 / 4]]).error)) / own.length;
}

/** Ranks the agents, and returns their shares, best first. `pairs` has the record of each of `entries`. */
export function rankMatch(
  agents: AgentResult[],
  tally: Tally,
  entries: number[],
  pairs: Pair[],
): MatchResult["ranking"] {
  const names = agents.filter(isScored).map(({ name }) => name);
  // After a failure, the sums over all opponents include games that count for nobody.
  const sums = tally.faults.some(Boolean) ? undefined : tally.standings;
  const errorOf = (terms: WeightedSum): number =>
    sums
      ? estimate(sums, terms).error / 4 / (names.length - 1)
      : sum(terms.map(([agent]) => largestError(tally, entries, agent)));
  const rows = names.map((name): Row => {
    const agent = agents.findIndex((each) => each.name === name);
    const mean = sum(names.map((other) => shareAgainst({ pairs }, name, other) ?? 0)) / (names.length - 1);
    return { agent, name, share: { mean, error: errorOf([[agent, 1]]), freedom: tally.deals - 1 } };
  });
  const gaps = pairsOf(rows.length).map(([first, second]): EstimatedPair => {
    const [a, b] = [rows[first], rows[second]];
    const gap = {
      ...a.share,
      mean: a.share.mean - b.share.mean,
      error: errorOf([
        [a.agent, 1],
        [b.agent, -1],
      ]),
    };
    return { a: a.name, b: b.name, estimate: gap, identical: false };
  });
  const judged = pairs.length === 1 ? pairs : verdicts(gaps, 0).map((verdict, at) => ({ ...gaps[at], ...verdict }));
  addRanks(agents, ({ name }) => Number(rows[names.indexOf(name)].share.mean.toFixed(14)), judged);
  return rows
    .map(({ name, share }) => ({
      name,
      share: share.mean,
      ci95: pairs.length === 1 ? intervalOfSide(pairs[0], name) : shareInterval(share),
    }))
    .sort((a, b) => b.share - a.share);
}
