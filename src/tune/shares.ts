/** Tries that are judged by the share of games that they take from an opponent. */

import { emptyLeakTally } from "../analysis/leaks/tally.js";
import type { Side } from "../analysis/played.js";
import { allowingForUnseen, LARGE_WIN_LOSS, luckFreeShare } from "../analysis/shares.js";
import type { Confirmation } from "../analysis/tries.js";
import { verdicts } from "../analysis/verdicts.js";
import { PARTS_OF_A_WIN, tableGames } from "../analysis/wins/table-games.js";
import { wonAndLuck } from "../analysis/wins/table-tally.js";
import { range } from "../common/numbers.js";
import { Seating } from "../engine/seating.js";
import type { WeightedSum } from "../stats/estimate.js";
import { estimate, minus } from "../stats/estimate.js";
import { emptyMoments, observe } from "../stats/moments.js";

/** All that can be won in a deal, which has a game for each seat. */
export const unitsADeal = (seats: number): number => seats * PARTS_OF_A_WIN;

/** A match's games as those of its first agent alone, whose score in a deal is what it won. */
export function asOneSide(sides: readonly Side[], entry: number[], first: number): Side {
  const { won } = tableGames(new Seating(entry), first, sides);
  const [scores, luck] = wonAndLuck(sides, won, [0], range(entry.length), won[0].length / entry.length);
  return { ...sides[0], scores, review: { luck, leaks: emptyLeakTally() } };
}

/** As `confirmationOf`, for the shares that the two take from one opponent on the same deals. */
export function shareConfirmationOf([best, start]: Side[][], seats: number): Confirmation {
  const moments = emptyMoments(4);
  for (const [part, side] of best.entries())
    observe(moments, side.scores.length, [
      side.scores,
      start[part].scores,
      side.review?.luck,
      start[part].review?.luck,
    ]);
  const [a, b] = [0, 1].map(
    (agent): WeightedSum =>
      luckFreeShare(moments, agent, agent + 2, unitsADeal(seats))?.terms ?? [[agent, 1 / unitsADeal(seats)]],
  );
  const gap = allowingForUnseen(estimate(moments, minus(a, b), a.length + b.length - 2), LARGE_WIN_LOSS);
  const identical =
    [0, 2].every((series) => estimate(moments, minus([[series, 1]], [[series + 1, 1]])).error === 0) && gap.mean === 0;
  const [verdict] = verdicts([{ a: "best", b: "start", estimate: gap, identical }], 0);
  const means = [a, b].map((terms) => estimate(moments, terms).mean);
  return {
    a: "best",
    b: "start",
    difference: gap.mean,
    ...verdict,
    method: "luck-free",
    games: seats * moments.count,
    means,
  };
}
