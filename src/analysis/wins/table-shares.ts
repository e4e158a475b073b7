/** A table's shares and verdicts. Every share is for one seat, so an even one is 1 over the number of seats. */

import { range } from "../../common/numbers.js";
import { type Job, pairsOf } from "../../job/job.js";
import { type Estimate, estimate, interval95, minus, type WeightedSum } from "../../stats/estimate.js";
import type { Moments } from "../../stats/moments.js";
import { byBlockOf } from "../by-block.js";
import type { ByBlock, Comparison, MatchResult, Share } from "../record.js";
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
import { contendersAt, type TableTally } from "./table-tally.js";

export interface Measured {
  shown: Share & { review?: Share };
  plain: Estimate;
  /** With the luck taken out, where that helps. */
  fitted?: Estimate;
  /** The weighted sum whose mean is the best estimate. */
  terms: WeightedSum;
}

/** A share, from a series that adds up so many `games` of a deal. If it is `certain`, it could not have been other. */
export function measured({ review }: Job, moments: Moments, series: number, games: number, certain = false): Measured {
  const terms: WeightedSum = [[series, 1 / PARTS_OF_A_WIN / games]];
  const plain = estimate(moments, terms);
  const shown = { share: plain.mean, ci95: shareInterval(plain, certain) };
  if (!review) return { shown, plain, terms };
  const found = luckFreeShare(moments, series, series + moments.sums.length / 2, PARTS_OF_A_WIN * games);
  if (!found || found.estimate.error >= widenedShare(plain).error)
    return { shown: { ...shown, review: { ...shown } }, plain, terms };
  const fitted = found.estimate;
  const luckFree = { share: fitted.mean, ci95: withinShares(interval95(fitted)) };
  return { shown: { ...shown, review: luckFree }, plain, fitted, terms: found.terms };
}

/** The first of a share's terms is what was won. */
export const blocksOfShare = ({ review }: Job, totals: Moments, { terms }: Measured): { byBlock?: ByBlock } =>
  byBlockOf(totals, terms.slice(0, 1), review ? terms : undefined);

const isAlone = ({ agents }: Job): boolean => agents.length === 1;

/** The places that an agent has in each seat. */
const copiesOf = (job: Job, entry: number[], agent: number): number =>
  isAlone(job) ? 1 : entry.filter((each) => each === agent).length;

export const contendersOf = (job: Job, entry: number[], { totals }: TableTally): Measured[] =>
  range(contendersAt(entry)).map((at) =>
    measured(job, totals, at, isAlone(job) ? 1 : entry.length * copiesOf(job, entry, at)),
  );

/** The verdict on every two contenders. */
export function tableComparisons(job: Job, entry: number[], tally: TableTally): Comparison[] {
  const contenders = contendersOf(job, entry, tally);
  const nameOf = (at: number): string => (isAlone(job) ? `seat ${at + 1}` : job.agents[at].name);
  const pairs = pairsOf(contenders.length).map(([a, b]) => {
    const terms = minus(contenders[a].terms, contenders[b].terms);
    const gap = estimate(tally.totals, terms, terms.length - 2);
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
export function tableRanking(job: Job, entry: number[], tally: TableTally): MatchResult["ranking"] {
  const contenders = contendersOf(job, entry, tally);
  const share = 1 / entry.length;
  const even: Share = { share, ci95: [share, share] };
  const rows = job.agents.map(({ name }, agent) => ({
    name,
    ...(isAlone(job) ? { ...even, ...(job.review && { review: even }) } : contenders[agent].shown),
    seats: tally.seats[agent].map((moments, seat) => ({
      seat: seat + 1,
      ...measured(job, moments, 0, copiesOf(job, entry, agent)).shown,
    })),
  }));
  return rows.sort((a, b) => bestShare(b).share - bestShare(a).share);
}
