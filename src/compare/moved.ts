/** Where two results of an agent differ. */

import { pointsByBox } from "../analysis/figures.js";
import { bestShare, type Result, type ScoredAgent, type Share } from "../analysis/record.js";
import type { Rules } from "../engine/rules.js";
import type { Moved } from "./record.js";

const largestFirst = (rows: Moved[]): Moved[] => rows.sort((x, y) => Math.abs(y.b - y.a) - Math.abs(x.b - x.a));

export function boxesMoved(a: ScoredAgent, b: ScoredAgent, rules: Rules): Moved[] {
  const [before, after] = [a, b].map((agent) => pointsByBox(agent, rules));
  return largestFirst(before.map(({ name, points }, at) => ({ name, a: points, b: after[at].points })));
}

/** Where one agent has every seat: by seat, its share in each run. Both are luck-free, or both plain. */
export function seatsMoved(...results: Result[]): Share[][] | undefined {
  const [before, after] = results.map((result) =>
    result.kind === "match" && result.agents.length === 1 ? result.ranking[0].seats : undefined,
  );
  if (!before || !after) return undefined;
  return before.map((first, seat) => {
    const both = [first, after[seat]];
    return (both.every(({ review }) => review) ? both.map(bestShare) : both).map(({ share, ci95 }) => ({
      share,
      ci95,
    }));
  });
}

type Costs = readonly { habit: string; pointsPerGame: number }[];

const costOf = (costs: Costs, habit: string): number => costs.find((each) => each.habit === habit)?.pointsPerGame ?? 0;

/**
 * The leaks of two reviews, with the figures that the reviews give them. A review shares the mistakes out anew, so a
 * leak can pass into another without any change in play. Such a leak is left out: its habit costs what it did before.
 */
export function leaksMoved({ review: earlier }: ScoredAgent, { review: later }: ScoredAgent): Moved[] {
  // Results from before 0.3.0 have no habits.
  if (!earlier?.habits || !later?.habits) return [];
  const names = new Set([...earlier.leaks, ...later.leaks].map(({ habit }) => habit));
  const leaks = [...names].map((name) => ({ name, a: costOf(earlier.leaks, name), b: costOf(later.leaks, name) }));
  const hasMoved = ({ name, a, b }: Moved): boolean =>
    (costOf(later.habits, name) - costOf(earlier.habits, name)) / (b - a) >= 1 / 2;
  return largestFirst(leaks.filter(hasMoved));
}
