/** How boxes are named at the table, and what the player's keys mean. */
import { IllegalMoveError } from "../../common/errors.js";
import { suggestion } from "../../common/suggest.js";
import { quote } from "../../common/text.js";
import type { Category } from "../../engine/boxes.js";
import { DICE } from "../../engine/dice.js";
import type { Game } from "../../engine/game.js";
import { moveOf } from "../../engine/moves.js";
import { findBox } from "../../engine/notation.js";
import { hasBox } from "../../engine/rule-tables.js";
import { InvalidInput } from "./screen.js";

export const KEYS: Record<Category, string> = {
  ones: "1",
  twos: "2",
  threes: "3",
  fours: "4",
  fives: "5",
  sixes: "6",
  "one-pair": "P",
  "two-pairs": "D",
  "three-of-a-kind": "T",
  "four-of-a-kind": "F",
  "full-house": "H",
  "small-straight": "S",
  "large-straight": "L",
  yahtzee: "Y",
  yatzy: "Y",
  chance: "C",
  "bonus-yahtzee-1": "B",
  "bonus-yahtzee-2": "B",
  "bonus-yahtzee-3": "B",
};

export const titleOf = (category: Category): string =>
  category[0].toUpperCase() + category.slice(1).replaceAll("-", " ").replace(" yahtzee", " Yahtzee");

export const isNumbers = (line: string): boolean => /^[\d ,;]+$/.test(line) && /\d/.test(line);

/** Reads `1 3`, `13` or `1,3`. */
export function parsePositions(line: string): number[] {
  if (!isNumbers(line))
    throw new InvalidInput(
      `Give the dice by position, 1 to 5, such as 2 5; not ${line ? quote(line) : "an empty line"}.`,
    );
  const positions = [...line.replace(/\D/g, "")].map(Number);
  const outside = positions.find((position) => position < 1 || position > DICE);
  if (outside !== undefined)
    throw new InvalidInput(
      `There is no die at position ${outside}. Use the numbers under the dice, 1 to 5, not their faces.`,
    );
  const twice = positions.find((position, at) => positions.indexOf(position) !== at);
  if (twice)
    throw new InvalidInput(`Position ${twice} is there twice. Use the numbers under the dice, not their faces.`);
  return positions;
}

/** The bonus boxes share a key, which means the next of them. */
function boxWithKey({ tables, sheet }: Game, key: string): number {
  const boxes = [...tables.names.keys()].filter((box) => KEYS[tables.names[box]].toLowerCase() === key);
  return boxes.find((box) => !hasBox(sheet, box)) ?? boxes.at(-1) ?? -1;
}

/** The box that a key or a name means, or -1. */
export const boxNamed = (game: Game, line: string): number =>
  Math.max(boxWithKey(game, line), findBox(game.tables, line));

/** The box that a key or a name means, if the dice may go there. */
export function parseBox(game: Game, line: string): Category {
  const { tables } = game;
  if (line === "") throw new InvalidInput("Nothing was typed. Choose a box by its key or name.");
  const box = boxNamed(game, line);
  if (box < 0)
    throw new InvalidInput(
      `There is no box ${quote(line)}. ${suggestion(line, tables.names)}Type one key from the menu.`,
    );
  try {
    moveOf(tables, game, { score: tables.names[box] });
  } catch (error) {
    if (!(error instanceof IllegalMoveError)) throw error;
    throw new InvalidInput(`${error.message} Choose a box from the menu.`);
  }
  return tables.names[box];
}
