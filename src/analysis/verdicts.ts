import { type Estimate, holm, interval95, pValue } from "../stats/estimate.js";
import type { Verdict } from "./record.js";

const LEVEL = 0.05;

export function wording(better: string | null): Pick<Verdict, "better" | "verdict"> {
  return { better, verdict: better === null ? "too close to call" : `${better} is better` };
}

/** Judges all of a run's pairs together. `a` is better where its estimate lies above `even`. */
export function verdicts(pairs: readonly { a: string; b: string; estimate: Estimate }[], even: number): Verdict[] {
  const adjusted = holm(pairs.map(({ estimate }) => pValue(estimate, even)));
  return pairs.map(({ a, b, estimate }, at) => ({
    ci95: interval95(estimate),
    p: estimate.freedom < 1 ? null : adjusted[at],
    ...wording(adjusted[at] >= LEVEL ? null : estimate.mean > even ? a : b),
  }));
}
