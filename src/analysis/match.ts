import { sum } from "../common/numbers.js";
import { type Estimate, estimate, interval95, withError } from "../stats/estimate.js";
import { addHistogram, binsOf, spreadOf } from "../stats/histogram.js";
import { unseenError } from "../stats/rare-events.js";
import { runRecord } from "./figures.js";
import type { Job } from "./job.js";
import { isScored, type MatchResult, type Pair, shareAgainst } from "./record.js";
import { LARGE } from "./review.js";
import { addTotals, emptySide, type SideTally, type Tally } from "./tally.js";
import { type EstimatedPair, sameAgent, verdicts } from "./verdicts.js";

function winRecord([losses, ties, wins]: number[]): Pick<Pair, "wins" | "ties" | "losses" | "share"> {
  return { wins, ties, losses, share: (wins + ties / 2) / (wins + ties + losses) };
}

/** `certain` means that the share could not have been other than it is. */
function shareInterval({ mean, error, freedom }: Estimate, certain: boolean, ci95: Pair["ci95"]): Pair["ci95"] {
  if (error !== 0 || certain) return ci95 && [Math.max(0, ci95[0]), Math.min(1, ci95[1])];
  // Every deal ended alike, as in a sweep. That still leaves room for this share of deals to end otherwise.
  const unseen = 1 - 0.025 ** (1 / (freedom + 1));
  return [mean * (1 - unseen), mean + unseen * (1 - mean)];
}

/** Widens an estimate whose spread is no more than a few `large` departures from the rule would give. */
function allowingForUnseen(of: Estimate, large: number): Estimate {
  const deals = of.freedom + 1;
  return withError(of, unseenError((of.error ** 2 * deals * of.freedom) / large ** 2, deals, large));
}

/** Both games of a deal are one sample, of four half-points and two margins. */
function estimatedPair(job: Job, tally: Tally, entry: number): EstimatedPair & { margin: Estimate; certain: boolean } {
  const [a, b] = tally.sides[entry];
  const [share, margin] = [estimate(tally.moments[entry], [[0, 1 / 4]]), estimate(tally.moments[entry], [[1, 1 / 2]])];
  const identical = tally.moments[entry].products[1][1] === 0n && a.cards.boxPoints.join() === b.cards.boxPoints.join();
  const certain = identical && sameAgent(job, a.agent, b.agent);
  // One game of a deal that ends otherwise moves its share by a half, and its margin by half a large difference.
  const large = (LARGE * Math.max(1, ...[a, b].map(({ scores }) => spreadOf(binsOf(scores)).mean))) / 2;
  return {
    a: job.agents[a.agent].name,
    b: job.agents[b.agent].name,
    estimate: share.error > 0 ? allowingForUnseen(share, 1 / 2) : share,
    margin: certain ? margin : allowingForUnseen(margin, large),
    identical,
    certain,
  };
}

function pairResults(job: Job, tally: Tally, entries: number[]): Pair[] {
  const pairs = entries.map((entry) => estimatedPair(job, tally, entry));
  return verdicts(pairs, 1 / 2).map(({ ci95, ...verdict }, at) => {
    const [first, second] = tally.records[entries[at]];
    const { margin, certain } = pairs[at];
    return {
      a: pairs[at].a,
      b: pairs[at].b,
      ...winRecord(first.map((games, outcome) => games + second[outcome])),
      ci95: shareInterval(pairs[at].estimate, certain, ci95),
      margin: margin.mean,
      marginCi95: interval95(margin),
      ...verdict,
      seats: [first, second].map((record, seat) => ({ seat: seat + 1, ...winRecord(record) })),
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

export function matchResult(job: Job, tally: Tally, seconds: number): MatchResult {
  // A failed agent's games count for neither side.
  const entries = [...tally.sides.keys()].filter(
    (entry) => tally.deals > 0 && tally.sides[entry].every(({ agent }) => !tally.faults[agent]),
  );
  const sides = entries.flatMap((entry) => tally.sides[entry]);
  const record = runRecord(
    job,
    tally,
    job.agents.map((_, agent) => allGames(job, agent, sides)),
    seconds,
  );
  const pairs = pairResults(job, tally, entries);
  const names = record.agents.filter(isScored).map(({ name }) => name);
  const share = (name: string): number =>
    sum(names.map((other) => shareAgainst({ pairs }, name, other) ?? 0)) / (names.length - 1);
  const ranking = names.map((name) => ({ name, share: share(name) })).sort((a, b) => b.share - a.share);
  return { kind: "match", ...record, pairs, ranking };
}
