/** Moves as people and bots say them. */

import { IllegalMoveError, InputError } from "../common/errors.js";
import { suggestion } from "../common/suggest.js";
import { quote } from "../common/text.js";
import type { Action } from "../engine/agent.js";
import { looksLikeAction, moveOf, type Position } from "../engine/moves.js";
import { hasBox, type RuleTables } from "../engine/rule-tables.js";
import { findBox } from "./box-names.js";
import { parseFaces } from "./dice.js";

const LONGEST_ANSWER = 200;

/** The faces that a line in lower case says to keep, or undefined if it is no keep. */
export function keptIn({ dice }: RuleTables, line: string): number[] | undefined {
  const kept = /^(reroll all|hold none|keep (none|nothing))$/.test(line) ? "" : /^keep(?!\p{L})(.*)/u.exec(line)?.[1];
  if (kept === undefined) return undefined;
  if (line === "keep" || !/^[\d\s,;⚀-⚅]*$/u.test(kept))
    throw new InputError("Say which faces to keep, as in keep 6 6, or say reroll all.");
  return parseFaces(dice, kept).sort();
}

/** Reads `score 25 in full-house`, `full house 25` and `full house`. Digits and single letters alone name no box. */
export function boxIn(tables: RuleTables, sheet: number, line: string): { box: number; points?: number } | undefined {
  if (line.length <= 1 || /^[\d\s,;]+$/.test(line)) return undefined;
  const [, points, name = line] = /^(?:score )?(\d+) in (.+?)(?: \+ \d+)?$/.exec(line) ?? [];
  const whole = findBox(tables, name.replace(/^score (in )?/, ""), sheet);
  if (whole >= 0) return { box: whole, points: points === undefined ? undefined : Number(points) };
  const [, before = "", after] = /^(.{1,60}?) ?[ =:,] ?(\d+|x|-)$/.exec(line) ?? [];
  const box = before === "" ? -1 : findBox(tables, before, sheet);
  return box >= 0 ? { box, points: Number(after) || 0 } : undefined;
}

/** Without the quotes, stars and full stop that a sentence may have around it. */
const plainLine = (text: string): string =>
  text
    .toLowerCase()
    .replace(/^[\s"'`*]+|[\s"'`*.!]+$/g, "")
    .replace(/\s+/g, " ");

/** At the score pad these name a box, as `two 6` does. In a bot's answer they could as well be dice or a numbered list. */
const ONLY_NUMBERS = /^(one|two|three|four|five|six|\d+|in|x|[\s=:,.()])+$/;

/** The action that text says, or why it says none. */
export function actionSaid(
  tables: RuleTables,
  { sheet, roll, rollsLeft }: Position,
  text: string,
): Action<string> | string {
  const line = text.length > LONGEST_ANSWER ? "" : plainLine(text);
  try {
    const keep = keptIn(tables, line);
    if (keep) return { keep };
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
  if (tables.boxNamed.has(text)) return { score: text };
  const said = ONLY_NUMBERS.test(line) && !/^[a-z]+$/.test(line) ? undefined : boxIn(tables, sheet, line);
  if (said) {
    const { box, points } = said;
    const pays = hasBox(tables.legal(sheet, roll), box) ? tables.points(sheet, roll, rollsLeft, box) : points;
    const name = tables.names[box];
    return (points ?? pays) === pays ? { score: name } : `These dice would put ${pays} in ${name}, not ${points}.`;
  }
  const hint = suggestion(line.replace(/^score /, ""), tables.names);
  return `${quote(text)} is no move. ${hint}Say one such as "keep 6 6", "reroll all" or "score ${tables.names[0]}".`;
}

/** As `moveOf`, where the answer or its box may be in words. */
export function moveOfAnswer(tables: RuleTables, position: Position, answer: unknown): number {
  if (typeof answer === "string") {
    const said = actionSaid(tables, position, answer);
    if (typeof said === "string") throw new IllegalMoveError(said);
    return moveOf(tables, position, said);
  }
  const score = looksLikeAction(answer) ? answer.score : undefined;
  if (typeof score !== "string" || tables.boxNamed.has(score) || score.length > LONGEST_ANSWER)
    return moveOf(tables, position, answer);
  const said = actionSaid(tables, position, score);
  return moveOf(tables, position, typeof said === "object" && "score" in said ? said : answer);
}

/** Whether an answer was understood, whether or not the rules allow it. */
export const isReadable = (tables: RuleTables, position: Position, answer: unknown): boolean =>
  looksLikeAction(typeof answer === "string" ? actionSaid(tables, position, answer) : answer);
