/** Brings a checkpoint of version 1 up to date. Fields joined that version over time, so it has several shapes. */

import type { Side } from "../analysis/played.js";
import type { Tally } from "../analysis/tally.js";
import type { AgentSpec, Job } from "../job/job.js";
import { pairsOf } from "../job/job.js";
import { MANY } from "../stats/rare-events.js";
import type { Checkpoint } from "./checkpoint.js";

/** An agent's side of some games, from when `patchedGlobals` had another name. */
export const sideFromVersion1 = <Totals extends Pick<Side, "patchedGlobals">>({
  patchedBuiltIns,
  ...side
}: Totals & { patchedBuiltIns?: Side["patchedGlobals"] }): Totals =>
  ({ ...side, patchedGlobals: patchedBuiltIns }) as unknown as Totals;

/** The first shape does not count the games in which two agents differed. Its sums tell whether there were any. */
function differingIn(job: Job, { deals, sides, moments }: Tally): number[] {
  const { products } = moments[0];
  const alike = (a: number, b: number): boolean => products[a][a] + products[b][b] === 2n * products[b][a];
  const pairs = job.kind === "bench" ? pairsOf(sides.length) : [];
  return pairs.map(([a, b]) => (alike(a, b) ? 0 : Math.min(deals, MANY)));
}

export function fromVersion1({ job, tally }: Checkpoint): Checkpoint {
  const agents = (job.agents as (AgentSpec & { target: string })[]).map(({ target, ...spec }) => ({
    ...spec,
    program: target,
  }));
  const sides = tally.sides.map((entry) => entry.map((side) => sideFromVersion1(side)));
  const lacksCauses = job.review && sides[0][0].leaks.byMixUp === undefined;
  const lacksStandings = tally.moments.length > 1 && tally.standings === undefined;
  return {
    job: { ...job, agents },
    tally: { ...tally, sides, differing: tally.differing ?? differingIn(job, tally) },
    outdated: lacksCauses || lacksStandings,
  };
}
