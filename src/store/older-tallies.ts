/** Brings the games that an earlier release saved, in a checkpoint or as pending tasks, up to date. */

import { BOX_CHOICES, type Cost, charge, HOLDS, type LeakTally } from "../analysis/leaks/tally.js";
import type { Side } from "../analysis/played.js";
import type { Tally } from "../analysis/tally.js";
import { type AgentSpec, type Job, pairsOf } from "../job/job.js";
import { MANY } from "../stats/rare-events.js";

/** Versions 1 and 2 numbered each mistake by its shapes. From this number up, the move made was a hold. */
const FIRST_HOLD_PATTERN = 32 * 64;

function updateLeaks(leaks: LeakTally & { byPattern?: Record<number, Cost> }): void {
  leaks.byDecision = {};
  for (const [pattern, cost] of Object.entries(leaks.byPattern ?? {})) {
    charge(leaks.byDecision, Number(pattern) >= FIRST_HOLD_PATTERN ? HOLDS : BOX_CHOICES, ...cost);
  }
  delete leaks.byPattern;
}

/** Versions 1 and 2 let two modules play on in one process, and only noted that one had changed the globals. */
const mayBeBent = (side: object): boolean =>
  Object.entries(side).some(([key, value]) => (key === "patchedGlobals" || key === "patchedBuiltIns") && value);

/** Updates the sides of a pending task, and returns whether they can be used. */
export function updateSides(sides: readonly Side[]): boolean {
  for (const { review } of sides) if (review) updateLeaks(review.leaks);
  return !sides.some(mayBeBent);
}

/** The first shape of version 1 does not count the games in which two agents differed. Its sums tell whether there were any. */
function differingIn(job: Job, { deals, sides, moments }: Tally): number[] {
  const { products } = moments[0];
  const alike = (a: number, b: number): boolean => products[a][a] + products[b][b] === 2n * products[b][a];
  const pairs = job.kind === "bench" ? pairsOf(sides.length) : [];
  return pairs.map(([a, b]) => (alike(a, b) ? 0 : Math.min(deals, MANY)));
}

/** Updates a checkpoint of version 1 or 2, and returns whether its games can be used. Version 1 has several shapes. */
export function updateCheckpoint(job: Job, tally: Tally): boolean {
  for (const spec of job.agents as (AgentSpec & { target?: string })[]) spec.program ??= spec.target as string;
  tally.differing ??= differingIn(job, tally);
  const sides = tally.sides.flat();
  for (const { leaks } of sides) updateLeaks(leaks);
  const lacksCauses = job.review && sides[0].leaks.byMixUp === undefined;
  const lacksStandings = tally.moments.length > 1 && tally.standings === undefined;
  return !lacksCauses && !lacksStandings && !sides.some(mayBeBent);
}
