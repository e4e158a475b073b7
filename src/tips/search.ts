/**
 * Finds the conditions under which a move promises most, and its place in a list. The sum is over all the decisions
 * that a tip covers, so the good moves that it would spoil count against it.
 */

import { VALUES } from "../analysis/vocabulary/conditions.js";
import { range } from "../common/numbers.js";
import type { Followed, Study } from "./study.js";
import type { Clause, Tip } from "./tip.js";

export interface Found {
  tip: Tip;
  place: number;
  /** In points a game, less the price of its conditions. */
  promise: number;
}

/** To be worth saying, a condition must promise this many points a game, and this share of what its tip promises. */
export const PRICE = 0.02;
const SHARE = 0.02;

/** What a tip promises, less the price of its conditions. */
export const netOf = (gain: number, conditions: number): number =>
  gain - conditions * (PRICE + SHARE * Math.max(0, gain));
/**
 * How much spoilt moves count when a first condition is chosen; by the last they count in full. Counted in full from the
 * start, they would often lead to a condition that leaves nothing to gain.
 */
const FIRST_WEIGHTS = [0.02, 0.12, 0.4, 1];
const MOST_REFINEMENTS = 3;

/** The gains and the losses of some decisions, for each value of each measure and all lower ones. */
type Sums = Float64Array;

export class MoveSearch {
  /** No tip with this move can promise more. */
  readonly most: number;
  /** The decisions where the move is possible, and differs in worth from the one made. */
  private readonly rows: Int32Array;
  private readonly gains: Float32Array;
  private readonly mostConditions: number;
  private readonly knownRows = new Map<string, Int32Array>();
  private readonly knownSums = new Map<string, Sums>();

  constructor(
    private readonly study: Study,
    private readonly followed: Followed,
    private readonly move: number,
  ) {
    const losses = study.losses[move];
    const rows = new Int32Array(study.rows);
    let count = 0;
    let most = 0;
    this.gains = new Float32Array(study.rows);
    for (let row = 0; row < study.rows; row++) {
      const gain = followed.losses[row] - losses[row];
      this.gains[row] = gain;
      if (gain > 0) most += gain;
      if (gain > 0 || gain < 0) rows[count++] = row;
    }
    this.rows = rows.subarray(0, count);
    this.most = most / study.games;
    this.mostConditions = study.vocabulary.mostConditions - (study.vocabulary.moves[move].given ? 1 : 0);
  }

  /** The best tips, best first. Where none of those `fits`, they make do with fewer conditions. */
  find(starts: readonly Pick<Found, "tip" | "place">[] = [], fits: (tip: Tip) => boolean = () => true): Found[] {
    for (let room = this.mostConditions; room >= 0; room--) {
      const fitting = starts.filter(({ tip }) => tip.when.length <= room);
      const brief = this.bestFrom(fitting, room).filter(({ tip }) => fits(tip));
      if (brief.length > 0) return brief;
    }
    return [];
  }

  /** The distinct tips that no change of one condition improves, with `room` for that many conditions. */
  private bestFrom(starts: readonly Pick<Found, "tip" | "place">[], room: number): Found[] {
    const grown = FIRST_WEIGHTS.map((weight) => this.grown(weight, room));
    const all = [...starts, ...grown].map(({ tip, place }) => this.refined(tip.when, place, room));
    const distinct = new Map(all.map((each) => [String(each.tip.when.toSorted()), each]));
    return [...distinct.values()].sort((a, b) => b.promise - a.promise);
  }

  private grown(firstWeight: number, room: number): Pick<Found, "tip" | "place"> {
    const when: Clause[] = [];
    let place = 0;
    for (const step of range(room)) {
      const weight = firstWeight ** (1 - step / room);
      if (step > 0) place = this.bestPlace(when, weight).place;
      const { clause } = this.bestClause(when, place, weight);
      if (clause) when.push(clause);
    }
    return { tip: { move: this.move, when }, place };
  }

