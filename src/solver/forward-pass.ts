/** A policy's exact score distribution: every state's distribution of points so far, carried forward turn by turn. */

import { InputError } from "../common/errors.js";
import { sum } from "../common/numbers.js";
import type { Steps } from "../common/steps.js";
import type { CardState } from "../engine/scorecard.js";
import { MOST_WASM_BYTES, PRIVATE } from "./allocator.js";
import type { Pass } from "./backward-pass.js";
import { partsDone } from "./backward-pass.js";
import type { Kernels } from "./kernels.js";
import type { ExactOutcome, OutcomeMemory } from "./outcome.js";
import { WORKING_OUT, writeTally } from "./outcome.js";
import { type PlanOf, Reach } from "./reach.js";
import type { TableMemory } from "./solve.js";
import { type States, sheetsByTurn } from "./states.js";
import { type Vectors, vectorsOn } from "./wasm.js";

const BYTES = Float64Array.BYTES_PER_ELEMENT;

/** The ways from the states of one turn to those of the next, as columns. */
class Transitions {
  count = 0;
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly gain: Uint16Array;
  readonly chance: Float64Array;

  constructor(most: number) {
    this.from = new Int32Array(most);
    this.to = new Int32Array(most);
    this.gain = new Uint16Array(most);
    this.chance = new Float64Array(most);
  }

  add(from: number, to: number, gain: number, chance: number): void {
    this.from[this.count] = from;
    this.to[this.count] = to;
    this.gain[this.count] = gain;
    this.chance[this.count++] = chance;
  }
}

class ForwardPass {
  readonly outcome: ExactOutcome;
  private readonly reach: Reach;
  private readonly states: States;
  private readonly turns: number[][];
  private readonly steps: Transitions;

  /** By state: the range of points so far, and the cell where their chances start. */
  private readonly lowest: Uint16Array;
  private readonly highest: Uint16Array;
  private readonly start: Uint32Array;
  /** Two halves, which turns use in alternation. */
  private readonly cells: Float64Array;
  private readonly vectors: Vectors;

  private readonly first: number;

  constructor(kernels: Kernels, planOf: PlanOf, { sheet, upperTotal }: CardState) {
    // Bonuses are counted by the upper total, whether or not the policy looks at it.
    const states = kernels.states().following(sheet);
    const { tables, count } = states;
    this.states = states;
    const scores = tables.highestScore + 2;
    this.first = states.index(sheet, upperTotal);
    this.reach = new Reach(states, planOf, kernels.kernel64, this.first);
    this.outcome = { chances: new Float64Array(scores), cards: this.reach.cards };
    this.turns = sheetsByTurn(tables, sheet);
    const widest = Math.max(
      ...this.turns.map((sheets) => sum(sheets.map((sheet) => states.upperTotals(sheet).length))),
    );
    this.steps = new Transitions(widest * kernels.kernel64.endings.box.length);
    this.lowest = new Uint16Array(count).fill(scores);
    this.highest = new Uint16Array(count);
    this.start = new Uint32Array(count);
    const memory = PRIVATE.wasm(Math.min(2 * widest * (scores + 2) * BYTES, MOST_WASM_BYTES));
    this.cells = new Float64Array(memory.buffer);
    this.vectors = vectorsOn(memory);
  }

  *run(): Steps<ExactOutcome> {
    this.cells[0] = 1;
    this.lowest[this.first] = 0;
    const allSheets = this.turns.flat().length;
    let doneSheets = 0;
    for (const [turn, sheets] of this.turns.entries()) {
      this.steps.count = 0;
      for (const sheet of sheets) this.reach.each(sheet, (state, upperTotal) => this.leave(sheet, state, upperTotal));
      this.makeRoom(this.turns[turn + 1] ?? [], (turn + 1) % 2);
      this.carry();
      doneSheets += sheets.length;
      yield { label: WORKING_OUT, done: doneSheets / allSheets };
    }
    return this.outcome;
  }

  private leave(sheet: number, state: number, upperTotal: number): void {
    if (this.states.tables.unfilled(sheet) === 0) {
      this.finish(state);
      return;
    }
    this.reach.leave(sheet, state, upperTotal, (next, gain, chance) => {
      this.steps.add(state, next, gain, chance);
      this.lowest[next] = Math.min(this.lowest[next], this.lowest[state] + gain);
      this.highest[next] = Math.max(this.highest[next], this.highest[state] + gain);
    });
  }

  private finish(state: number): void {
    for (let score = this.lowest[state]; score <= this.highest[state]; score++) {
      this.outcome.chances[score] += this.cells[this.start[state] + score - this.lowest[state]];
    }
  }

  private makeRoom(sheets: number[], half: number): void {
    const size = this.cells.length / 2;
    let free = half * size;
    for (const sheet of sheets) {
      this.reach.each(sheet, (state) => {
        this.start[state] = free;
        // One spare zero, because vectors move cells in pairs.
        free += this.highest[state] - this.lowest[state] + 2;
      });
    }
    if (free > (half + 1) * size) throw new InputError("These rules spread scores too widely for exact. Use bench.");
    this.cells.fill(0, half * size, free);
  }

  private carry(): void {
    const { start, lowest, highest, vectors } = this;
    const { from, to, gain, chance, count } = this.steps;
    for (let step = 0; step < count; step++) {
      const state = from[step];
      const target = start[to[step]] + lowest[state] + gain[step] - lowest[to[step]];
      vectors.addScaled64(
        target * BYTES,
        start[state] * BYTES,
        (highest[state] - lowest[state] + 1) * BYTES,
        chance[step],
      );
    }
  }
}

export const forwardPass = (kernels: Kernels, planOf: PlanOf, from: CardState): Steps<ExactOutcome> =>
  new ForwardPass(kernels, planOf, from).run();

/** The same as the one part of a table, so that it can be stored. One thread does all of it. */
export function outcomePass(memory: OutcomeMemory & TableMemory, work: () => Steps<ExactOutcome>): Pass {
  return {
    isDone: () => partsDone(memory.passState) > 0,
    partsFor: () => [0],
    *through() {
      const { chances, cards } = yield* work();
      memory.scores.set(chances);
      writeTally(memory, cards);
      memory.passState.fill(1);
    },
  };
}
