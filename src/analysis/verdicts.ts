import type { Lineup } from "../job/job.js";
import { type Estimate, holm, interval95, pValue } from "../stats/estimate.js";
import type { Verdict } from "./record.js";

export const LEVEL = 0.05;

export const TOO_CLOSE = "too close to call";
export const IDENTICAL = { better: null, verdict: "played identically" };

export const EQUAL = { better: null, verdict: "equal" };
export const levelWithin = (margin: number): Pick<Verdict, "better" | "verdict"> => ({
  better: null,
  verdict: `level within ${margin}`,
});

export function wording(better: string | null): Pick<Verdict, "better" | "verdict"> {
  return { better, verdict: better === null ? TOO_CLOSE : `${better} is better` };
}

/** Whether two agents are one program with the same parameters, and so cannot differ in the games not yet played. */
export function sameAgent({ agents }: Lineup, a: number, b: number): boolean {
  const [first, second] = [a, b].map((agent) => JSON.stringify([agents[agent].program, agents[agent].params]));
  return first === second;
}

export interface EstimatedPair {
  a: string;
  b: string;
  estimate: Estimate;
  /** They scored alike in every game. */
  identical: boolean;
}

/** Judges all of a run's pairs together. `a` is better where its estimate lies above `even`. */
export function verdicts(pairs: readonly EstimatedPair[], even: number): Verdict[] {
  const adjusted = holm(pairs.map(({ estimate }) => pValue(estimate, even)));
  return pairs.map(({ a, b, estimate, identical }, at) => ({
    ci95: interval95(estimate),
    p: estimate.freedom < 1 ? null : adjusted[at],
    ...(identical ? IDENTICAL : wording(adjusted[at] >= LEVEL ? null : estimate.mean > even ? a : b)),
  }));
}