  /** Chooses each condition and the place anew in turn, with the rest as they are. */
  private refined(start: readonly Clause[], firstPlace: number, room: number): Found {
    let when = start;
    let place = firstPlace;
    let promise = Number.NEGATIVE_INFINITY;
    for (let pass = 0; pass < MOST_REFINEMENTS; pass++) {
      for (const left of [...when, undefined]) {
        const rest = when.filter((clause) => clause !== left);
        const { clause } = rest.length < room ? this.bestClause(rest, place, 1) : { clause: undefined };
        when = clause ? [...rest, clause] : rest;
      }
      const before = promise;
      const best = this.bestPlace(when, 1);
      place = best.place;
      promise = netOf(best.gain, when.length);
      if (promise <= before) break;
    }
    return { tip: { move: this.move, when }, place, promise };
  }

  /** No clause, if none is worth its price. */
  private bestClause(when: readonly Clause[], place: number, weight: number): { clause?: Clause } {
    const sums = this.sums(when, place);
    const upTo = (measure: number, value: number): number =>
      value < 0 ? 0 : sums[2 * (measure * VALUES + value)] - weight * sums[2 * (measure * VALUES + value) + 1];
    const all = upTo(0, VALUES - 1);
    let best: { clause?: Clause; gain: number } = { gain: all + PRICE * this.study.games + SHARE * Math.max(0, all) };
    for (const [measure, { conditions }] of this.study.vocabulary.measures.entries()) {
      if (when.some(([used]) => used === measure)) continue;
      for (const [at, { low, high }] of conditions.entries()) {
        const gain = upTo(measure, high) - upTo(measure, low - 1);
        // Rounding must not make a later condition seem better than an equal and plainer one.
        if (gain > best.gain + 1e-6) best = { clause: [measure, at], gain };
      }
    }
    return best;
  }

  /** The last of the best places, so that a tip overrules no other without a reason. */
  private bestPlace(when: readonly Clause[], weight: number): { place: number; gain: number } {
    const byPlace = new Float64Array(256);
    let last = 0;
    const rows = this.rowsWhere(when);
    const { places } = this.followed;
    for (let at = 0; at < rows.length; at++) {
      const gain = this.gains[rows[at]];
      byPlace[places[rows[at]]] += gain > 0 ? gain : weight * gain;
      last = Math.max(last, places[rows[at]]);
    }
    let best = { place: last, gain: Number.NEGATIVE_INFINITY };
    for (let place = last, total = 0; place >= 0; place--) {
      total += byPlace[place] / this.study.games;
      if (total > best.gain) best = { place, gain: total };
    }
    return best;
  }

  private rowsWhere(when: readonly Clause[]): Int32Array {
    if (when.length === 0) return this.rows;
    const key = String(when.toSorted());
    const rows = this.knownRows.get(key) ?? this.study.where(this.rowsWhere(when.slice(0, -1)), when[when.length - 1]);
    this.knownRows.set(key, rows);
    return rows;
  }

  private sums(when: readonly Clause[], place: number): Sums {
    const key = `${place} ${when.toSorted()}`;
    const sums = this.knownSums.get(key) ?? this.summed(this.rowsWhere(when), place);
    this.knownSums.set(key, sums);
    return sums;
  }

  private summed(rows: Int32Array, place: number): Sums {
    const { gains } = this;
    const { measures } = this.study;
    const { places } = this.followed;
    const width = this.study.vocabulary.measures.length;
    const sums = new Float64Array(2 * width * VALUES);
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at];
      if (places[row] < place) continue;
      const size = Math.abs(gains[row]);
      const side = gains[row] > 0 ? 0 : 1;
      for (let measure = 0; measure < width; measure++)
        sums[2 * (measure * VALUES + measures[row * width + measure]) + side] += size;
    }
    for (let at = 2; at < sums.length; at++) if (at % (2 * VALUES) >= 2) sums[at] += sums[at - 2];
    return sums;
  }
}
