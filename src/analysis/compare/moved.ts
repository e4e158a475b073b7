/** Where two results of an agent differ. */

import type { Rules } from "../../engine/rules.js";
import { pointsByBox } from "../figures.js";
import type { ScoredAgent } from "../record.js";
import type { Moved, RunComparison } from "./record.js";

const largestFirst = (rows: Moved[]): Moved[] => rows.sort((x, y) => Math.abs(y.b - y.a) - Math.abs(x.b - x.a));

export function boxesMoved(a: ScoredAgent, b: ScoredAgent, rules: Rules): Moved[] {
  const [before, after] = [a, b].map((agent) => pointsByBox(agent, rules));
  return largestFirst(before.map(({ name, points }, at) => ({ name, a: points, b: after[at].points })));
}

type Losses = [name: string, pointsPerGame: number][];

function lossesMoved(a: Losses | undefined, b: Losses | undefined): Moved[] {
  if (!a || !b) return [];
  const [before, after] = [new Map(a), new Map(b)];
  const names = [...new Set([...before.keys(), ...after.keys()])];
  return largestFirst(names.map((name) => ({ name, a: before.get(name) ?? 0, b: after.get(name) ?? 0 })));
}

/**
 * A review's leaks are drawn anew for each run, so one can vanish into another without the play changing.
 * Habits and patterns are fixed. Results from before 0.3.0 have only patterns.
 */
export function leaksMoved(...agents: [ScoredAgent, ScoredAgent]): Pick<RunComparison, "leaks" | "habits"> {
  const patterns = agents.map(({ review }): Losses | undefined =>
    review?.patterns.map(({ pattern, pointsPerGame }) => [pattern, pointsPerGame]),
  );
  const habits = agents.map(({ review }): Losses | undefined =>
    review?.habits?.map(({ habit, pointsPerGame }) => [habit, pointsPerGame]),
  );
  return { leaks: lossesMoved(patterns[0], patterns[1]), habits: lossesMoved(habits[0], habits[1]) };
}
