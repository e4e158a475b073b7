import type { ScoredAgent } from "../analysis/record.js";

/** The rare highest and lowest scores are left off a chart, or it would be mostly empty. */
const TAIL = 0.002;

/** The scores that a chart of these agents should span. */
export function scoreSpan(agents: readonly ScoredAgent[]): [low: number, high: number] {
  const at = (share: number): number[] =>
    agents.map(({ distribution, max }) => distribution.find(({ cumulative }) => cumulative >= share)?.score ?? max);
  return [Math.min(...at(TAIL)), Math.max(...at(1 - TAIL))];
}

export interface Bands {
  low: number;
  width: number;
  count: number;
}

/** At most about `most` bands of a round width over the agents' scores. */
export function bandsFor(agents: readonly ScoredAgent[], most: number): Bands {
  const [least, high] = scoreSpan(agents);
  const width = [2, 5, 10, 20, 25, 50, 100, 200].find((each) => (high - least) / each < most) ?? 500;
  const low = Math.floor(least / width) * width;
  return { low, width, count: Math.floor((high - low) / width) + 1 };
}

/** The share of an agent's games in each band. */
export function sharesIn({ low, width, count }: Bands, { distribution }: ScoredAgent): number[] {
  const shares = new Array<number>(count).fill(0);
  for (const { score, probability } of distribution) {
    const band = Math.floor((score - low) / width);
    if (band >= 0 && band < count) shares[band] += probability;
  }
  return shares;
}
