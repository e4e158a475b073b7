/** Chooses the table that answers a question about a target. */

import { InputError } from "../../common/errors.js";
import type { RuleTables } from "../../engine/rule-tables.js";
import type { CardState } from "../../engine/scorecard.js";
import { EMPTY_CARD } from "../../engine/scorecard.js";
import type { States } from "../states.js";
import type { Goal, TargetMemory } from "./layout.js";
import { covers, goalOf } from "./layout.js";

const FEW_TURNS = 3;

/** Whether a table from this sheet takes only a moment, and so is not worth sharing or keeping. */
export const isSmall = (tables: RuleTables, sheet: number): boolean => tables.mostTurnsLeft(sheet) <= FEW_TURNS;

/**
 * The goal of a table that covers the card, or else of a new one that starts from it. When a second card asks for the
 * same score, whole games are being played for it. The table from the empty card then serves, if `layOut` allows. So it
 * does if it `isStored` from an earlier run.
 */
export function goalToSolve(
  states: States,
  known: readonly TargetMemory[],
  card: CardState,
  score: number,
  tie: number,
  { layOut, isStored }: { layOut(goal: Goal): TargetMemory; isStored(goal: Goal): boolean },
): Goal {
  const covering = known.find((table) => table.goal.tie === tie && covers(states, table, card, score - card.total));
  if (covering) return covering.goal;
  const askedBefore = known.filter(({ goal }) => goal.score === score && goal.tie === tie);
  const widen = askedBefore.length > 0 && askedBefore.every(({ goal }) => goal.sheet !== 0);
  const whole = goalOf(EMPTY_CARD, [score], tie);
  if (isSmall(states.tables, card.sheet) || !(widen || isStored(whole))) return goalOf(card, [score], tie);
  try {
    const table = layOut(whole);
    if (covers(states, table, card, score - card.total)) return whole;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return goalOf(card, [score], tie);
}
