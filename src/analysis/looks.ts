/** Where a run under `--until-decided` looks at its verdicts. They depend on the job alone, and so on no timing. */
import type { Job } from "../job/job.js";

/** Before this many deals, a sample's spread is too unsure. */
export const FIRST_LOOK = 100;

/** The first look after this many deals. Bots that play in turn are loaded anew for each, so theirs are fewer. */
export function nextLook({ untilDecided }: Job, inTurn: boolean, deals: number): number {
  if (!untilDecided) return Number.POSITIVE_INFINITY;
  let look = FIRST_LOOK;
  while (look <= deals) look = 100 * Math.ceil((look * (inTurn ? 4 : 1.2)) / 100);
  return look;
}
