/** The chance of being at each need of each state, under play for a target, and how one turn carries it on. */

import { sum } from "../../common/numbers.js";
import type { CardTally } from "../../engine/card-tally.js";
import { type Allocator, doubles, ints } from "../allocator.js";
import { type Endings, endingsFor, MOST_ENDINGS } from "../endings.js";
import type { OutcomeMemory } from "../outcome.js";
import { outcomeMemory, tallyIn, writeTally } from "../outcome.js";
import { countEnding } from "../reach.js";
import { newPassState } from "../sheet-passes.js";
import { type States, sheetsByTurn } from "../states.js";
import { NeedRanges } from "./needs.js";

const NONE = -1;

export interface ForwardMemory extends OutcomeMemory {
  /** Its two parts are counters, which the pass keeps. */
  passState: Int32Array;
  target: number;
  /** By state: the range of its needs, and the cell where its rows start, or 0 until a game reaches it. */
  least: Int32Array;
  most: Int32Array;
  starts: Int32Array;
  /** Turns use the two in alternation. A state has a row for all games, then one for those with no Yahtzee bonus. */
  halves: Float64Array[];
  /** The last turn that was carried into, and the next free cell of its half. */
  free: Int32Array;
}

/** Until the Yahtzee box has scored there is no bonus, and one row serves for both. */
const rowsOf = ({ tables }: States, sheet: number): number => (tables.hasScored(sheet) ? 2 : 1);

export function forwardMemory(states: States, target: number, from: Allocator): ForwardMemory {
  const { tables } = states;
  const turns = sheetsByTurn(tables);
  const needs = new NeedRanges(states, turns.flat(), from);
  needs.widen(states.index(0, 0), target, target);
  for (const sheet of turns.flat()) needs.spread(sheet);
  const cellsOf = (sheet: number): number =>
    rowsOf(states, sheet) *
    sum([...states.upperTotals(sheet).keys()].map((slot) => needs.width(states.first(sheet) + slot)));
  const cells = turns.map((sheets) => 1 + sum(sheets.map(cellsOf)));
  const halves = [0, 1].map((half) => doubles(from, Math.max(...cells.filter((_, turn) => turn % 2 === half))));
  const starts = ints(from, states.count);
  // Every game starts from the empty card, whose row is the first.
  starts[states.index(0, 0)] = 1;
  halves[0][1] = 1;
  const { least, most } = needs;
  return {
    passState: newPassState(from, 2),
    target,
    least,
    most,
    starts,
    halves,
    free: ints(from, 2),
    ...outcomeMemory(tables, from),
  };
}

/** How the turn ends from the needs of one sheet's states. */
export interface Ways {
  /** For each state that is reached: its upper total, and where its runs end. */
  states: number[];
  /** For each run of needs with one plan: the first and the end, as places in the row, and the same in `endings`. */
  runs: number[];
  endings: Uint8Array;
  chances: Float64Array;
}

/** Sums in floating point depend on their order, so sheets must be carried one at a time, and always in one order. */
export class Carrier {
  private readonly endings: Endings;
  /** For the state being left, by ending: where its first need leads in each row, or `NONE`, and the sums carried. */
  private readonly toAll = new Int32Array(MOST_ENDINGS);
  private readonly toPlain = new Int32Array(MOST_ENDINGS);
  private readonly sums = new Float64Array(2 * MOST_ENDINGS);

  constructor(
    private readonly states: States,
    private readonly memory: ForwardMemory,
  ) {
    this.endings = endingsFor(states.tables.rules);
  }

  carry(turn: number, sheet: number, ways: Ways): void {
    const { free } = this.memory;
    if (free[0] !== turn + 1) free.set([turn + 1, 1]);
    const cards = tallyIn(this.memory);
    for (let at = 0, run = 0; at < ways.states.length; run = ways.states[at + 1], at += 2) {
      if (this.states.tables.unfilled(sheet) === 0) this.finish(turn, this.states.index(sheet, ways.states[at]));
      else this.leave(turn, sheet, ways.states[at], ways, run, ways.states[at + 1]);
      this.count(cards, ways.states[at]);
    }
    writeTally(this.memory, cards);
  }

  private width(state: number): number {
    return this.memory.most[state] - this.memory.least[state] + 1;
  }

  private finish(turn: number, state: number): void {
    const { halves, starts, least, scores, target } = this.memory;
    for (let at = 0; at < this.width(state); at++) {
      const chance = halves[turn % 2][starts[state] + at];
      if (chance > 0) scores[target - least[state] - at] += chance;
    }
  }

  private leave(turn: number, sheet: number, upperTotal: number, ways: Ways, firstRun: number, endRun: number): void {
    const { toAll, toPlain, sums } = this;
    const { runs, endings, chances } = ways;
    const { yahtzeeBonus } = this.endings;
    const from = this.memory.halves[turn % 2];
    const to = this.memory.halves[1 - (turn % 2)];
    const state = this.states.index(sheet, upperTotal);
    const all = this.memory.starts[state];
    const plain = all + (rowsOf(this.states, sheet) - 1) * this.width(state);
    toAll.fill(NONE);
    for (let run = firstRun; run < endRun; run += 4) {
      const first = runs[run];
      const end = runs[run + 1];
      for (let way = runs[run + 2], endWay = runs[run + 3]; way < endWay; way++) {
        const ending = endings[way];
        const share = chances[way];
        if (toAll[ending] === NONE) this.link(to, sheet, upperTotal, ending);
        const next = toAll[ending];
        const nextPlain = toPlain[ending];
        let carried = sums[2 * ending];
        for (let at = first; at < end; at++) {
          const chance = from[all + at] * share;
          to[next + at] += chance;
          carried += chance;
        }
        sums[2 * ending] = carried;
        // A game with no Yahtzee bonus either goes on as one, or is counted for its first.
        if (nextPlain !== NONE) for (let at = first; at < end; at++) to[nextPlain + at] += from[plain + at] * share;
        else if (yahtzeeBonus[ending] > 0)
          for (let at = first; at < end; at++) sums[2 * ending + 1] += from[plain + at] * share;
      }
    }
  }

  private link(to: Float64Array, sheet: number, upperTotal: number, ending: number): void {
    const { endings, states } = this;
    const { starts, least, free } = this.memory;
    const after = endings.sheetAfter(sheet, ending);
    const next = states.index(after, upperTotal + endings.upperPoints[ending]);
    if (starts[next] === 0) {
      starts[next] = free[1];
      free[1] += rowsOf(states, after) * this.width(next);
      to.fill(0, starts[next], free[1]);
    }
    const shift = least[states.index(sheet, upperTotal)] - endings.gain(upperTotal, ending) - least[next];
    const staysPlain = rowsOf(states, after) === 2 && endings.yahtzeeBonus[ending] === 0;
    this.toAll[ending] = starts[next] + shift;
    this.toPlain[ending] = staysPlain ? this.toAll[ending] + this.width(next) : NONE;
  }

  private count(cards: CardTally, upperTotal: number): void {
    const { endings, sums } = this;
    for (let ending = 0; ending < endings.box.length; ending++) {
      if (sums[2 * ending] > 0)
        countEnding(cards, endings, ending, endings.gain(upperTotal, ending), sums[2 * ending], sums[2 * ending + 1]);
    }
    sums.fill(0);
  }
}
