/**
 * A position in plain words, for a language model. It gives no hint of what is best. It says only what an observation
 * holds, so that a model is trained in Python on the very words that it is scored on.
 */

import { quote } from "../common/text.js";
import type { View } from "../engine/agent.js";
import type { Position } from "../engine/moves.js";
import { type RuleTables, tablesFor } from "../engine/rule-tables.js";
import { hasUpperBonus, oncePerRules, type Rules } from "../engine/rules.js";
import type { CardState } from "../engine/scorecard.js";
import { boxRow, jokerText } from "../report/box-words.js";
import { plural, rollsLeftText } from "../report/format.js";

const USUAL_TEMPLATE = "{rules}\n\n{position}\n\n{answer}";

/** `opponents` are in the order of play. */
export interface Situation extends Position, CardState, Pick<View, "refused"> {
  opponents: readonly CardState[];
}

function rulesLines(rules: Rules, alone: boolean): string[] {
  const { dice, rerolls, topDown } = tablesFor(rules);
  const rolling =
    rerolls === 0 ? "" : ` You may keep any of them and reroll the rest, up to ${plural(rerolls, "time")}.`;
  const boxes = rules.boxes
    .map((name) => boxRow(rules, name))
    .map(([name, needs, pays]) => `- ${name}: needs ${needs}; pays ${pays}`);
  return [
    `You are playing a game of the Yahtzee family. Your aim is ${alone ? "the highest final total" : "to end with the highest total at the table"}.`,
    `In each turn you roll ${dice.word} dice.${rolling} Then you score them in one open box, which is filled for good.`,
    `A box pays 0 if the dice are not what it needs.${topDown ? " The boxes must be filled in order." : ""}`,
    ...boxes,
    hasUpperBonus(rules) &&
      `If the boxes for single faces (the upper boxes) add up to ${rules.upperThreshold}, you get a bonus of ${rules.upperBonus}.`,
    rules.yahtzeeBonus > 0 &&
      `Once the box for five alike holds points, each further five alike earns ${rules.yahtzeeBonus}.`,
    jokerText(rules),
  ].filter((line) => typeof line === "string");
}

/** By whether there are opponents. A batch of prompts would spend most of its time on them. */
const rulesTexts = oncePerRules((rules) => [true, false].map((alone) => rulesLines(rules, alone).join("\n")));

function cardLine(tables: RuleTables, who: string, { sheet, upperTotal, total }: CardState): string {
  const { rules, names } = tables;
  const upper = upperTotal < rules.upperThreshold ? upperTotal : `${rules.upperThreshold} or more`;
  const open = tables.listed(tables.unfilled(sheet)).map((box) => names[box]);
  return [
    `${who}: ${plural(total, "point")}.`,
    ...(hasUpperBonus(rules) ? [`Upper boxes: ${upper}.`] : []),
    ...(tables.hasScored(sheet) ? [`The ${names[tables.yahtzeeBox]} box holds points.`] : []),
    `Open: ${open.join(", ") || "none"}.`,
  ].join(" ");
}

function positionLines(tables: RuleTables, situation: Situation): string[] {
  const { sheet, roll, rollsLeft, opponents, refused } = situation;
  const bonus = tables.yahtzeeBonus(sheet, roll);
  const pays = tables
    .listed(tables.legal(sheet, roll))
    .map((box) => `${tables.names[box]} ${tables.points(sheet, roll, rollsLeft, box)}${bonus ? ` + ${bonus}` : ""}`);
  return [
    cardLine(tables, "Your card", situation),
    ...opponents.map((card, at) => cardLine(tables, `Opponent ${at + 1}`, card)),
    `Your dice are ${tables.dice.faces[roll].join(" ")}, with ${rollsLeftText(rollsLeft)}.`,
    `The boxes that they may go in now, and what each would pay: ${pays.join(", ")}.`,
    ...(refused ? [`Your last answer, ${quote(refused.answer)}, was refused: ${refused.why}`] : []),
  ];
}

const KEEP_FORMS = [
  '"keep" and the face of each die to keep, with spaces between them. Name every die: to keep two dice of one face, write that face twice. The others are rerolled.',
  '"reroll all"',
];

const answerLines = (rollsLeft: number): string[] => [
  "End your answer with a line that holds only your move, in one of these forms:",
  ...[...(rollsLeft > 0 ? KEEP_FORMS : []), '"score" and the name of one of those boxes'].map((form) => `- ${form}`),
];

export function promptFor(tables: RuleTables, situation: Situation, template = USUAL_TEMPLATE): string {
  const parts = {
    rules: [rulesTexts(tables.rules)[Math.sign(situation.opponents.length)]],
    position: positionLines(tables, situation),
    answer: answerLines(situation.rollsLeft),
  };
  return template.replace(/\{(rules|position|answer)\}/g, (_, part: keyof typeof parts) => parts[part].join("\n"));
}

/** The other seats' cards, from the next to move. */
export const inOrderOfPlay = <Card>(others: readonly Card[], seat: number): Card[] => [
  ...others.slice(seat - 1),
  ...others.slice(0, seat - 1),
];
