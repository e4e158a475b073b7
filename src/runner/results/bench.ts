import { type BenchResult, type Comparison, isScored } from "../../report/record.js";
import { SOLVER_ERROR } from "../../solver/leaks.js";
import { estimate, type Mix, minus, withError } from "../../stats/estimate.js";
import { type Job, pairsOf } from "../job.js";
import type { Tally } from "../tally.js";
import { runRecord } from "./figures.js";
import { reviewOf } from "./review.js";
import { verdicts } from "./verdicts.js";

function compare(job: Job, tally: Tally, scored: { name: string; mix: Mix }[]): Comparison[] {
  const pairs = pairsOf(scored.length).map(([a, b]) => {
    const mix = minus(scored[a].mix, scored[b].mix);
    // Beyond the two scores, each term has a fitted weight and brings the solver's rounding.
    const fitted = mix.length - 2;
    const difference = withError(estimate(tally.moments[0], mix, fitted), fitted > 0 ? SOLVER_ERROR : 0);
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

export function benchResult(job: Job, tally: Tally, seconds: number): BenchResult {
  const record = runRecord(job, tally, tally.sides.flat(), seconds);
  const scored = record.agents.flatMap((result, agent) => {
    if (!isScored(result)) return [];
    const reviewed = job.review ? reviewOf(job, tally, agent) : undefined;
    if (reviewed) result.review = reviewed.review;
    return [{ name: result.name, mix: reviewed?.mix ?? [[agent, 1] as const] }];
  });
  return { kind: "bench", ...record, comparisons: compare(job, tally, scored) };
}
