/** A position in words and a reply read as a move, for an agent that reads and writes, such as a language model. */

import { IllegalMoveError, InputError } from "../common/errors.js";
import { describeValue, quote } from "../common/text.js";
import type { Action, View } from "../engine/agent.js";
import type { Category } from "../engine/boxes.js";
import { getRules } from "../engine/get-rules.js";
import { actionOf } from "../engine/moves.js";
import { type RuleTables, tablesFor } from "../engine/rule-tables.js";
import type { RulesOption } from "../engine/rules.js";
import { stateOfCard } from "../engine/scorecard.js";
import { checkedCard } from "../notation/card-check.js";
import { parseRoll } from "../notation/dice.js";
import { inOrderOfPlay, promptFor, type Situation } from "../words/prompt.js";
import { moveInReply } from "../words/reader.js";

function situationOf(call: string, view: View<string>, rules: RulesOption | undefined): [RuleTables, Situation] {
  if (!Array.isArray(view?.choices))
    throw new InputError(`${call} takes a view and its rules, not ${describeValue(view)}.`);
  const tables = tablesFor(getRules(rules));
  const unknown = view.open.find((box) => !tables.boxNamed.has(box));
  if (unknown)
    throw new InputError(`${tables.rules.name} has no box ${quote(unknown)}. Give ${call} the rules of the view.`);
  const { dice, rollsLeft, refused, seat = 1, opponents = [] } = view;
  const [own, ...others] = [view, ...opponents].map((standing) => stateOfCard(checkedCard(tables, standing)));
  return [
    tables,
    { ...own, roll: parseRoll(tables, dice), rollsLeft, refused, opponents: inOrderOfPlay(others, seat) },
  ];
}

/** The rules, the position and the form of an answer, as the agent `llm` sends them. */
export const describe = <Box extends string>(view: View<Box>, rules?: RulesOption): string =>
  promptFor(...situationOf("describe()", view as View<string>, rules));

/** The legal move that a reply gives as its answer, or why it gives none. */
export function readMove<Box extends string = Category>(
  reply: string,
  view: View<Box>,
  rules?: RulesOption,
): { action: Action<Box> } | { refused: string } {
  if (typeof reply !== "string") throw new InputError(`readMove() takes a reply as text, not ${describeValue(reply)}.`);
  const [tables, situation] = situationOf("readMove()", view as View<string>, rules);
  try {
    return { action: actionOf(tables, moveInReply(tables, situation, reply)) as Action<Box> };
  } catch (error) {
    if (error instanceof IllegalMoveError) return { refused: error.message };
    throw error;
  }
}
