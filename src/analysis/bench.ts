import { estimate, minus, type WeightedSum, withError } from "../stats/estimate.js";
import { runRecord } from "./figures.js";
import { type Job, pairsOf } from "./job.js";
import { SOLVER_ERROR } from "./leaks.js";
import { type BenchResult, type Comparison, isScored } from "./record.js";
import { reviewOf } from "./review.js";
import type { Tally } from "./tally.js";
import { verdicts } from "./verdicts.js";

function compare(job: Job, tally: Tally, scored: { name: string; terms: WeightedSum }[]): Comparison[] {
  const pairs = pairsOf(scored.length).map(([a, b]) => {
    const terms = minus(scored[a].terms, scored[b].terms);
    // Beyond the two scores, each term has a fitted weight and brings the solver's rounding.
    const fitted = terms.length - 2;
    const difference = withError(estimate(tally.moments[0], terms, fitted), fitted > 0 ? SOLVER_ERROR : 0);
    return { a: scored[a].name, b: scored[b].name, estimate: difference };
  });
  const method = job.review ? "luck-free" : "paired";
  return verdicts(pairs, 0).map((verdict, at) => ({
    a: pairs[at].a,
    b: pairs[at].b,
    difference: pairs[at].estimate.mean,
    ...verdict,
    method,
  }));
}

export function benchResult(job: Job, tally: Tally, seconds: number, optimalMean: number): BenchResult {
  const record = runRecord(job, tally, tally.sides.flat(), seconds);
  const scored = record.agents.flatMap((result, agent) => {
    if (!isScored(result)) return [];
    const reviewed = job.review ? reviewOf(job, tally, agent, optimalMean) : undefined;
    if (reviewed) result.review = reviewed.review;
    return [{ name: result.name, terms: reviewed?.terms ?? [[agent, 1] as const] }];
  });
  return { kind: "bench", ...record, comparisons: compare(job, tally, scored) };
}
