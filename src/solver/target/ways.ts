/** Plans and follows the turn from each need that a game can have. This is most of the forward pass's work. */

import type { Solution } from "../solution.js";
import type { Solver } from "../solver.js";
import { LANES, PLAN_BYTES } from "../turn-module.js";
import type { ForwardMemory, Ways } from "./carry.js";
import type { TargetKernel } from "./kernel.js";

const WORDS_A_PLAN = PLAN_BYTES / Int32Array.BYTES_PER_ELEMENT;

export class WayFinder {
  private readonly solution: Solution;
  /** The kernel's plans, as words that are quick to compare. */
  private readonly words: Int32Array;
  private endings = new Uint8Array(2 ** 16);
  private chances = new Float64Array(2 ** 16);
  private count = 0;

  constructor(
    private readonly solver: Solver,
    private readonly table: TargetKernel,
    private readonly memory: ForwardMemory,
  ) {
    this.solution = solver.solution();
    this.words = new Int32Array(table.plans.buffer, table.plans.byteOffset, LANES * WORDS_A_PLAN);
  }

  /** The turn before must have been carried. */
  waysFrom(turn: number, sheet: number): Ways {
    const { starts, least, most, halves } = this.memory;
    const [states, runs]: number[][] = [[], []];
    this.count = 0;
    for (const upperTotal of this.solution.states.upperTotals(sheet)) {
      const state = this.solution.states.index(sheet, upperTotal);
      if (starts[state] === 0) continue;
      const row = halves[turn % 2].subarray(starts[state], starts[state] + most[state] - least[state] + 1);
      if (this.solver.tables.unfilled(sheet) !== 0) this.addRuns(runs, sheet, upperTotal, row);
      states.push(upperTotal, runs.length);
    }
    return { states, runs, endings: this.endings.slice(0, this.count), chances: this.chances.slice(0, this.count) };
  }

  private addRuns(runs: number[], sheet: number, upperTotal: number, row: Float64Array): void {
    const { table, solution, solver } = this;
    const state = solution.states.index(sheet, upperTotal);
    const least = this.memory.least[state];
    // `followed` is the lane whose ways are the last that were added, from `first` on.
    let [planned, followed, first] = [-LANES, -1, 0];
    for (let at = 0, end = 1; at < row.length; at = end++) {
      if (row[at] === 0) continue;
      if (table.isSettled(state, least + at)) {
        while (end < row.length && table.isSettled(state, least + end)) end++;
        [first, followed] = [this.follow(solver.kernel.using(solution).planOf(sheet, upperTotal)), -1];
      } else {
        if (at >= planned + LANES) {
          table.plan(solution, sheet, upperTotal, least + at);
          [planned, followed] = [at, -1];
        }
        const lane = at - planned;
        if (followed < 0 || !this.samePlans(followed, lane))
          first = this.follow(table.plans.subarray(lane * PLAN_BYTES, (lane + 1) * PLAN_BYTES));
        followed = lane;
      }
      runs.push(at, end, first, this.count);
    }
  }

  private samePlans(lane: number, other: number): boolean {
    const { words } = this;
    let at = 0;
    while (at < WORDS_A_PLAN && words[lane * WORDS_A_PLAN + at] === words[other * WORDS_A_PLAN + at]) at++;
    return at === WORDS_A_PLAN;
  }

  /** Adds a plan's ways, and returns the place of the first. */
  private follow(plan: Uint8Array): number {
    const { kernel64 } = this.solver;
    const { possible, chances } = kernel64;
    const [first, ways] = [this.count, kernel64.follow(plan)];
    if (first + ways > this.endings.length) this.makeRoom();
    for (let way = 0; way < ways; way++) {
      const ending = possible[ways - 1 - way];
      this.endings[first + way] = ending;
      this.chances[first + way] = chances[ending];
    }
    this.count += ways;
    return first;
  }

  private makeRoom(): void {
    const { endings, chances } = this;
    this.endings = new Uint8Array(2 * endings.length);
    this.chances = new Float64Array(2 * chances.length);
    this.endings.set(endings);
    this.chances.set(chances);
  }
}
