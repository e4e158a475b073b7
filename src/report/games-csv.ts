import { stringify } from "csv-stringify/sync";
import { sum } from "../common/numbers.js";
import type { CardColumns } from "../engine/final-cards.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { MOST_BOXES } from "../engine/rules.js";

const columnName = (name: string): string => name.replaceAll("-", "_");

/** Text that a spreadsheet would run as a formula gets an apostrophe in front. */
export const toCsv = (rows: unknown[][]): string => stringify(rows, { escape_formulas: true });

export const gamesHeader = ({ names }: RuleTables): string =>
  toCsv([["agent", "game", "total", ...names.map(columnName), "upper_bonus", "yahtzee_bonus"]]);

/** How each of an agent's rows starts. */
export const rowStart = (agent: string): string => `${toCsv([[agent]]).slice(0, -1)},`;

/** The most bytes of a row after the name: a game number, and up to 19 more integers, each with its separator. */
const LONGEST_NUMBERS = 12 + 19 * 6;
const [COMMA, NEWLINE, ZERO] = [0x2c, 0x0a, 0x30];

/** Writes a whole number and a comma, and returns where they end. */
function writeNumber(bytes: Uint8Array, start: number, value: number): number {
  let end = start + 1;
  for (let limit = 10; value >= limit; limit *= 10) end++;
  for (let at = end - 1, rest = value; at >= start; at--, rest = Math.floor(rest / 10)) bytes[at] = ZERO + (rest % 10);
  bytes[end] = COMMA;
  return end + 1;
}

/**
 * The rows of a stretch of the columns, by game and then agent. Only a name can need quoting, so it goes through csv-stringify once.
 * The integers are written as bytes, because joining strings takes several times as long as playing the games.
 */
export function gameRows(
  tables: RuleTables,
  agents: readonly [string, CardColumns][],
  firstGame: number,
  from: number,
  to: number,
): Uint8Array {
  const starts = agents.map(([name]) => new TextEncoder().encode(rowStart(name)));
  const bytes = new Uint8Array((to - from) * sum(starts.map(({ length }) => length + LONGEST_NUMBERS)));
  let at = 0;
  for (let game = from; game < to; game++) {
    for (const [agent, [, cards]] of agents.entries()) {
      bytes.set(starts[agent], at);
      at = writeNumber(bytes, writeNumber(bytes, at + starts[agent].length, firstGame + game), cards.totals[game]);
      for (let box = 0; box < tables.names.length; box++)
        at = writeNumber(bytes, at, cards.points[game * MOST_BOXES + box]);
      at = writeNumber(bytes, at, tables.upperBonus(cards.upperTotals[game]));
      at = writeNumber(bytes, at, cards.yahtzeeBonuses[game]);
      bytes[at - 1] = NEWLINE;
    }
  }
  return bytes.subarray(0, at);
}
