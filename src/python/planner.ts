/**
 * Plans turns against a value function that Python holds. Python first asks which cards can come next, and then asks
 * again with their values. Nothing is remembered between the two, so a value function may itself use the planner.
 */

import { type CardBetweenTurns, CardRows } from "../bots/card-rows.js";
import { InputError } from "../common/errors.js";
import { FACES } from "../engine/dice.js";
import type { Position } from "../engine/moves.js";
import { hasBox } from "../engine/rule-tables.js";
import { type Endings, endingsFor } from "../solver/endings.js";
import type { States } from "../solver/states.js";
import type { ValueFunction } from "../solver/value-function.js";

/** A card between turns, or a position within one. */
type From = CardBetweenTurns & Partial<Position>;

export class NextCards {
  private readonly endings: Endings;
  /** By state: whether it is among the cards being listed. */
  private readonly listed: Uint8Array;
  /** Only the values of the cards last listed hold, and the 0 of a full card. */
  private readonly values: Float32Array;

  constructor(private readonly states: States) {
    this.endings = endingsFor(states.tables.rules);
    this.listed = new Uint8Array(states.count);
    this.values = new Float32Array(states.count);
  }

  /** The distinct cards, other than full ones, that these turns can leave. */
  after(turns: readonly From[]): CardRows {
    const { states, endings, listed } = this;
    const cards = new CardRows(states);
    for (const turn of turns)
      this.eachEnding(turn, (ending) => {
        const sheet = endings.sheetAfter(turn.sheet, ending);
        const state = states.index(sheet, turn.upperTotal + endings.upperPoints[ending]);
        if (listed[state] || states.tables.unfilled(sheet) === 0) return;
        listed[state] = 1;
        cards.add(state, sheet);
      });
    for (const state of cards.states) listed[state] = 0;
    return cards;
  }

  /** `answers` has a value for each of the cards `after` these turns. */
  valued(turns: readonly From[], answers: Float64Array): ValueFunction {
    const fault = this.after(turns).store(answers, this.values);
    if (fault) throw new InputError(`${fault.message} It was asked about ${JSON.stringify(fault.valueCard)}.`);
    // A new object each time, or the kernel would go on using its copy of the last values.
    return { states: this.states, values: this.values, countsBonuses: true };
  }

  /** Leaves out most endings that lead to the same card as another. */
  private eachEnding({ sheet, roll, rollsLeft }: From, visit: (ending: number) => void): void {
    const { endings } = this;
    const { tables } = endings;
    const ofRoll = (each: number, boxes = -1): void => {
      for (const box of tables.listed(tables.legal(sheet, each) & boxes)) {
        visit(endings.allowed(sheet, each, 0, box));
        if (tables.paysMore(rollsLeft ?? tables.rerolls)) visit(endings.allowed(sheet, each, tables.rerolls, box));
      }
    };
    if (rollsLeft === 0) {
      ofRoll(roll as number);
      return;
    }
    const varied = tables.upperBoxes | (tables.yahtzeeBox < 0 ? 0 : 1 << tables.yahtzeeBox);
    for (const box of tables.listed(tables.offered(sheet))) {
      if (hasBox(varied, box)) for (const ending of endings.everyday[box]) visit(ending);
      else visit(endings.everyday[box][0]);
    }
    for (let fiveAlike = 0; fiveAlike < FACES; fiveAlike++) ofRoll(fiveAlike, varied);
  }
}
