import { stringify } from "csv-stringify/sync";
import type { FinalCards } from "../engine/final-cards.js";
import { MOST_BOXES, type Tables } from "../engine/tables.js";

const columnName = (name: string): string => name.replaceAll("-", "_");

/** Text that a spreadsheet would run as a formula gets an apostrophe in front. */
export const toCsv = (rows: unknown[][]): string => stringify(rows, { escape_formulas: true });

export const gamesHeader = ({ names }: Tables): string =>
  toCsv([["agent", "game", "total", ...names.map(columnName), "upper_bonus", "yahtzee_bonus"]]);

/** How each of an agent's rows starts. */
export const rowStart = (agent: string): string => `${toCsv([[agent]]).slice(0, -1)},`;

/** Only the name can need quoting, so it goes through csv-stringify once and the integers are joined to it. */
export function gameRows(tables: Tables, agent: string, firstGame: number, cards: FinalCards): string {
  const start = rowStart(agent);
  const cells = Array.from({ length: 101 }, (_, points) => `,${points}`);
  const rows: string[] = [];
  for (let game = 0; game < cards.count; game++) {
    let row = `${start}${firstGame + game},${cards.totals[game]}`;
    for (let box = 0; box < tables.names.length; box++) row += cells[cards.points[game * MOST_BOXES + box]];
    rows.push(`${row},${tables.upperBonus(cards.upperTotals[game])},${cards.yahtzeeBonuses[game]}\n`);
  }
  return rows.join("");
}
