import type { Figures } from "./record.js";

type Scores = readonly Pick<Figures["distribution"][number], "score" | "probability">[];

/** How often one agent outscores another on dice of its own, a tie counting half. The scores of each ascend. */
export function outscoring(own: Scores, other: Scores): number {
  let chance = 0;
  let below = 0;
  let next = 0;
  for (const { score, probability } of own) {
    for (; other[next]?.score < score; next++) below += other[next].probability;
    chance += probability * (below + (other[next]?.score === score ? other[next].probability / 2 : 0));
  }
  return chance;
}
