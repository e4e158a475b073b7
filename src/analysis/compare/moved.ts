/** Where two results of an agent differ. */

import type { Rules } from "../../engine/rules.js";
import { pointsByBox } from "../figures.js";
import type { ScoredAgent } from "../record.js";
import type { Moved } from "./record.js";

const largestFirst = (rows: Moved[]): Moved[] => rows.sort((x, y) => Math.abs(y.b - y.a) - Math.abs(x.b - x.a));

export function boxesMoved(a: ScoredAgent, b: ScoredAgent, rules: Rules): Moved[] {
  const [before, after] = [a, b].map((agent) => pointsByBox(agent, rules));
  return largestFirst(before.map(({ name, points }, at) => ({ name, a: points, b: after[at].points })));
}

/**
 * Causes are drawn anew for each run, so that one can vanish into another without the play changing.
 * Patterns are fixed, and every release has them.
 */
export function leaksMoved({ review: a }: ScoredAgent, { review: b }: ScoredAgent): Moved[] {
  if (!a || !b) return [];
  const [before, after] = [a, b].map(
    ({ patterns }) => new Map(patterns.map((each) => [each.pattern, each.pointsPerGame])),
  );
  const names = [...new Set([...before.keys(), ...after.keys()])];
  return largestFirst(names.map((name) => ({ name, a: before.get(name) ?? 0, b: after.get(name) ?? 0 })));
}
