/** The distribution of the points still to come from each state, under optimal play. */

import { RunError } from "../common/errors.js";
import { sum } from "../common/numbers.js";
import { boxesIn } from "../engine/rule-tables.js";
import type { CardState } from "../engine/scorecard.js";
import type { Arena } from "./allocator.js";
import { type Allocator, double, ints, newArena } from "./allocator.js";
import { BackwardPass } from "./backward-pass.js";
import { MOST_ENDINGS } from "./endings.js";
import type { Kernel64 } from "./kernel64.js";
import type { Kernels } from "./kernels.js";
import { bySheet, newPassState } from "./sheet-passes.js";
import type { Solution } from "./solution.js";
import type { States } from "./states.js";
import { type Vectors, vectorsOn } from "./wasm.js";

const BYTES = Float32Array.BYTES_PER_ELEMENT;
/** A chance of winning needs only the likely scores, which take far less memory than the whole distribution. */
export type Detail = "likely" | "whole";
/** A tail with less chance than this is folded into the last score kept, as is all beyond `longestFor`. */
const TAILS = { likely: 1e-4, whole: 1e-8 };
/** The cells that `Vectors` takes at a time. */
const STRIDE = 16;
/** Cells for one thread's sums: more than the highest score under any house rules. */
const SCRATCH = 16384;
const MOST_SCRATCHES = 1024;
/** A span as `assembly/races.ts` has it. */
const SPAN_WORDS = 32;
/** Enough for the last few turns. */
const BYTES_AT_FIRST = 2 ** 23;
/** The likely scores span at least this much less than the most that all the boxes pay. */
const NEVER_ALL_AT_ONCE = 65;

/** The most scores kept for a state: room for the boxes, the upper bonus and two Yahtzee bonuses. */
function longestFor({ tables }: States, detail: Detail): number {
  if (detail === "whole") return Math.ceil((tables.highestScore + 1) / STRIDE) * STRIDE;
  const { rules, mostPoints } = tables;
  const boxes = Math.max(275, sum(boxesIn(tables.unfilled(0)).map((box) => mostPoints[box])) - NEVER_ALL_AT_ONCE);
  return Math.ceil(Math.max(512, boxes + rules.upperBonus + 2 * rules.yahtzeeBonus) / STRIDE) * STRIDE;
}

export interface DistributionMemory {
  detail: Detail;
  passState: Int32Array;
  /** For each state: the cell where its chances start, the fewest points to come, and how many cells follow. */
  heads: Int32Array;
  arena: Arena;
}

const mostBytes = (states: States, detail: Detail): number =>
  (states.count * longestFor(states, detail) + 2 * SCRATCH * MOST_SCRATCHES) * BYTES;

export const distributionMemory = (states: States, from: Allocator, detail: Detail): DistributionMemory => ({
  detail,
  passState: newPassState(from, states.tables.sheets),
  heads: ints(from, states.count * 3),
  arena: newArena(from, mostBytes(states, detail), BYTES_AT_FIRST),
});

/** Where the chances of a card's final scores lie, and the lowest of those scores. */
interface Span {
  start: number;
  lowest: number;
  length: number;
}

export class ScoreDistributions {
  readonly pass: BackwardPass;
  private readonly states: States;

  private readonly vectors: Vectors;
  private cells: Float32Array;
  private readonly heads: Int32Array;
  private readonly longest: number;
  private readonly sums: number;
  /** The chance of winning by final score: `longest` zeros, the scores in doubt, then ones. */
  private readonly race: number;
  private lowestInDoubt = 0;
  /** At first no ones are written. */
  private inDoubt: number;
  /** Where `Vectors` is told of some spans. */
  private spans = 0;
  private spanRoom = 0;
  private words: Uint32Array;
  private readonly kernel64: Kernel64;
  /** For the sheet in hand, by ending: the parts of `States.index` that all its states have in common. */
  private readonly nextBlocks = new Int32Array(MOST_ENDINGS);
  private readonly nextRows = new Int32Array(MOST_ENDINGS);

  constructor(
    kernels: Kernels,
    solutionFrom: (sheet: number) => Solution,
    private readonly shared: DistributionMemory,
  ) {
    this.states = kernels.states();
    this.kernel64 = kernels.kernel64;
    this.longest = longestFor(this.states, shared.detail);

    this.vectors = vectorsOn(shared.arena.memory);
    this.cells = new Float32Array(shared.arena.memory.buffer);
    this.heads = shared.heads;
    this.sums = Atomics.add(shared.arena.next, 0, SCRATCH);
    this.race = Atomics.add(shared.arena.next, 0, SCRATCH) + this.longest;
    this.inDoubt = SCRATCH - this.longest;
    this.words = new Uint32Array(shared.arena.memory.buffer);
    this.pass = new BackwardPass(bySheet(this.states.tables), shared.passState, (sheet) => {
      const optimal = solutionFrom(sheet);
      const { endings } = this.kernel64;
      for (const ending of endings.box.keys()) {
        this.nextBlocks[ending] = this.states.block(endings.sheetAfter(sheet, ending));
        this.nextRows[ending] = this.states.slotRow(endings.sheetAfter(sheet, ending)) + endings.upperPoints[ending];
      }
      for (const { slot, count } of this.states.alikeRuns(sheet)) {
        const head = (this.states.first(sheet) + slot) * 3;
        this.distribute(optimal, sheet, this.states.upperTotals(sheet)[slot]);
        for (let cell = 3; cell < count * 3; cell++) this.heads[head + cell] = this.heads[head + (cell % 3)];
      }
    });
  }

