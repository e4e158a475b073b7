/** Observations as prompts, and replies as numbered actions, for Python's `Text`. */

import { actionWords } from "../analysis/questions.js";
import { IllegalMoveError, InputError } from "../common/errors.js";
import { range } from "../common/numbers.js";
import { actionOf } from "../engine/moves.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { actionCount, ILLEGAL, numberedMove } from "../gym/numbered-actions.js";
import type { Start } from "../gym/starts.js";
import { promptFor } from "../words/prompt.js";
import { moveInReply } from "../words/reader.js";

const moveAt = (tables: RuleTables, { sheet, roll, rollsLeft }: Start, action: number): number =>
  numberedMove(tables, sheet, roll, rollsLeft, action);

/** Of the actions that keep the same faces, it gives the lowest. */
function actionIn(tables: RuleTables, start: Start, reply: string): number {
  try {
    const move = moveInReply(tables, start, reply);
    return range(actionCount(tables)).findIndex((action) => moveAt(tables, start, action) === move);
  } catch (error) {
    if (error instanceof IllegalMoveError) return ILLEGAL;
    throw error;
  }
}

function wordsOf(tables: RuleTables, start: Start, action: number, row: number): string {
  const move = moveAt(tables, start, action);
  if (move === ILLEGAL) throw new InputError(`Action ${action} is not legal in observation ${row}.`);
  return actionWords(actionOf(tables, move));
}

export interface TextRequest {
  replies?: string[];
  actions?: number[];
  template?: string | null;
}

/** For each observation: the action of its reply, the words of its action, or else its prompt. */
export const textFor = (
  tables: RuleTables,
  starts: Start[],
  { replies, actions, template }: TextRequest,
): (string | number)[] =>
  starts.map((start, row) => {
    if (replies) return actionIn(tables, start, replies[row]);
    return actions ? wordsOf(tables, start, actions[row], row) : promptFor(tables, start, template ?? undefined);
  });
