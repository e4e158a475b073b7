import { sum } from "../common/numbers.js";
import { type Estimate, estimate, interval95 } from "../stats/estimate.js";
import { addHistogram } from "../stats/histogram.js";
import { runRecord } from "./figures.js";
import type { Job } from "./job.js";
import { isScored, type MatchResult, type Pair, shareAgainst } from "./record.js";
import { addTotals, emptySide, type SideTally, type Tally } from "./tally.js";
import { verdicts } from "./verdicts.js";

function winRecord([losses, ties, wins]: number[]): Pick<Pair, "wins" | "ties" | "losses" | "share"> {
  return { wins, ties, losses, share: (wins + ties / 2) / (wins + ties + losses) };
}

function shareInterval({ mean, error, freedom }: Estimate, margin: Estimate, ci95: Pair["ci95"]): Pair["ci95"] {
  const mirrored = margin.mean === 0 && margin.error === 0;
  if (error !== 0 || mirrored) return ci95 && [Math.max(0, ci95[0]), Math.min(1, ci95[1])];
  // Every deal ended alike, as in a sweep. That still leaves room for this share of deals to end otherwise.
  const unseen = 1 - 0.025 ** (1 / (freedom + 1));
  return [mean * (1 - unseen), mean + unseen * (1 - mean)];
}

/** Both games of a deal are one sample, of four half-points and two margins. */
function pairResults(job: Job, tally: Tally, entries: number[]): Pair[] {
  const pairs = entries.map((entry) => {
    const [a, b] = tally.sides[entry].map(({ agent }) => job.agents[agent].name);
    return { a, b, estimate: estimate(tally.moments[entry], [[0, 1 / 4]]) };
  });
  return verdicts(pairs, 1 / 2).map(({ ci95, ...verdict }, at) => {
    const [first, second] = tally.records[entries[at]];
    const margin = estimate(tally.moments[entries[at]], [[1, 1 / 2]]);
    return {
      a: pairs[at].a,
      b: pairs[at].b,
      ...winRecord(first.map((games, outcome) => games + second[outcome])),
      ci95: shareInterval(pairs[at].estimate, margin, ci95),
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
