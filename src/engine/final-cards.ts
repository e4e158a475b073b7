import { MOST_BOXES } from "./rules.js";
import type { Scorecard } from "./scorecard.js";

/** The columns of `FinalCards` that outlast the games, in any form of array. */
export type CardColumns = Record<"points" | "upperTotals" | "yahtzeeBonuses" | "totals", ArrayLike<number>>;

/** The final cards of many games, as columns. */
export class FinalCards {
  /** By `game * MOST_BOXES + box`; 0 in a box that never opened. */
  readonly points: Uint8Array;
  readonly upperTotals: Uint8Array;
  readonly yahtzeeBonuses: Uint16Array;
  readonly totals: Uint16Array;
  readonly turns: Uint8Array;

  /** `spent` lends its memory if it has enough, so that a long run does not churn through buffers. */
  constructor(
    readonly count: number,
    spent?: FinalCards,
  ) {
    const memory = (old: Uint8Array | Uint16Array | undefined, bytes: number): ArrayBufferLike =>
      old && old.buffer.byteLength >= bytes ? old.buffer : new ArrayBuffer(bytes);
    this.points = new Uint8Array(memory(spent?.points, count * MOST_BOXES), 0, count * MOST_BOXES);
    this.upperTotals = new Uint8Array(memory(spent?.upperTotals, count), 0, count);
    this.yahtzeeBonuses = new Uint16Array(memory(spent?.yahtzeeBonuses, count * 2), 0, count);
    this.totals = new Uint16Array(memory(spent?.totals, count * 2), 0, count);
    this.turns = new Uint8Array(memory(spent?.turns, count), 0, count);
  }

  turnsIn(first: number, count: number): number {
    let total = 0;
    for (let game = first; game < first + count; game++) total += this.turns[game];
    return total;
  }

  /** Copies in other games, from this place on. */
  setAll(first: number, other: FinalCards): void {
    this.points.set(other.points, first * MOST_BOXES);
    for (const column of ["upperTotals", "yahtzeeBonuses", "totals", "turns"] as const)
      this[column].set(other[column], first);
  }

  set(game: number, card: Scorecard): void {
    for (let box = 0; box < MOST_BOXES; box++) this.points[game * MOST_BOXES + box] = card.points[box];
    this.upperTotals[game] = card.upperTotal;
    this.yahtzeeBonuses[game] = card.yahtzeeBonus;
    this.totals[game] = card.total;
    this.turns[game] = card.turns;
  }
}
