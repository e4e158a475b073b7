/** What the player's keys mean. */
import { IllegalMoveError } from "../../common/errors.js";
import { suggestion } from "../../common/suggest.js";
import { quote } from "../../common/text.js";
import type { Category } from "../../engine/boxes.js";
import type { DealtGame } from "../../engine/game.js";
import { moveOf } from "../../engine/moves.js";
import type { RuleTables } from "../../engine/rule-tables.js";
import { findBox, keysFor } from "../../notation/box-names.js";
import { InvalidInput } from "./screen.js";

export const keyOf = ({ rules, names }: RuleTables, category: Category): string =>
  keysFor(rules)[names.indexOf(category)];

export const isNumbers = (line: string): boolean => /^[\d ,;]+$/.test(line) && /\d/.test(line);

/** Reads `1 3`, `13` or `1,3`. */
export function parsePositions(count: number, line: string): number[] {
  if (!isNumbers(line))
    throw new InvalidInput(
      `Give the dice by position, 1 to ${count}, such as ${count > 2 ? 2 : 1} ${count}; not ${line ? quote(line) : "an empty line"}.`,
    );
  const positions = [...line.replace(/\D/g, "")].map(Number);
  const outside = positions.find((position) => position < 1 || position > count);
  if (outside !== undefined)
    throw new InvalidInput(
      `There is no die at position ${outside}. Use the numbers under the dice, 1 to ${count}, not their faces.`,
    );
  const twice = positions.find((position, at) => positions.indexOf(position) !== at);
  if (twice)
    throw new InvalidInput(`Position ${twice} is there twice. Use the numbers under the dice, not their faces.`);
  return positions;
}

/** The box that a key or a name means, or -1. */
export const boxNamed = (game: DealtGame, line: string): number => findBox(game.tables, line, game.sheet);

/** The box that a key or a name means, if the dice may go there. */
export function parseBox(game: DealtGame, line: string): Category {
  const { tables } = game;
  if (line === "") throw new InvalidInput("Nothing was typed. Choose a box by its key or name.");
  const box = boxNamed(game, line);
  if (box < 0)
    throw new InvalidInput(
      `There is no box ${quote(line)}. ${suggestion(line, tables.names)}Type a box's key or name.`,
    );
  try {
    moveOf(tables, game, { score: tables.names[box] });
  } catch (error) {
    if (!(error instanceof IllegalMoveError)) throw error;
    throw new InvalidInput(`${error.message} Choose another box.`);
  }
  return tables.names[box];
}
