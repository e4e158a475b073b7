/** Turns a run's figures into ones that stay valid although the run stopped because of them. */

import type { Job } from "../job/job.js";
import { entriesOf, pairsOf } from "../job/job.js";
import { USUAL } from "../job/settings.js";
import type { Interval } from "../stats/estimate.js";
import { t95 } from "../stats/estimate.js";
import { sequentialP, sequentialZ } from "../stats/sequential.js";
import { FIRST_LOOK } from "./looks.js";
import type { AgentResult, Comparison, Pair, Result } from "./record.js";
import { bestShare, isScored, ranked, verdictOn, verdictsIn } from "./record.js";
import { withinShares } from "./shares.js";
import { IDENTICAL, LEVEL, levelWithin, wording } from "./verdicts.js";
import { contendersAt } from "./wins/table-tally.js";

const NORMAL = t95(Number.POSITIVE_INFINITY);
const marginOf = ({ kind, margin = USUAL.margin[kind] }: Job): number => margin;

type Judged = Comparison | Pair;

const isShare = (pair: Judged): pair is Pair => "share" in pair;

/** Each side is stretched by itself, since a share's interval may be lopsided. */
const widened = (ci95: Interval | null | undefined, centre: number, z: number): Interval | null =>
  ci95 ? (ci95.map((end) => centre + ((end - centre) * z) / NORMAL) as Interval) : null;

/** Gives a pair its interval and verdict, with the error shared among all `pairs`. Returns whether it is decided. */
function judge(pair: Judged, job: Job, deals: number, pairs: number): boolean {
  const margin = marginOf(job);
  const [centre, even] = isShare(pair) ? [bestShare(pair).share, 1 / 2] : [pair.difference, 0];
  const within = job.kind === "match" || job.target !== undefined ? margin / 100 : margin;
  const figure = isShare(pair) ? bestShare(pair) : pair;
  const plain = figure.ci95;
  const ci95 = widened(plain, centre, sequentialZ(deals, LEVEL / pairs));
  if (!plain || !ci95) return false;
  const z = centre === even ? 0 : ((centre - even) * NORMAL) / (centre - plain[centre > even ? 0 : 1]);
  const better = deals < FIRST_LOOK ? null : ci95[0] > even ? pair.a : ci95[1] < even ? pair.b : null;
  const level = deals >= FIRST_LOOK && ci95[0] >= even - within && ci95[1] <= even + within;
  figure.ci95 = isShare(pair) ? withinShares(ci95) : ci95;
  pair.p = deals < FIRST_LOOK ? 1 : Math.min(1, pairs * sequentialP(deals, z));
  if (pair.verdict !== IDENTICAL.verdict) Object.assign(pair, level && !better ? levelWithin(margin) : wording(better));
  return better !== null || level;
}

/** Judges the pairs anew, and returns whether each has a verdict. */
export function judgeSequentially(job: Job, pairs: readonly Judged[], deals: number): boolean {
  // Those of failed agents count too, since they were looked at until then.
  const all = pairsOf(job.seats ? contendersAt(entriesOf(job)[0]) : job.agents.length).length;
  return pairs.map((pair) => judge(pair, job, deals, all)).every(Boolean);
}

export function makeSequential(job: Job, result: Result, deals: number): void {
  const pairs = verdictsIn(result);
  const decided = judgeSequentially(job, pairs, deals) && pairs.length > 0;
  const z = sequentialZ(deals, LEVEL);
  const [leader] = ranked(result);
  for (const agent of (result.agents as AgentResult[]).filter(isScored)) {
    for (const figure of agent.review && result.kind !== "match" ? [agent, agent.review] : [agent])
      figure.ci95 = widened(figure.ci95, figure.mean, z);
    if (agent.target) agent.target.ci95 = withinShares(widened(agent.target.ci95, agent.target.rate, z));
    agent.levelWithLeader = verdictOn<Judged>(pairs, leader.name, agent.name)?.better !== leader.name;
  }
  if (result.kind === "match") {
    for (const pair of result.pairs) pair.marginCi95 = widened(pair.marginCi95, pair.margin, z);
    const shares = [
      ...result.pairs.flatMap((pair) => (pair.review ? [pair, ...pair.seats] : pair.seats)),
      ...result.ranking
        .flatMap((row) => [row, ...(row.seats ?? [])])
        .flatMap((row) => (row.review ? [row, row.review] : [row])),
    ];
    for (const row of shares) row.ci95 = withinShares(widened(row.ci95, row.share, z));
  }
  result.untilDecided = { margin: marginOf(job), mostGames: job.games, decided };
  result.complete ||= decided;
}
