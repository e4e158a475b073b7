/** Cards between turns as Python's `Cards` holds them. A row is a byte for each box's being open, the upper points needed, and a scored Yahtzee. */

import { isValue, noValue, tableValue, type ValueCard, valueCard } from "../agents/value.js";
import { InputError } from "../common/errors.js";
import { range } from "../common/numbers.js";
import type { Fault } from "../job/fault.js";
import { whyNoUpperTotal } from "../notation/card-check.js";
import { type States, sheetsInPlay } from "../solver/states.js";

export interface CardBetweenTurns {
  sheet: number;
  upperTotal: number;
}

export class CardRows {
  /** By row. */
  readonly states: number[] = [];
  private readonly sheets: number[] = [];
  readonly width: number;

  constructor(private readonly all: States) {
    this.width = all.tables.names.length + 2;
  }

  /** Every card that a turn can start from. */
  static inPlay(all: States): CardRows {
    const cards = new CardRows(all);
    all.eachReachable(sheetsInPlay(all.tables), (state, sheet) => cards.add(state, sheet));
    return cards;
  }

  add(state: number, sheet: number): void {
    this.states.push(state);
    this.sheets.push(sheet);
  }

  bytes(): Uint8Array {
    const { all, sheets, width } = this;
    const { tables } = all;
    const bytes = new Uint8Array(sheets.length * width);
    for (let row = 0, at = 0; row < sheets.length; row++, at += width) {
      for (const box of tables.listed(tables.unfilled(sheets[row]))) bytes[at + box] = 1;
      bytes[at + width - 2] = tables.rules.upperThreshold - this.upperTotal(row);
      bytes[at + width - 1] = tables.hasScored(sheets[row]) ? 1 : 0;
    }
    return bytes;
  }

  /** Puts the answers for the rows from `first` on into a table by state, unless one of them is no value. */
  store(answers: Float64Array, values: Float32Array, first = 0): (Fault & { valueCard: ValueCard }) | undefined {
    for (let at = 0, row = first; at < answers.length; at++, row++) {
      if (!isValue(answers[at])) {
        const card = valueCard(this.all.tables, this.sheets[row], this.upperTotal(row));
        return { kind: "malformed-reply", message: noValue(answers[at]), game: null, valueCard: card };
      }
      values[this.states[row]] = tableValue(answers[at]);
    }
  }

  private upperTotal(row: number): number {
    const sheet = this.sheets[row];
    return this.all.upperTotals(sheet)[this.states[row] - this.all.first(sheet)];
  }
}

export function cardsIn(states: States, bytes: Uint8Array): CardBetweenTurns[] {
  const { tables } = states;
  const boxes = tables.names.length;
  return range(bytes.length / (boxes + 2)).map((row) => {
    const at = row * (boxes + 2);
    let open = 0;
    for (let box = 0; box < boxes; box++) if (bytes[at + box]) open |= 1 << box;
    const sheet = tables.sheetWithOpen(open, bytes[at + boxes + 1] > 0);
    const upperTotal = tables.rules.upperThreshold - bytes[at + boxes];
    // No points are needed once the bonus is settled, whether it was earned or not.
    const isSettled = upperTotal === tables.rules.upperThreshold;
    if (sheet !== undefined && (isSettled || !whyNoUpperTotal(tables, sheet, upperTotal))) return { sheet, upperTotal };
    throw new InputError(`Card ${row} cannot arise under ${tables.rules.name}.`);
  });
}
