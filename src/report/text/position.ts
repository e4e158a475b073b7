import type { Action, Choice } from "../../engine/agent.js";
import { describeAction } from "../../engine/moves.js";
import { describeRules, type Rules } from "../../engine/rules.js";
import type { Advice } from "../../solver/advise.js";
import { fixed, rollsLeftText } from "../format.js";
import { type Colors, paragraphs, table } from "./layout.js";

interface ShownDice {
  rules: Rules;
  dice: readonly number[];
}

const heading = ({ rules, dice }: ShownDice, more = ""): string[] => [
  `Rules  ${describeRules(rules)}`,
  `Dice   ${dice.join(" ")}${more}`,
];

export function scoreText(position: ShownDice & { choices: Choice[] }, colors: Colors): string {
  const { choices } = position;
  const rows = choices.map(({ category, points }) => [category, String(points)].map(points > 0 ? String : colors.dim));
  const bonus = choices[0].yahtzeeBonus;
  return paragraphs(
    heading(position),
    table([["Box", "Points"], ...rows], "lr", colors),
    bonus > 0 ? [`Plus a Yahtzee bonus of ${bonus}.`] : [],
  );
}

/** An action, with what it pays if it scores. */
export function moveText(action: Action, choices: readonly Choice[]): string {
  const choice = choices.find(({ category }) => "score" in action && category === action.score);
  const bonus = choice?.yahtzeeBonus ? ` + ${choice.yahtzeeBonus}` : "";
  return describeAction(action, choice?.points ?? null) + bonus;
}

export function adviceTable(moves: readonly Advice[], describe: (action: Action) => string, colors: Colors): string[] {
  const rows = moves.map(({ action, expected, loss }) => [describe(action), fixed(expected), fixed(loss)]);
  const [top, best, ...rest] = table([["Move", "Expected total", "Loss"], ...rows], "lr", colors);
  return [top, colors.green(best), ...rest];
}

export function adviceText(
  position: ShownDice & { rollsLeft: number; moves: Advice[] },
  choices: Choice[],
  colors: Colors,
): string {
  const moves = adviceTable(position.moves, (action) => moveText(action, choices), colors);
  return paragraphs(heading(position, `, ${rollsLeftText(position.rollsLeft)}`), moves);
}
