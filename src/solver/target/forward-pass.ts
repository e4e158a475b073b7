/**
 * The exact score distribution of play for a target. Its moves depend on the points so far, so each need of each
 * state is planned and carried forward by itself.
 */

import type { Steps } from "../../common/steps.js";
import { emptyCardTally } from "../../engine/card-tally.js";
import { YAHTZEE_SCORED } from "../../engine/rule-tables.js";
import { EMPTY_CARD } from "../../engine/scorecard.js";
import { MOST_ENDINGS } from "../endings.js";
import type { ExactOutcome } from "../forward-pass.js";
import { WORKING_OUT } from "../forward-pass.js";
import { countEnding } from "../reach.js";
import type { Solution } from "../solution.js";
import type { Solver } from "../solver.js";
import type { States } from "../states.js";
import { sheetsByTurn } from "../states.js";
import { OPTIMAL } from "../strategy.js";
import { LANES, PLAN_BYTES } from "../turn-module.js";
import type { TargetKernel } from "./kernel.js";
import { NeedRanges } from "./needs.js";

/** A state's chances by need, from its least: of all games, then of those with no Yahtzee bonus. */
type Row = [all: Float64Array, plain: Float64Array];

class TargetForwardPass {
  readonly outcome: ExactOutcome;
  private readonly states: States;
  private readonly solution: Solution;
  private readonly needs: NeedRanges;
  private readonly rows = new Map<number, Row>();
  /** For the state being left, by ending: where it leads, what a need's place there differs by, and its chances. */
  private readonly next: (Row | undefined)[] = new Array(MOST_ENDINGS);
  private readonly shifts = new Int32Array(MOST_ENDINGS);
  private readonly sums: Row = [new Float64Array(MOST_ENDINGS), new Float64Array(MOST_ENDINGS)];

  constructor(
    private readonly solver: Solver,
    private readonly table: TargetKernel,
    private readonly target: number,
  ) {
    this.states = solver.states();
    this.solution = solver.solution();
    this.needs = new NeedRanges(this.states, sheetsByTurn(solver.tables).flat());
    this.outcome = {
      chances: new Float64Array(solver.tables.highestScore + 2),
      cards: { ...emptyCardTally(solver.tables), games: 1 },
    };
  }

  *run(): Steps<ExactOutcome> {
    const { states, needs } = this;
    const sheets = sheetsByTurn(states.tables).flat();
    needs.widen(states.index(0, 0), this.target, this.target);
    for (const sheet of sheets) needs.spread(sheet);
    this.rowOf(0, states.index(0, 0))[0][0] = 1;
    for (const [done, sheet] of sheets.entries()) {
      for (const upperTotal of states.upperTotals(sheet)) this.leave(sheet, upperTotal);
      yield { label: WORKING_OUT, done: (done + 1) / sheets.length };
    }
    return this.outcome;
  }

  /** Until the Yahtzee box has scored there is no bonus, and one array serves for both. */
  private rowOf(sheet: number, state: number): Row {
    const known = this.rows.get(state);
    if (known) return known;
    const all = new Float64Array(this.needs.width(state));
    const row: Row = [all, sheet & YAHTZEE_SCORED ? new Float64Array(all.length) : all];
    this.rows.set(state, row);
    return row;
  }

  private leave(sheet: number, upperTotal: number): void {
    const state = this.states.index(sheet, upperTotal);
    const row = this.rows.get(state);
    if (!row) return;
    this.rows.delete(state);
    const least = this.needs.least[state];
    if (this.states.tables.unfilled(sheet) === 0) {
      for (const [at, chance] of row[0].entries())
        if (chance > 0) this.outcome.chances[this.target - least - at] += chance;
      return;
    }
    this.next.fill(undefined);
    this.playNeeds(sheet, upperTotal, state, row);
    this.countEndings(upperTotal);
  }

  private playNeeds(sheet: number, upperTotal: number, state: number, row: Row): void {
    const { table, solver } = this;
    const least = this.needs.least[state];
    let planned = -LANES;
    for (let at = 0, end = 1; at < row[0].length; at = end++) {
      if (row[0][at] === 0) continue;
      const settled = table.isSettled(state, least + at);
      while (settled && end < row[0].length && table.isSettled(state, least + end)) end++;
      if (!settled && at >= planned + LANES) {
        table.plan(this.solution, sheet, upperTotal, least + at);
        planned = at;
      }
      const lane = (at - planned) * PLAN_BYTES;
      const plan = settled
        ? solver.policy(OPTIMAL).temporaryPlan(sheet, upperTotal)
        : table.plans.subarray(lane, lane + PLAN_BYTES);
      const { possible } = solver.kernel64;
      for (let way = solver.kernel64.follow(plan) - 1; way >= 0; way--) {
        this.carry(
          row,
          this.next[possible[way]] ?? this.link(sheet, upperTotal, least, possible[way]),
          possible[way],
          at,
          end,
        );
      }
    }
  }

  private link(sheet: number, upperTotal: number, least: number, ending: number): Row {
    const { endings } = this.solver.kernel64;
    const after = endings.sheetAfter(sheet, ending);
    const state = this.states.index(after, upperTotal + endings.upperPoints[ending]);
    this.shifts[ending] = least - endings.gain(upperTotal, ending) - this.needs.least[state];
    this.next[ending] = this.rowOf(after, state);
    return this.next[ending];
  }

  /** Moves the needs from `first` to `end` through one ending of the plan last followed. */
  private carry(from: Row, to: Row, ending: number, first: number, end: number): void {
    const { chances, endings } = this.solver.kernel64;
    const chance = chances[ending];
    const shift = this.shifts[ending];
    const staysPlain = to[1] !== to[0] && endings.yahtzeeBonus[ending] === 0;
    for (let at = first; at < end; at++) {
      to[0][at + shift] += from[0][at] * chance;
      if (staysPlain) to[1][at + shift] += from[1][at] * chance;
      this.sums[0][ending] += from[0][at] * chance;
      this.sums[1][ending] += from[1][at] * chance;
    }
  }

  private countEndings(upperTotal: number): void {
    const { endings } = this.solver.kernel64;
    const [all, plain] = this.sums;
    for (let ending = 0; ending < endings.box.length; ending++) {
      if (all[ending] > 0)
        countEnding(this.outcome.cards, endings, ending, endings.gain(upperTotal, ending), all[ending], plain[ending]);
      all[ending] = plain[ending] = 0;
    }
  }
}

export const targetOutcome = (solver: Solver, score: number): Steps<ExactOutcome> =>
  new TargetForwardPass(solver, solver.targets(EMPTY_CARD, score), score).run();
