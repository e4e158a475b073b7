/**
 * Perfect play by two, worked backwards over both cards and the lead. The players take turns, and a *ply* is one turn
 * of one of them. Each ply's table holds the chance of the player who waits through it, by how far behind that player
 * is. To the kernel, that is a need like a target's.
 */

import type { InputError } from "../../common/errors.js";
import { badInput } from "../../common/errors.js";
import { range, sum } from "../../common/numbers.js";
import { option } from "../../common/phrase.js";
import type { Steps } from "../../common/steps.js";
import type { CardState } from "../../engine/scorecard.js";
import type { Worth } from "../aims/aim.js";
import type { States } from "../states.js";
import type { ChanceRows, Futures, TargetKernel } from "../target/kernel.js";
import { chanceIn } from "../target/kernel.js";
import type { Stage } from "./course.js";
import { courseOf } from "./course.js";

const MOST_GB = 1;
const MOST_CELLS = (MOST_GB * 1e9) / Float32Array.BYTES_PER_ELEMENT;
/** More states in one turn of a card, or pairs of them in all, could not fit whatever the lead. */
const MOST_STOPS = 20_000;
const MOST_PAIRS = MOST_CELLS / 50;

const tooLarge = (): InputError =>
  badInput`This endgame would take more than ${MOST_GB} GB to solve. Give a smaller ${option("endgame")}.`;

/** It has a row for each pair of stops, those of one mover's stop side by side. */
interface Ply extends ChanceRows {
  mover: Stage;
  waiter: Stage;
}

function headsOf(mover: Stage, waiter: Stage): [heads: Int32Array, cells: number] {
  const heads = new Int32Array(3 * mover.stops.length * waiter.stops.length);
  let [at, cells] = [0, 0];
  for (const moving of mover.stops) {
    for (const waiting of waiter.stops) {
      const least = Math.max(moving.least - waiting.most, -moving.toCome);
      const count = Math.max(0, Math.min(moving.most - waiting.least, waiting.toCome) - least + 1);
      [heads[at++], heads[at++], heads[at++]] = [cells, least, count];
      cells += count;
    }
  }
  return [heads, cells];
}

export class EndgameTable {
  private readonly plies: Ply[];

  /** Lays the table out, or refuses it. It does none of the work. */
  constructor(states: States, first: CardState, second: CardState) {
    const turns = Math.max(1, ...[first, second].map(({ sheet }) => states.tables.mostTurnsLeft(sheet)));
    const courses = [first, second].map((card) => courseOf(states, card, turns, MOST_STOPS));
    const [own, other] = courses;
    if (!own || !other) throw tooLarge();
    const stages = range(2 * turns + 1).map((ply) =>
      ply % 2 ? [other[ply >> 1], own[(ply + 1) >> 1]] : [own[ply >> 1], other[ply >> 1]],
    );
    if (sum(stages.map(([mover, waiter]) => mover.stops.length * waiter.stops.length)) > MOST_PAIRS) throw tooLarge();
    const layouts = stages.map(([mover, waiter]) => headsOf(mover, waiter));
    if (sum(layouts.map(([, cells]) => cells)) > MOST_CELLS) throw tooLarge();
    this.plies = stages.map(([mover, waiter], ply) => ({
      mover,
      waiter,
      heads: layouts[ply][0],
      chances: new Float32Array(layouts[ply][1]),
    }));
  }

  get cells(): number {
    return sum(this.plies.map(({ chances }) => chances.length));
  }

  *solve(kernel: TargetKernel): Steps {
    const { plies, cells: all } = this;
    // When both cards are full, only a tie is in doubt.
    plies[plies.length - 1].chances.fill(1 / 2);
    let done = 0;
    for (let ply = plies.length - 2; ply > 0; ply--) {
      const { mover, waiter, heads, chances } = plies[ply];
      for (const place of mover.stops.keys()) {
        yield { label: "Solving", done: (done + heads[3 * place * waiter.stops.length]) / all };
        for (const other of waiter.stops.keys()) this.solveRow(kernel, ply, place, other);
      }
      done += chances.length;
    }
  }

  /** The worth of each way to end the mover's turn, if this table has the position. */
  worthFor(card: CardState, opponent: CardState): Worth | undefined {
    const lead = card.total - opponent.total;
    for (const [ply, { mover, waiter }] of this.plies.slice(0, -1).entries()) {
      const [place, other] = [mover.find(card), waiter.find(opponent)];
      if (place === undefined || other === undefined) continue;
      const [moving, waiting] = [mover.stops[place], waiter.stops[other]];
      if (lead < moving.least - waiting.most || lead > moving.most - waiting.least) continue;
      const { rows, rowOf } = this.futuresOf(ply, other);
      return (state, gain) => chanceIn(rows, rowOf(state), -lead - gain);
    }
    return undefined;
  }

  /** In the next ply the two have changed places. */
  private futuresOf(ply: number, other: number): Futures {
    const rows = this.plies[ply + 1];
    const { stops, placeOf } = rows.waiter;
    return { rows, rowOf: (state) => other * stops.length + placeOf(state) };
  }

  private solveRow(kernel: TargetKernel, ply: number, place: number, other: number): void {
    const { mover, waiter, heads, chances } = this.plies[ply];
    const head = 3 * (place * waiter.stops.length + other);
    const row = chances.subarray(heads[head], heads[head] + heads[head + 2]);
    const { sheet, upperTotal } = mover.stops[place];
    // The mover is as far behind as the waiter is ahead, so its needs run the other way.
    const least = 1 - heads[head + 1] - row.length;
    const futures = this.futuresOf(ply, other);
    const { states } = kernel;
    if (states.tables.unfilled(sheet) !== 0) kernel.solveNeeds(futures, sheet, upperTotal, least, row);
    else
      for (const at of row.keys())
        row[at] = chanceIn(futures.rows, futures.rowOf(states.index(sheet, upperTotal)), least + at);
    row.reverse();
    for (let at = 0; at < row.length; at++) row[at] = 1 - row[at];
  }
}
