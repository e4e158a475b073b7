/** A table's shares and verdicts. Every share is for one seat, so an even one is 1 over the number of seats. */

import { range } from "../../common/numbers.js";
import { pairsOf } from "../../job/job.js";
import { type Estimate, estimate, interval95, minus, type WeightedSum } from "../../stats/estimate.js";
import type { Moments } from "../../stats/moments.js";
import type { Comparison, MatchResult, Share } from "../record.js";
import { bestShare } from "../record.js";
import {
  allowingForUnseen,
  LARGE_WIN_LOSS,
  luckFreeShare,
  shareInterval,
  widenedShare,
  withinShares,
} from "../shares.js";
import { verdicts } from "../verdicts.js";
import { PARTS_OF_A_WIN } from "./table-games.js";
import { contendersAt, momentsOfSeat, type TableJob } from "./table-tally.js";

/** A share, and the weighted sum whose mean is the best estimate of it. */
interface Measured {
  shown: Share & { review?: Share };
  terms: WeightedSum;
}

/** `games` is how many games of a deal the series adds up. Its luck is `luckAfter` series further on. */
function measured(job: TableJob, moments: Moments, series: number, luckAfter: number, games: number): Measured {
  const terms: WeightedSum = [[series, 1 / PARTS_OF_A_WIN / games]];
  const plain = estimate(moments, terms);
  const shareOf = (of: Estimate): Share => ({ share: of.mean, ci95: shareInterval(of) });
  if (!job.review) return { shown: shareOf(plain), terms };
  const fitted = luckFreeShare(moments, series, series + luckAfter, PARTS_OF_A_WIN * games);
  if (!fitted || fitted.estimate.error >= widenedShare(plain).error)
    return { shown: { ...shareOf(plain), review: shareOf(plain) }, terms };
  const review = { share: fitted.estimate.mean, ci95: withinShares(interval95(fitted.estimate)) };
  return { shown: { ...shareOf(plain), review }, terms: fitted.terms };
}

const isAlone = ({ agents }: TableJob): boolean => agents.length === 1;

/** The places that an agent has in each seat. */
const copiesOf = (job: TableJob, agent: number): number =>
  agent < job.agents.length - 1 || isAlone(job) ? 1 : job.seats - agent;

const contendersOf = (job: TableJob, [totals]: Moments[]): Measured[] =>
  range(contendersAt(job)).map((at) =>
    measured(job, totals, at, contendersAt(job), isAlone(job) ? 1 : job.seats * copiesOf(job, at)),
  );

/** The verdict on every two contenders. */
export function tableComparisons(job: TableJob, moments: Moments[]): Comparison[] {
  const contenders = contendersOf(job, moments);
  const nameOf = (at: number): string => (isAlone(job) ? `seat ${at + 1}` : job.agents[at].name);
  const pairs = pairsOf(contenders.length).map(([a, b]) => {
    const terms = minus(contenders[a].terms, contenders[b].terms);
    const gap = estimate(moments[0], terms, terms.length - 2);
    const large = job.review ? LARGE_WIN_LOSS : 1 / 2;
    return { a: nameOf(a), b: nameOf(b), estimate: allowingForUnseen(gap, large), identical: false };
  });
  const method = job.review ? "luck-free" : "paired";
  return verdicts(pairs, 0).map((verdict, at) => {
    const { a, b, estimate: gap } = pairs[at];
    return { a, b, difference: gap.mean, ...verdict, method };
  });
}

/** Best first. */
export function tableRanking(job: TableJob, moments: Moments[]): MatchResult["ranking"] {
  const contenders = contendersOf(job, moments);
  const even: Share = { share: 1 / job.seats, ci95: [1 / job.seats, 1 / job.seats] };
  const rows = job.agents.map(({ name }, agent) => ({
    name,
    ...(isAlone(job) ? { ...even, ...(job.review && { review: even }) } : contenders[agent].shown),
    seats: range(job.seats).map((seat) => ({
      seat: seat + 1,
      ...measured(job, moments[momentsOfSeat(job, agent, seat)], 0, 1, copiesOf(job, agent)).shown,
    })),
  }));
  return rows.sort((a, b) => bestShare(b).share - bestShare(a).share);
}
