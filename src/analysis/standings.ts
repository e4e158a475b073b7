/** A match's ranking, by each agent's share of all its games. */

import { sum } from "../common/numbers.js";
import { pairsOf } from "../job/job.js";
import { type Estimate, estimate } from "../stats/estimate.js";
import type { Moments } from "../stats/moments.js";
import { addRanks } from "./ranks.js";
import type { AgentResult, MatchResult, Pair, Share, Verdict } from "./record.js";
import { bestShare, sideShare } from "./record.js";
import { shareInterval } from "./shares.js";
import type { Tally } from "./tally.js";
import { type EstimatedPair, verdicts } from "./verdicts.js";
import type { Measured } from "./wins/table-shares.js";
import { standingUnits } from "./wins/table-tally.js";

interface Row {
  agent: number;
  name: string;
  share: Estimate;
}

type ShareOf = (pair: Pair) => Share;

/** Each agent's share over all its pairs, and the error of any weighted sum of those shares. */
class Standings {
  readonly rows: Row[];

  /** `sums` has each agent's standing by deal, where `unit` is a whole deal won. */
  constructor(
    agents: readonly AgentResult[],
    private readonly pairs: readonly Pair[],
    shareOf: ShareOf,
    deals: number,
    private readonly errors: number[],
    private readonly sums?: { moments: Moments; unit: number },
  ) {
    this.rows = agents.flatMap(({ name }, agent): Row[] => {
      const shares = this.pairsOf(name).map((pair) => sideShare(pair, name, shareOf(pair)).share);
      return shares.length === 0
        ? []
        : [{ agent, name, share: { mean: sum(shares) / shares.length, error: 0, freedom: deals - 1 } }];
    });
    for (const row of this.rows) row.share.error = this.errorOf([[row, 1]]);
  }

  errorOf(terms: [Row, number][]): number {
    const { sums, rows } = this;
    if (sums)
      return (
        estimate(
          sums.moments,
          terms.map(([{ agent }, weight]) => [agent, weight]),
        ).error /
        sums.unit /
        (rows.length - 1)
      );
    // This is the most that the errors of the pairs allow, since they all met the same dice.
    return (
      sum(terms.flatMap(([{ name }]) => this.pairsOf(name).map((pair) => this.errors[this.pairs.indexOf(pair)]))) /
      (rows.length - 1)
    );
  }

  private pairsOf(name: string): Pair[] {
    return this.pairs.filter(({ a, b }) => a === name || b === name);
  }
}

function gapVerdicts(standings: Standings): (EstimatedPair & Verdict)[] {
  const { rows } = standings;
  const gaps = pairsOf(rows.length).map(([first, second]): EstimatedPair => {
    const a = rows[first];
    const b = rows[second];
    const gap = {
      ...a.share,
      mean: a.share.mean - b.share.mean,
      error: standings.errorOf([
        [a, 1],
        [b, -1],
      ]),
    };
    return { a: a.name, b: b.name, estimate: gap, identical: false };
  });
  return verdicts(gaps, 0).map((verdict, at) => ({ ...gaps[at], ...verdict }));
}

/** Ranks the agents, and returns their shares, best first. `shares` has one for each of `pairs`. */
export function rankMatch(
  agents: AgentResult[],
  tally: Tally,
  shares: Measured[],
  pairs: Pair[],
): MatchResult["ranking"] {
  const review = pairs.some((pair) => pair.review);
  const plainErrors = shares.map(({ plain }) => plain.error);
  const fittedErrors = shares.map(({ plain, fitted }) => (fitted ?? plain).error);
  // After a failure, the sums over all opponents include games that count for nobody.
  const moments = tally.faults.some(Boolean) ? undefined : tally.wins.standings;
  const sums = moments && { moments, unit: 2 * standingUnits(review) };
  const judged = new Standings(agents, pairs, bestShare, tally.deals, fittedErrors, sums);
  const plain = review ? new Standings(agents, pairs, (pair) => pair, tally.deals, plainErrors) : judged;
  const meritOf = (name: string): number => judged.rows.filter((row) => row.name === name)[0].share.mean;
  addRanks(agents, ({ name }) => Number(meritOf(name).toFixed(14)), pairs.length === 1 ? pairs : gapVerdicts(judged));
  const shown = ({ name, share }: Row, shareOf: ShareOf): Share =>
    pairs.length === 1
      ? sideShare(pairs[0], name, shareOf(pairs[0]))
      : { share: share.mean, ci95: shareInterval(share) };
  return plain.rows
    .map((row, at) => ({
      name: row.name,
      ...shown(row, (pair) => pair),
      ...(review && { review: shown(judged.rows[at], bestShare) }),
    }))
    .sort((a, b) => bestShare(b).share - bestShare(a).share);
}
