import type { Action, Choice } from "../../engine/agent.js";
import { describeRules, type Rules } from "../../engine/rules.js";
import type { Advice } from "../../solver/advise.js";
import { chanceText, fixed, moveText, plural, rollsLeftText } from "../format.js";
import { type Colors, paragraphs, table, wrap } from "./layout.js";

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

type ShownAdvice = Advice & { chance?: number };

export function adviceTable(
  moves: readonly ShownAdvice[],
  describe: (action: Action) => string,
  colors: Colors,
  toCome = false,
  chanceDigits?: number,
): string[] {
  const chanceCell = (chance?: number): string[] => (chance === undefined ? [] : [chanceText(chance, chanceDigits)]);
  const rows = moves.map(({ action, chance, expected, loss }) => [
    describe(action),
    ...chanceCell(chance),
    fixed(expected),
    fixed(loss),
  ]);
  const headings = [
    "Move",
    ...(moves[0].chance === undefined ? [] : ["Chance"]),
    toCome ? "Points to come" : "Expected total",
    moves[0].chance === undefined ? "Loss" : "Points lost",
  ];
  const [top, best, ...rest] = table([headings, ...rows], "lr", colors);
  return [top, colors.green(best), ...rest];
}

export function adviceText(
  position: ShownDice & { rollsLeft: number; moves: ShownAdvice[]; top: number; aim?: string; toCome: boolean },
  choices: Choice[],
  colors: Colors,
): string {
  const { moves, rollsLeft, top, aim, toCome } = position;
  const more =
    moves.length > top
      ? [colors.dim(`${plural(moves.length - top, "more move")} not shown. To see them, add --top ${moves.length}.`)]
      : [];
  const settled =
    moves[0].chance === 0 ? "It is out of reach" : moves.every(({ chance }) => chance === 1) ? "It is sure" : undefined;
  return paragraphs(
    [...heading(position, `, ${rollsLeftText(rollsLeft)}`), ...(aim ? wrap(aim, "Aim    ", "       ") : [])],
    [...adviceTable(moves.slice(0, top), (action) => moveText(action, choices), colors, toCome), ...more],
    aim
      ? [
          colors.dim(
            settled
              ? `${settled}, so the moves are ranked by the expected total.`
              : "The last two columns are in points, if you then play for the mean.",
          ),
        ]
      : [],
  );
}