  /** The final totals that a card can end on, ascending. */
  of(card: CardState): { score: number; probability: number }[] {
    const { start, lowest, length } = this.spanOf(card);
    const chances = [...this.cells.subarray(start, start + length)];
    // Single precision leaves the sum a little off 1.
    const all = sum(chances);
    return chances.flatMap((chance, at) => (chance > 0 ? [{ score: lowest + at, probability: chance / all }] : []));
  }

  /** Sets whom `winChance` must beat. Those who tie for first place share the win equally. */
  setOpponents(opponents: readonly CardState[]): void {
    const { cells, race, inDoubt: inDoubtBefore } = this;
    const spans = opponents.map((card) => this.spanOf(card));
    this.lowestInDoubt = spans.reduce((most, { lowest }) => Math.max(most, lowest), 0);
    this.inDoubt = spans.reduce((most, { lowest, length }) => Math.max(most, lowest + length), 0) - this.lowestInDoubt;
    for (let at = this.inDoubt; at < inDoubtBefore; at++) cells[race + at] = 1;
    this.writeSpans(spans, this.lowestInDoubt);
    this.vectors.winShares(race * BYTES, this.inDoubt, this.spans * BYTES, spans.length);
  }

  /** Tells `Vectors` of each span, and which of its cells is that of this score. */
  private writeSpans(spans: readonly Span[], score: number): void {
    if (spans.length > this.spanRoom) {
      this.spanRoom = 2 * spans.length;
      this.spans = this.take(this.spanRoom * SPAN_WORDS);
    }
    const { words } = this;
    for (let at = 0, word = this.spans; at < spans.length; at++, word += SPAN_WORDS) {
      const { start, lowest, length } = spans[at];
      words[word] = start * BYTES;
      words[word + 1] = length;
      words[word + 2] = score - lowest;
    }
  }

  /** Writes each card's chance of winning, with every tie taken for half a win. That is quick, and good enough for weights. */
  roughChances(cards: readonly CardState[], chances: Float64Array): void {
    const spans = cards.map((card) => this.spanOf(card));
    const lowest = spans.reduce((most, span) => Math.max(most, span.lowest), 0);
    // Beyond the second highest end, the one card that is left wins whatever it scores.
    const [last, end] = spans.map((span) => span.lowest + span.length).sort((a, b) => b - a);
    const highest = spans.findIndex((span) => span.lowest + span.length === last);
    this.writeSpans(spans, lowest);
    this.vectors.raceSpans(end - lowest, this.spans * BYTES, spans.length, highest);
    for (let seat = 0; seat < spans.length; seat++) chances[seat] = this.vectors.chanceOf(this.spans * BYTES, seat);
  }

  private spanOf({ sheet, upperTotal, total }: CardState): Span {
    const head = this.states.index(sheet, upperTotal) * 3;
    return { start: this.heads[head], lowest: total + this.heads[head + 1], length: this.heads[head + 2] };
  }

  /** The chance of winning from a state with this total, if all play on for the highest mean. */
  winChance(state: number, total: number): number {
    const { heads } = this;
    const length = heads[state * 3 + 2];
    const at = total + heads[state * 3 + 1] - this.lowestInDoubt;
    if (at >= this.inDoubt) return 1;
    if (at + length <= 0) return 0;
    return this.vectors.dot32(heads[state * 3] * BYTES, (this.race + at) * BYTES, length * BYTES);
  }

  private distribute(optimal: Solution, sheet: number, upperTotal: number): void {
    const { cells, heads, sums, states, kernel64 } = this;
    const { endings, possible, chances } = kernel64;
    const count = states.tables.unfilled(sheet) === 0 ? 0 : kernel64.follow(optimal.planOf(sheet, upperTotal));
    let end = 1;
    if (count === 0) cells[sums] = 1;
    for (let way = 0; way < count; way++) {
      const ending = possible[way];
      const head = (this.nextBlocks[ending] + states.slots[this.nextRows[ending] + upperTotal]) * 3;
      const lowest = endings.gain(upperTotal, ending) + heads[head + 1];
      this.vectors.addScaled32((sums + lowest) * BYTES, heads[head] * BYTES, heads[head + 2] * BYTES, chances[ending]);
      end = Math.max(end, lowest + heads[head + 2]);
    }
    this.keep(states.index(sheet, upperTotal), sums, sums + end - 1);
    this.vectors.clear(sums * BYTES, end * BYTES);
  }

  /** Folds in the tails of the sums, and stores what is left, padded with zeros to a whole stride. */
  private keep(state: number, firstCell: number, lastCell: number): void {
    const { cells, heads } = this;
    const tail = TAILS[this.shared.detail];
    let first = firstCell;
    let last = lastCell;
    for (; cells[first] < tail; first++) cells[first + 1] += cells[first];
    for (; cells[last] < tail || last - first >= this.longest; last--) cells[last - 1] += cells[last];
    const length = last - first + 1;
    const start = this.take(length);
    this.vectors.copy(start * BYTES, first * BYTES, length * BYTES);
    heads[state * 3] = start;
    heads[state * 3 + 1] = first - this.sums;
    heads[state * 3 + 2] = length;
  }

  /** Returns the first of so many new cells, which are padded to a whole stride. */
  private take(length: number): number {
    const start = Atomics.add(this.shared.arena.next, 0, Math.ceil(length / STRIDE) * STRIDE);
    if (start + length + STRIDE > this.cells.length) this.grow(start + length + STRIDE);
    return start;
  }

  private grow(cells: number): void {
    double(this.shared.arena.memory, this.shared.arena.mostBytes);
    this.cells = new Float32Array(this.shared.arena.memory.buffer);
    this.words = new Uint32Array(this.shared.arena.memory.buffer);
    if (cells > this.cells.length)
      throw new RunError("These rules have too many states and scores for tactical, which may use 4 GB. Use optimal.");
  }
}
