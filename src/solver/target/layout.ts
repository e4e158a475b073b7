/** Decides which chances a target needs, before any is worked out: for each state, the needs that are in doubt. */

import { InputError } from "../../common/errors.js";
import type { Scorecard } from "../../engine/scorecard.js";
import type { Allocator } from "../allocator.js";
import { floats, ints } from "../allocator.js";
import { newPassState } from "../backward-pass.js";
import type { States } from "../states.js";
import { sheetsByTurn } from "../states.js";
import { boundsOf } from "./bounds.js";
import { NeedRanges } from "./needs.js";

/** The most memory for one table of chances. */
const MOST_GB = 3;
/** Above any score that the rules allow. */
export const HIGHEST_TARGET = 100_000;

export interface Goal {
  sheet: number;
  upperTotal: number;
  /** The needs to solve for, from this state. */
  least: number;
  most: number;
  /** What it is worth to end one point short, as in a tie. */
  tie: number;
}

/** The goal of ending on any one of these scores or more. */
export const goalOf = ({ sheet, upperTotal, total }: Scorecard, scores: readonly number[], tie = 0): Goal => ({
  sheet,
  upperTotal,
  least: Math.min(...scores) - total,
  most: Math.max(...scores) - total,
  tie,
});

export interface TargetLayout {
  goal: Goal;
  /** Three for each state: the cell where its chances start, the first need in doubt, and how many are. */
  heads: Int32Array;
  cells: number;
}

export interface TargetMemory extends TargetLayout {
  passState: Int32Array;
  chances: Float32Array;
}

export function targetLayout(states: States, goal: Goal, from: Allocator): TargetLayout {
  const turns = sheetsByTurn(states.tables, goal.sheet);
  const { sure, most } = boundsOf(states.tables, turns);
  const needs = new NeedRanges(states);
  const heads = ints(from, 3 * states.count);
  let cells = 0;
  needs.widen(states.index(goal.sheet, goal.upperTotal), goal.least, goal.most);
  for (const sheet of turns.flat()) {
    const [first, count] = [states.first(sheet), states.upperTotals(sheet).length];
    for (let state = first; state < first + count; state++) {
      const possible = most[sheet] + (state > first ? states.tables.rules.upperBonus : 0) + Math.ceil(goal.tie);
      // A need that is sure still spreads, because a careless move can put it in doubt again.
      needs.least[state] = Math.max(needs.least[state], 1);
      needs.most[state] = Math.min(needs.most[state], possible);
      const least = Math.max(needs.least[state], sure[sheet] + 1);
      const inDoubt = Math.max(0, needs.most[state] - least + 1);
      heads[3 * state] = cells;
      heads[3 * state + 1] = inDoubt > 0 ? least : sure[sheet] + 1;
      heads[3 * state + 2] = inDoubt;
      cells += inDoubt;
    }
    needs.spread(sheet);
  }
  return checkedSize({ goal, heads, cells });
}

function checkedSize(layout: TargetLayout): TargetLayout {
  const gigabytes = (layout.cells * Float32Array.BYTES_PER_ELEMENT) / 1e9;
  if (gigabytes <= MOST_GB) return layout;
  throw new InputError(
    `Solving for this target would take ${(Math.ceil(gigabytes * 10) / 10).toFixed(1)} GB, and the limit is ${MOST_GB} GB. ` +
      "Choose a lower score, or a card with fewer open boxes.",
  );
}

export function targetMemory(states: States, goal: Goal, from: Allocator): TargetMemory {
  const layout = targetLayout(states, goal, from);
  return { ...layout, passState: newPassState(from), chances: floats(from, layout.cells) };
}
