/** Where two results of an agent differ. */

import { pointsByBox } from "../analysis/figures.js";
import type { ScoredAgent } from "../analysis/record.js";
import type { Rules } from "../engine/rules.js";
import type { Moved, RunComparison } from "./record.js";

const largestFirst = (rows: Moved[]): Moved[] => rows.sort((x, y) => Math.abs(y.b - y.a) - Math.abs(x.b - x.a));

export function boxesMoved(a: ScoredAgent, b: ScoredAgent, rules: Rules): Moved[] {
  const [before, after] = [a, b].map((agent) => pointsByBox(agent, rules));
  return largestFirst(before.map(({ name, points }, at) => ({ name, a: points, b: after[at].points })));
}

type Losses = [name: string, pointsPerGame: number][];

function lossesMoved(a: Losses | undefined, b: Losses | undefined): Moved[] {
  if (!a || !b) return [];
  const before = new Map(a);
  const after = new Map(b);
  const names = [...new Set([...before.keys(), ...after.keys()])];
  return largestFirst(names.map((name) => ({ name, a: before.get(name) ?? 0, b: after.get(name) ?? 0 })));
}

/**
 * A review's leaks are drawn anew for each run, so one can vanish into another without the play changing.
 * Habits are fixed. Results from before 0.3.0 have none.
 */
export function leaksMoved(...agents: [ScoredAgent, ScoredAgent]): Pick<RunComparison, "habits"> {
  const habits = agents.map(({ review }): Losses | undefined =>
    review?.habits?.map(({ habit, pointsPerGame }) => [habit, pointsPerGame]),
  );
  return { habits: lossesMoved(habits[0], habits[1]) };
}
