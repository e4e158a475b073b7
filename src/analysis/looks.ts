/** Where a run under `--until-decided` looks at its verdicts. They depend on the job alone, and so on no timing. */
import type { Job } from "../job/job.js";

/** Before this many deals, a sample's spread is too unsure. */
export const FIRST_LOOK = 100;

/** The first look after this many deals. A crowd's bots are loaded anew for each, so it looks less often. */
export function nextLook({ margin }: Job, crowded: boolean, deals: number): number {
  if (margin === undefined) return Number.POSITIVE_INFINITY;
  let look = FIRST_LOOK;
  while (look <= deals) look = 100 * Math.ceil((look * (crowded ? 4 : 1.2)) / 100);
  return look;
}
