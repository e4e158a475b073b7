/** The figure by which an agent of a saved run is judged: its mean score, or its share against some opponents. */

import { LARGE } from "../analysis/luck-free.js";
import type { ByBlock, MatchResult, Pair, Result, ScoredAgent, Share } from "../analysis/record.js";
import { bestShare, sideShare, verdictOn } from "../analysis/record.js";
import { sum } from "../common/numbers.js";
import { blockSizes, combined } from "../stats/blocks.js";
import type { Figure, Measure } from "./difference.js";

/** One agent in every seat has an even share, so only its mean can change. */
export const isByShare = (result: Result): result is MatchResult => result.kind === "match" && result.agents.length > 1;

const traceOf = ({ mean, sd, categories }: ScoredAgent): string =>
  String([mean, sd, categories.map((box) => box.mean)]);

export function meanMeasure({ games, seed }: Result, agent: ScoredAgent): Measure {
  const { mean, ci95, review, byBlock } = agent;
  return {
    mean,
    ci95,
    luckFree: review,
    deals: games,
    seed,
    byBlock,
    trace: traceOf(agent),
    large: (of) => LARGE * of,
  };
}

/** Every pair met the same dice, so the widest that the interval of their mean can be is the mean of their intervals. */
function meanShare(shares: readonly Share[]): Figure {
  const meanOf = (figure: (share: Share) => number | undefined): number =>
    sum(shares.map((share) => figure(share) ?? Number.NaN)) / shares.length;
  const [low, high] = [0, 1].map((end) => meanOf(({ ci95 }) => ci95?.[end]));
  return { mean: meanOf(({ share }) => share), ci95: Number.isNaN(low) ? null : [low, high] };
}

/** A pair keeps the sums of its first agent. The second has the rest of each deal. */
function blocksAgainst(pairs: readonly Pair[], name: string, deals: number): ByBlock | undefined {
  const sizes = blockSizes(deals);
  const meanOf = (kind: keyof ByBlock): number[] | undefined => {
    const sides = pairs.flatMap(({ a, byBlock }) => {
      const sums = byBlock?.[kind];
      return sums ? [a === name ? sums : sums.map((won, block) => sizes[block] - won)] : [];
    });
    return sides.length === pairs.length ? combined(sides.map((sums) => [sums, 1 / pairs.length])) : undefined;
  };
  const plain = meanOf("plain");
  return plain && { plain, luckFree: meanOf("luckFree") };
}

export function shareMeasure(result: MatchResult, agent: ScoredAgent, opponents: string[]): Measure {
  const { pairs, ranking, games, seed, seats } = result;
  const { name } = agent;
  const deals = (games ?? 0) / (seats ?? 2);
  const row = ranking.find((each) => each.name === name);
  const own = opponents.flatMap((opponent) => verdictOn(pairs, name, opponent) ?? []);
  // The ranking has the exact interval over all of an agent's opponents.
  const isWhole = row && (seats || (row.ci95 && opponents.length === ranking.length - 1));
  const plain = isWhole ? [row] : own.map((pair) => sideShare(pair, name, pair));
  const luckFree = isWhole ? [bestShare(row)] : own.map((pair) => sideShare(pair, name, bestShare(pair)));
  return {
    ...meanShare(plain),
    luckFree: row?.review && meanShare(luckFree),
    deals,
    seed,
    byBlock: seats ? agent.byBlock : blocksAgainst(own, name, deals),
    trace: String([traceOf(agent), plain.map(({ share }) => share)]),
    large: () => 1 / 2 / opponents.length,
  };
}
