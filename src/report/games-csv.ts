import { stringify } from "csv-stringify/sync";
import { sum } from "../common/numbers.js";
import type { CardColumns } from "../engine/final-cards.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { MOST_BOXES } from "../engine/rules.js";
import type { Job } from "../job/job.js";

const columnName = (name: string): string => name.replaceAll("-", "_");

/** Text that a spreadsheet would run as a formula gets an apostrophe in front. */
export const toCsv = (rows: unknown[][]): string => stringify(rows, { escape_formulas: true });

export const gamesHeader = ({ names }: RuleTables, { kind, seats }: Pick<Job, "kind" | "seats">): string =>
  toCsv([
    [
      "agent",
      "game",
      "total",
      ...names.map(columnName),
      "upper_bonus",
      "yahtzee_bonus",
      ...(kind === "match" ? ["opponent", "seat", "opponent_total"] : []),
      ...(seats ? ["winners", "rotation"] : []),
    ],
  ]);

/** How each of an agent's rows starts. */
export const rowStart = (agent: string): string => `${toCsv([[agent]]).slice(0, -1)},`;

/** One of the rows that each deal gets. `offset` is where its cards start in the columns. */
export interface RowSource {
  name: string;
  cards: CardColumns;
  offset: number;
  /** In a match: the text before the opponent's total, and the columns from that one on. */
  against?: { text: string; columns: ArrayLike<number>[] };
}

/** What stands before the opponent's total in a match's row. */
export const opponentCells = (opponent: string, seat: number): string =>
  `${opponent && rowStart(opponent).slice(0, -1)},${seat},`;

/** The most bytes of a row after the name: a game number, and up to 28 more integers, each with its separator. */
const LONGEST_NUMBERS = 12 + 28 * 6;
const COMMA = 0x2c;
const NEWLINE = 0x0a;
const ZERO = 0x30;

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
  sources: readonly RowSource[],
  firstGame: number,
  from: number,
  to: number,
): Uint8Array {
  const encoder = new TextEncoder();
  const starts = sources.map(({ name }) => encoder.encode(rowStart(name)));
  const ends = sources.map(({ against }) => encoder.encode(against?.text ?? ""));
  const bytes = new Uint8Array(
    (to - from) * sum(starts.map(({ length }, row) => length + ends[row].length + LONGEST_NUMBERS)),
  );
  let at = 0;
  for (let deal = from; deal < to; deal++) {
    for (const [row, { cards, offset, against }] of sources.entries()) {
      const game = offset + deal;
      bytes.set(starts[row], at);
      at = writeNumber(bytes, writeNumber(bytes, at + starts[row].length, firstGame + deal), cards.totals[game]);
      for (let box = 0; box < tables.names.length; box++)
        at = writeNumber(bytes, at, cards.points[game * MOST_BOXES + box]);
      at = writeNumber(bytes, at, tables.upperBonus(cards.upperTotals[game]));
      at = writeNumber(bytes, at, cards.yahtzeeBonuses[game]);
      if (against) {
        bytes.set(ends[row], at);
        at += ends[row].length;
        for (const column of against.columns) at = writeNumber(bytes, at, column[game]);
      }
      bytes[at - 1] = NEWLINE;
    }
  }
  return bytes.subarray(0, at);
}
