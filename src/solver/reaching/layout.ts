/** Decides which chances a target needs, before any is worked out: for each state, the needs that are in doubt. */

import { InputError } from "../../common/errors.js";
import type { CardState } from "../../engine/scorecard.js";
import type { Allocator } from "../allocator.js";
import { floats, ints } from "../allocator.js";
import { newPassState } from "../sheet-passes.js";
import type { States } from "../states.js";
import { sheetsByTurn } from "../states.js";
import { boundsOf } from "./bounds.js";
import { NeedRanges } from "./needs.js";

/** The most memory for one table of chances. */
const MOST_GB = 3;
/** Above any score that the rules allow. */
export const HIGHEST_TARGET = 100_000;

export interface Goal {
  /** Equal keys mean equal tables. */
  key: string;
  /** The highest final score that it is for. */
  score: number;
  sheet: number;
  upperTotal: number;
  /** The needs to solve for, from this state. */
  least: number;
  most: number;
  /** What it is worth to end one point short, as in a tie. */
  tie: number;
}

/** The goal of ending on any one of these scores or more. */
export function goalOf({ sheet, upperTotal, total }: CardState, scores: readonly number[], tie = 0): Goal {
  const score = Math.max(...scores);
  const needs = { sheet, upperTotal, least: Math.min(...scores) - total, most: score - total, tie };
  return { key: `targets ${Object.values(needs)}`, score, ...needs };
}

/** Its states are numbered as those `following` the goal's sheet. */
export interface TargetLayout {
  goal: Goal;
  /** Three for each state: the cell where its chances start, the first need in doubt, and how many are. */
  heads: Int32Array;
  cells: number;
  /** By state: the needs that a game from the goal's card can have there. */
  needs: Pick<NeedRanges, "least" | "most">;
  /** By sheet: the most points to come, but for the upper bonus. */
  most: Int32Array;
}

export interface TargetMemory extends TargetLayout {
  passState: Int32Array;
  chances: Float32Array;
}

const highestNeed = (
  states: States,
  { goal, most }: Pick<TargetLayout, "goal" | "most">,
  sheet: number,
  state: number,
): number => most[sheet] + (state > states.first(sheet) ? states.tables.rules.upperBonus : 0) + Math.ceil(goal.tie);

/** Whether a table has the chances of a card with this need, and of all that can follow it. */
export function covers(all: States, layout: TargetLayout, { sheet, upperTotal }: CardState, need: number): boolean {
  const { heads, needs } = layout;
  const states = all.following(layout.goal.sheet);
  const state = states.index(sheet, upperTotal);
  if (states.block(sheet) < 0 || heads[3 * state + 1] === 0) return false;
  return (
    need <= 0 ||
    need > highestNeed(states, layout, sheet, state) ||
    (need >= needs.least[state] && need <= needs.most[state])
  );
}

/**
 * Alike states share one row, so the first of them takes the needs of all. The settled state takes the needs that are met
 * before the bonus can be earned, because their chances are copied from it.
 */
function shareNeeds(states: States, needs: NeedRanges, sheet: number): void {
  const settled = states.first(sheet);
  for (const { slot, count, toBonus } of states.alikeRuns(sheet)) {
    const start = settled + slot;
    for (let state = start + 1; state < start + count; state++)
      needs.widen(start, needs.least[state], needs.most[state]);
    if (needs.least[start] <= toBonus) needs.widen(settled, needs.least[start], Math.min(needs.most[start], toBonus));
  }
}

function targetLayout(states: States, goal: Goal, from: Allocator): TargetLayout {
  const turns = sheetsByTurn(states.tables, goal.sheet);
  const { sure, most } = boundsOf(states.tables, turns);
  const needs = new NeedRanges(states, turns.flat(), from);
  const bounds = { goal, most: ints(from, most.length) };
  bounds.most.set(most);
  const heads = ints(from, 3 * states.count);
  let cells = 0;
  needs.widen(states.index(goal.sheet, goal.upperTotal), goal.least, goal.most);
  for (const sheet of turns.flat()) {
    const first = states.first(sheet);
    shareNeeds(states, needs, sheet);
    for (const { slot, count } of states.alikeRuns(sheet)) {
      const [start, end] = [first + slot, first + slot + count];
      // A need that is sure still spreads, because a careless move can put it in doubt again.
      const lowest = Math.max(needs.least[start], 1);
      const highest = Math.min(needs.most[start], highestNeed(states, bounds, sheet, start));
      const least = Math.max(lowest, sure[sheet] + 1);
      const inDoubt = Math.max(0, highest - least + 1);
      for (let state = start; state < end; state++) {
        needs.least[state] = lowest;
        needs.most[state] = highest;
        heads[3 * state] = cells;
        heads[3 * state + 1] = inDoubt > 0 ? least : sure[sheet] + 1;
        heads[3 * state + 2] = inDoubt;
      }
      cells += inDoubt;
    }
    needs.spread(sheet);
  }
  return checkedSize({ ...bounds, heads, cells, needs: { least: needs.least, most: needs.most } });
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
  const layout = targetLayout(states.following(goal.sheet), goal, from);
  return { ...layout, passState: newPassState(from, states.tables.sheets), chances: floats(from, layout.cells) };
}
