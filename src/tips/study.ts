/** A *study* is every decision of some games, with what each definite move would have lost there. */

import type { Choosing } from "../analysis/leaks/samples.js";
import { IMPOSSIBLE } from "../analysis/vocabulary/definite-moves.js";
import { range } from "../common/numbers.js";
import { boxMove } from "../engine/moves.js";
import { hasBox } from "../engine/rule-tables.js";
import type { Solution } from "../solver/solution.js";
import type { TurnPlan } from "../solver/turn-plan.js";
import type { Clause, Tip, Vocabulary } from "./tip.js";

/** Plain data, by decision. */
export interface StudyPart {
  /** `move` is the agent's own answer, before any tip. */
  decisions: Int32Array;
  /** A row of every measure. */
  measures: Uint8Array;
  /** A column for each definite move, with NaN where it is impossible, and one for the agent's own. */
  losses: Float32Array[];
  /** For a sheet: by final roll, what each box would have lost. */
  boxLosses: Float32Array;
}

const FIELDS = 5;

export function studyPart(vocabulary: Vocabulary, solution: Solution, all: readonly Choosing[]): StudyPart {
  const { measures, moves } = vocabulary;
  const { tables } = solution.states;
  const boxLosses: number[] = [];
  const part = {
    decisions: new Int32Array(all.length * FIELDS),
    measures: new Uint8Array(all.length * measures.length),
    losses: range(moves.length + 1).map(() => new Float32Array(all.length)),
  };
  let plan!: TurnPlan;
  for (const [row, each] of all.entries()) {
    const { sheet, upperTotal, roll, rollsLeft, move } = each;
    if (rollsLeft === solution.states.tables.rerolls) plan = solution.explain(sheet, upperTotal);
    const best = plan.bestValue(roll, rollsLeft);
    part.decisions.set([sheet, upperTotal, roll, rollsLeft, move], row * FIELDS);

    if (vocabulary.sheet && rollsLeft === 0) {
      const legal = tables.legal(sheet, roll);
      for (const box of tables.names.keys())
        boxLosses.push(hasBox(legal, box) ? best - plan.value(boxMove(box), roll, 0) : 0);
    }
    for (let at = 0; at < measures.length; at++) part.measures[row * measures.length + at] = measures[at].of(each);
    for (let at = 0; at <= moves.length; at++) {
      const made = at < moves.length ? moves[at].of(each) : move;
      part.losses[at][row] = made === IMPOSSIBLE ? Number.NaN : best - plan.value(made, roll, rollsLeft);
    }
  }
  return { ...part, boxLosses: Float32Array.from(boxLosses) };
}

/** What a list of tips does at each decision of a study. */
export interface Followed {
  /** The place of the tip that applies, or the length of the list if none does. */
  places: Uint8Array;
  losses: Float32Array;
}

/** In a sheet's study: a decision with no rolls left, and by box what it would have lost. */
export interface FinalRoll {
  sheet: number;
  roll: number;
  losses: Float32Array;
}

export class Study {
  readonly rows: number;
  /** By row, then by measure. */
  readonly measures: Uint8Array;
  /** By move, then by row. The agent's own come last. */
  readonly losses: Float32Array[];
  private readonly boxLosses: Float32Array;
  private readonly decisions: Int32Array;
  private readonly applying = new WeakMap<Tip, Int32Array>();

  constructor(
    readonly vocabulary: Vocabulary,
    readonly games: number,
    parts: readonly StudyPart[],
  ) {
    this.boxLosses = new Float32Array(parts.reduce((cells, { boxLosses }) => cells + boxLosses.length, 0));
    const width = vocabulary.moves.length + 1;
    this.rows = parts.reduce((rows, { decisions }) => rows + decisions.length / FIELDS, 0);
    this.decisions = new Int32Array(this.rows * FIELDS);
    this.measures = new Uint8Array(this.rows * vocabulary.measures.length);
    this.losses = Array.from({ length: width }, () => new Float32Array(this.rows));
    let first = 0;
    let cells = 0;
    for (const { decisions, measures, losses, boxLosses } of parts) {
      this.boxLosses.set(boxLosses, cells);
      cells += boxLosses.length;
      this.decisions.set(decisions, first * FIELDS);
      this.measures.set(measures, first * vocabulary.measures.length);
      for (const [at, values] of losses.entries()) this.losses[at].set(values, first);
      first += decisions.length / FIELDS;
    }
  }

  decision(row: number): Choosing {
    const [sheet, upperTotal, roll, rollsLeft, move] = this.decisions.subarray(row * FIELDS);
    return { sheet, upperTotal, roll, rollsLeft, move };
  }

  finalRolls(): FinalRoll[] {
    const { decisions, boxLosses } = this;
    const boxes = this.vocabulary.rules.boxes.length;
    const finals: FinalRoll[] = [];
    for (let at = 0; at < decisions.length; at += FIELDS) {
      if (decisions[at + 3] > 0) continue;
      const losses = boxLosses.subarray(finals.length * boxes, (finals.length + 1) * boxes);
      finals.push({ sheet: decisions[at], roll: decisions[at + 2], losses });
    }
    return finals;
  }

  /** Those of `rows` in which a clause holds. */
  where(rows: Int32Array, clause: Clause): Int32Array {
    const { low, high } = this.vocabulary.condition(clause);
    const { measures } = this;
    const [measure] = clause;
    const width = this.vocabulary.measures.length;
    const kept = new Int32Array(rows.length);
    let count = 0;
    for (let at = 0; at < rows.length; at++) {
      const value = measures[rows[at] * width + measure];
      kept[count] = rows[at];
      // A branch here could not be predicted, and would take most of the time.
      count += 1 + (((value - low) | (high - value)) >> 31);
    }
    return kept.subarray(0, count);
  }

  /** The rows in which a tip applies, unless an earlier one does. */
  rowsOf(tip: Tip): Int32Array {
    const known = this.applying.get(tip);
    if (known) return known;
    const losses = this.losses[tip.move];
    const possible = new Int32Array(this.rows);
    let count = 0;
    for (let row = 0; row < this.rows; row++) if (!Number.isNaN(losses[row])) possible[count++] = row;
    const rows = tip.when.reduce<Int32Array>((left, clause) => this.where(left, clause), possible.subarray(0, count));
    this.applying.set(tip, rows);
    return rows;
  }

  follow(tips: readonly Tip[]): Followed {
    const places = new Uint8Array(this.rows).fill(tips.length);
    const losses = this.losses[this.losses.length - 1].slice();
    for (let place = tips.length - 1; place >= 0; place--) {
      const own = this.losses[tips[place].move];
      const rows = this.rowsOf(tips[place]);
      for (let at = 0; at < rows.length; at++) {
        places[rows[at]] = place;
        losses[rows[at]] = own[rows[at]];
      }
    }
    return { places, losses };
  }

  /**
   * What a game would gain under `tips` over `before`, and in how many decisions they differ. It is only a promise,
   * since it takes all later play to be perfect.
   */
  change(before: Followed, tips: readonly Tip[]): { gain: number; decisions: number } {
    const { losses } = this.follow(tips);
    let gain = 0;
    let decisions = 0;
    for (let row = 0; row < this.rows; row++) {
      gain += before.losses[row] - losses[row];
      if (before.losses[row] !== losses[row]) decisions++;
    }
    return { gain: gain / this.games, decisions: decisions / this.games };
  }
}
