/** Plans and follows the turn from each need that a game can have. This is most of the forward pass's work. */

import type { Kernels } from "../kernels.js";
import { LANES } from "../lanes.js";
import type { Solution } from "../solution.js";
import type { ForwardMemory, Ways } from "./carry.js";
import type { TargetKernel } from "./kernel.js";

export class WayFinder {
  private endings = new Uint8Array(2 ** 16);
  private chances = new Float64Array(2 ** 16);
  private count = 0;

  constructor(
    private readonly kernels: Kernels,
    private readonly solution: Solution,
    private readonly table: TargetKernel,
    private readonly memory: ForwardMemory,
  ) {}

  /** The turn before must have been carried. */
  waysFrom(turn: number, sheet: number): Ways {
    const { starts, least, most, halves } = this.memory;
    const states: number[] = [];
    const runs: number[] = [];
    this.count = 0;
    for (const upperTotal of this.solution.states.upperTotals(sheet)) {
      const state = this.solution.states.index(sheet, upperTotal);
      if (starts[state] === 0) continue;
      // The highest needs are seldom reached.
      let last = starts[state] + most[state] - least[state];
      while (last > starts[state] && halves[turn % 2][last] === 0) last--;
      const row = halves[turn % 2].subarray(starts[state], last + 1);
      if (this.kernels.tables.unfilled(sheet) !== 0) this.addRuns(runs, sheet, upperTotal, row);
      states.push(upperTotal, runs.length);
    }
    return { states, runs, endings: this.endings.slice(0, this.count), chances: this.chances.slice(0, this.count) };
  }

  private addRuns(runs: number[], sheet: number, upperTotal: number, row: Float64Array): void {
    const { table, solution } = this;
    const state = solution.states.index(sheet, upperTotal);
    const least = this.memory.least[state];
    const planFrom = table.planner(solution, sheet, upperTotal, least + row.length - 1);
    let planned = -LANES;
    for (let at = 0, end = 1; at < row.length; at = end++) {
      if (row[at] === 0) continue;
      const settled = table.isSettled(state, least + at);
      while (settled && end < row.length && table.isSettled(state, least + end)) end++;
      if (!settled && at >= planned + LANES) {
        planFrom(least + at);
        planned = at;
      }
      const plan = settled ? solution.planOf(sheet, upperTotal) : table.lanePlans[at - planned];
      runs.push(at, end, this.follow(plan), this.count);
    }
  }

  /** Adds a plan's ways, and returns the place of the first. */
  private follow(plan: Uint8Array): number {
    const { kernel64 } = this.kernels;
    const { possible, chances } = kernel64;
    const first = this.count;
    const ways = kernel64.follow(plan);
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
