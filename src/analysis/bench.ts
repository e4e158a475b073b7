import { type Job, pairsOf } from "../job/job.js";
import type { PerfectPlay } from "../solver/perfect-play.js";
import { estimate, minus, type WeightedSum, withError } from "../stats/estimate.js";
import { meanOf } from "../stats/moments.js";
import { largeEventsIn, unseenError } from "../stats/rare-events.js";
import { byBlockOf } from "./by-block.js";
import { runRecord } from "./figures.js";
import { SOLVER_ERROR } from "./leaks/tally.js";
import { LARGE, luckFree, reviewOf, unseenLosses } from "./luck-free.js";
import { addRanks } from "./ranks.js";
import { type BenchResult, type Comparison, isScored } from "./record.js";
import type { Tally } from "./tally.js";
import { rateDifference, reachedFigures } from "./target-rates.js";
import { type EstimatedPair, sameAgent, verdicts } from "./verdicts.js";

interface Scored {
  agent: number;
  mean: number;
  terms: WeightedSum;
  fitted: number;
  /** The error for its losses not yet seen, if its mean is luck-free. */
  unseen: number;
}

function pairOf(job: Job, tally: Tally, a: Scored, b: Scored, differing: number): EstimatedPair {
  const terms = minus(a.terms, b.terms);
  // Beyond the two scores, each term is luck, and brings the solver's rounding.
  const hasLuck = terms.length > 2;
  const [first, second] = [a, b].map(({ agent }) => tally.sides[agent][0].cards.boxPoints.join());
  const identical = differing === 0 && first === second;
  const names = { a: job.agents[a.agent].name, b: job.agents[b.agent].name, identical };
  const certain = identical && sameAgent(job, a.agent, b.agent);
  if (tally.scores.reached)
    return { ...names, estimate: rateDifference(tally.scores.reached, a.agent, b.agent, certain) };
  const large = LARGE * Math.max(a.mean, b.mean);
  const sampled = estimate(tally.scores.moments, terms, a.fitted + b.fitted);
  // A run that may stop early must not take a string of small gains for the whole story, so there only spread counts.
  const events = job.untilDecided && !hasLuck ? Math.min(differing, largeEventsIn(sampled, large)) : differing;
  const unseen = Math.max(unseenError(events, tally.deals, large), Math.hypot(a.unseen, b.unseen));
  const added = Math.hypot(hasLuck ? SOLVER_ERROR : 0, certain ? 0 : unseen);
  return { ...names, estimate: withError(sampled, added) };
}

function scoredOf(job: Job, tally: Tally, agent: number, optimalMean: number | undefined): Scored | undefined {
  if (tally.faults[agent] || tally.deals === 0) return undefined;
  const mean = meanOf(tally.scores.moments, agent);
  if (optimalMean === undefined) return { agent, mean, terms: [[agent, 1]], fitted: 0, unseen: 0 };
  const { terms, fitted } = luckFree(job, tally, agent, optimalMean);
  return { agent, mean, terms, fitted, unseen: terms.length > 1 ? unseenLosses(job, tally, agent, optimalMean) : 0 };
}

/** A review needs `optimalMean`. */
export function benchComparisons(job: Job, tally: Tally, optimalMean?: number): Comparison[] {
  const scored = job.agents.map((_, agent) => scoredOf(job, tally, agent, optimalMean));
  const pairs = pairsOf(scored.length).flatMap(([a, b], at) =>
    scored[a] && scored[b] ? [pairOf(job, tally, scored[a], scored[b], tally.scores.differing[at])] : [],
  );
  const method = job.review && !tally.scores.reached ? "luck-free" : "paired";
  return verdicts(pairs, 0).map((verdict, at) => ({
    a: pairs[at].a,
    b: pairs[at].b,
    difference: pairs[at].estimate.mean,
    ...verdict,
    method,
  }));
}

export function benchResult(job: Job, tally: Tally, seconds: number, perfect?: PerfectPlay): BenchResult {
  const record = runRecord(job, tally, tally.sides.flat(), seconds);
  for (const [agent, result] of record.agents.entries()) {
    if (!isScored(result)) continue;
    if (perfect) result.review = reviewOf(job, tally, agent, perfect);
    if (tally.scores.reached) result.target = reachedFigures(tally.scores.reached, agent);
    const withoutLuck = perfect && luckFree(job, tally, agent, perfect.mean).terms;
    Object.assign(result, byBlockOf(tally.scores.moments, [[agent, 1]], withoutLuck));
  }
  const comparisons = benchComparisons(job, tally, perfect?.mean);
  addRanks(record.agents, ({ target, review, mean }) => target?.rate ?? review?.mean ?? mean, comparisons);
  return { kind: "bench", ...record, ...(job.target !== undefined && { target: job.target }), comparisons };
}
