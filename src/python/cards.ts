/** Every card that a turn can start from, as Python's `Cards` reads them. */

import type { ValueCard } from "../agents/value.js";
import { valueCard } from "../agents/value.js";
import { type States, sheetsInPlay } from "../solver/states.js";

/** `columns` has a row of bytes for each of `states`: each box's being open, the upper points needed, and a scored Yahtzee. */
export function allCards(all: States): { states: number[]; cardAt(row: number): ValueCard; columns: Uint8Array } {
  const { tables } = all;
  const [states, sheets, upperTotals]: number[][] = [[], [], []];
  all.eachReachable(sheetsInPlay(tables), (state, sheet, upperTotal) => {
    states.push(state);
    sheets.push(sheet);
    upperTotals.push(upperTotal);
  });
  const cardAt = (row: number): ValueCard => valueCard(tables, sheets[row], upperTotals[row]);
  const boxes = tables.names.length;
  const columns = new Uint8Array(states.length * (boxes + 2));
  for (let row = 0, at = 0; row < states.length; row++, at += boxes + 2) {
    const { upperNeeded, yahtzeeScored } = cardAt(row);
    for (const box of tables.listed(tables.unfilled(sheets[row]))) columns[at + box] = 1;
    columns[at + boxes] = upperNeeded;
    columns[at + boxes + 1] = Number(yahtzeeScored);
  }
  return { states, cardAt, columns };
}
