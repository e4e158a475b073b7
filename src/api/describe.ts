/** A position in plain words, for an agent that reads, such as a language model. */

import { InputError } from "../common/errors.js";
import { describeValue, quote } from "../common/text.js";
import type { Standing, View } from "../engine/agent.js";
import { getRules } from "../engine/get-rules.js";
import { tablesFor } from "../engine/rule-tables.js";
import { hasUpperBonus, type Rules, type RulesOption } from "../engine/rules.js";
import { checkedCard } from "../notation/card-check.js";
import { boxRow, jokerText } from "../report/box-words.js";
import { plural, rollsLeftText } from "../report/format.js";

function rulesLines(rules: Rules, alone: boolean): string[] {
  const { rerolls, topDown } = tablesFor(rules);
  const rolling =
    rerolls === 0 ? "" : ` You may keep any of them and reroll the rest, up to ${plural(rerolls, "time")}.`;
  const boxes = rules.boxes
    .map((name) => boxRow(rules, name))
    .map(([name, needs, pays]) => `- ${name}: needs ${needs}; pays ${pays}`);
  return [
    `You are playing a game of the Yahtzee family. Your aim is ${alone ? "the highest final total" : "to end with the highest total at the table"}.`,
    `In each turn you roll five dice.${rolling} Then you score them in one open box, which is filled for good.`,
    `A box pays 0 if the dice are not what it needs.${topDown ? " The boxes must be filled in order." : ""}`,
    ...boxes,
    hasUpperBonus(rules) &&
      `If the boxes for single faces (the upper boxes) add up to ${rules.upperThreshold}, you get a bonus of ${rules.upperBonus}.`,
    rules.yahtzeeBonus > 0 &&
      `Once the box for five alike holds points, each further five alike earns ${rules.yahtzeeBonus}.`,
    jokerText(rules),
  ].filter((line) => typeof line === "string");
}

function cardLine(who: string, { card, open, upperTotal, total }: Standing<string>, rules: Rules): string {
  const filled = Object.entries(card).map(([box, points]) => `${box} ${points}`);
  const upper = hasUpperBonus(rules) ? ` Upper boxes: ${upperTotal}.` : "";
  return `${who}: ${plural(total, "point")}.${upper} Filled: ${filled.join(", ") || "none"}. Open: ${open.join(", ") || "none"}.`;
}

function answerLines({ dice, rollsLeft, choices, refused }: View<string>): string[] {
  const pays = choices.map(
    ({ category, points, yahtzeeBonus }) => `${category} ${points}${yahtzeeBonus ? ` + ${yahtzeeBonus}` : ""}`,
  );
  const keeps = ['"keep" and the faces to keep, with a space between them, to reroll the others', '"reroll all"'];
  return [
    `Your dice are ${dice.join(" ")}, with ${rollsLeftText(rollsLeft)}.`,
    `The boxes that they may go in now, and what each would pay: ${pays.join(", ")}.`,
    ...(refused ? [`Your last answer, ${quote(refused.answer)}, was refused: ${refused.why}`] : []),
    "",
    "End your answer with a line that holds only your move, in one of these forms:",
    ...[...(rollsLeft > 0 ? keeps : []), '"score" and the name of one of those boxes'].map((form) => `- ${form}`),
  ];
}

/** The rules, the position and the form of an answer. It gives no hint of what is best. */
export function describe<Box extends string>(view: View<Box>, rules?: RulesOption): string {
  if (!Array.isArray(view?.choices))
    throw new InputError(`describe() takes a view and its rules, not ${describeValue(view)}.`);
  const whole = getRules(rules);
  const { opponents = [] } = view;
  const unknown = view.open.find((box) => !(whole.boxes as readonly string[]).includes(box));
  if (unknown)
    throw new InputError(`${whole.name} has no box ${quote(unknown)}. Give describe() the rules of the view.`);
  checkedCard(tablesFor(whole), view as View<string>);
  return [
    ...rulesLines(whole, opponents.length === 0),
    "",
    cardLine("Your card", view, whole),
    ...opponents.map((other) => cardLine(`The opponent in seat ${other.seat}`, other, whole)),
    ...answerLines(view),
  ].join("\n");
}
