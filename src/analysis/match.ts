import type { Job } from "../job/job.js";
import { isTable } from "../job/job.js";
import { type Estimate, estimate, interval95 } from "../stats/estimate.js";
import { addHistogram, binsOf, spreadOf } from "../stats/histogram.js";
import { runRecord } from "./figures.js";
import { LARGE } from "./luck-free.js";
import { addRanks } from "./ranks.js";
import type { AgentResult, MatchResult, Pair } from "./record.js";
import { bestShare, isScored } from "./record.js";
import { allowingForUnseen, luckFreeShare, shareInterval, widenedShare, withinShares } from "./shares.js";
import { rankMatch } from "./standings.js";
import { addTotals, emptySide, type SideTally, type Tally } from "./tally.js";
import { type EstimatedPair, sameAgent, verdicts } from "./verdicts.js";
import { winReviewOf } from "./wins/losses.js";
import { tableComparisons, tableRanking } from "./wins/table-shares.js";
import type { TableJob } from "./wins/table-tally.js";

function winRecord([losses, ties, wins]: number[]): Pick<Pair, "wins" | "ties" | "losses" | "share"> {
  return { wins, ties, losses, share: (wins + ties / 2) / (wins + ties + losses) };
}

function seatRecord([losses, ties, wins]: number[], seat: number): Pair["seats"][number] {
  const record = winRecord([losses, ties, wins]);
  const games = wins + ties + losses;
  const variance = Math.max(0, (wins + ties / 4) / games - record.share ** 2) / Math.max(1, games - 1);
  return {
    seat: seat + 1,
    ...record,
    ci95: shareInterval({ mean: record.share, error: Math.sqrt(variance), freedom: games - 1 }),
  };
}

/** Both games of a deal are one sample, of four half-points and two margins. */
function estimatedPair(
  job: Job,
  tally: Tally,
  entry: number,
): EstimatedPair & { share: Estimate; margin: Estimate; certain: boolean; luckFree: boolean } {
  const [a, b] = tally.sides[entry];
  const share = estimate(tally.moments[entry], [[0, 1 / 4]]);
  const margin = estimate(tally.moments[entry], [[1, 1 / 2]]);
  const identical = tally.moments[entry].products[1][1] === 0n && a.cards.boxPoints.join() === b.cards.boxPoints.join();
  const certain = identical && sameAgent(job, a.agent, b.agent);
  // One game of a deal that ends otherwise moves its margin by half a large difference.
  const large = (LARGE * Math.max(1, ...[a, b].map(({ scores }) => spreadOf(binsOf(scores)).mean))) / 2;
  const plain = widenedShare(share);
  const fitted = job.review ? luckFreeShare(tally.moments[entry], 0, 2)?.estimate : undefined;
  const luckFree = fitted !== undefined && fitted.error < plain.error;
  return {
    luckFree,
    a: job.agents[a.agent].name,
    b: job.agents[b.agent].name,
    share,
    estimate: luckFree ? fitted : plain,
    margin: certain ? margin : allowingForUnseen(margin, large),
    identical,
    certain,
  };
}

export function pairResults(job: Job, tally: Tally): Pair[] {
  const entries = countedEntries(tally);
  const pairs = entries.map((entry) => estimatedPair(job, tally, entry));
  return verdicts(pairs, 1 / 2).map((verdict, at) => {
    const [first, second] = tally.records[entries[at]];
    const { margin, certain, luckFree, estimate: judged } = pairs[at];
    const ci95 = shareInterval(pairs[at].share, certain);
    return {
      a: pairs[at].a,
      b: pairs[at].b,
      ...winRecord(first.map((games, outcome) => games + second[outcome])),
      margin: margin.mean,
      marginCi95: interval95(margin),
      ...verdict,
      ci95,
      seats: [first, second].map(seatRecord),
      ...(job.review && { review: { share: judged.mean, ci95: luckFree ? withinShares(verdict.ci95) : ci95 } }),
    };
  });
}

function allGames(job: Job, agent: number, sides: SideTally[]): SideTally {
  const total = emptySide(job, agent);
  for (const side of sides.filter((each) => each.agent === agent)) {
    addTotals(total, side);
    addHistogram(total.scores, side.scores);
  }
  return total;
}

/** A failed agent's games count for neither side. */
const countedEntries = ({ sides, deals, faults }: Tally): number[] =>
  [...sides.keys()].filter((entry) => deals > 0 && sides[entry].every(({ agent }) => !faults[agent]));

function tableResult(
  job: TableJob,
  { deals, moments }: Tally,
  agents: AgentResult[],
): Pick<MatchResult, "ranking" | "comparisons" | "seatComparisons"> {
  if (deals === 0) return { ranking: [], comparisons: [] };
  const ranking = tableRanking(job, moments);
  const comparisons = tableComparisons(job, moments);
  addRanks(agents, ({ name }) => bestShare(ranking.filter((row) => row.name === name)[0]).share, comparisons);
  return agents.length > 1 ? { ranking, comparisons } : { ranking, comparisons: [], seatComparisons: comparisons };
}

export function matchResult(job: Job, tally: Tally, seconds: number): MatchResult {
  const entries = countedEntries(tally);
  const sides = entries.flatMap((entry) => tally.sides[entry]);
  const record = runRecord(
    job,
    tally,
    job.agents.map((_, agent) => allGames(job, agent, sides)),
    seconds,
  );
  const agents = record.agents as MatchResult["agents"];
  for (const [agent, result] of agents.entries())
    if (job.review && isScored(result)) Object.assign(result, { review: winReviewOf(job, tally, entries, agent) });
  if (isTable(job))
    return { kind: "match", ...record, agents, seats: job.seats, pairs: [], ...tableResult(job, tally, agents) };
  const pairs = pairResults(job, tally);
  return { kind: "match", ...record, agents, pairs, ranking: rankMatch(agents, tally, entries, pairs) };
}
