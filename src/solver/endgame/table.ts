/**
 * Perfect play by two, worked backwards over both cards and the lead. Each ply's rows hold the chance of the player who
 * waits through it, by how far behind that player is. To the kernel, that is a need like a target's.
 */

import { range } from "../../common/numbers.js";
import type { CardState } from "../../engine/scorecard.js";
import { BackwardPass, type Order } from "../backward-pass.js";
import type { ChanceRows, Futures, TargetKernel } from "../reaching/kernel.js";
import { chanceIn } from "../reaching/kernel.js";
import type { Worth } from "../value-function.js";
import type { EndgameLayout, EndgameMemory, Ply } from "./layout.js";

/** A stop of a ply's mover, or with -1 the whole ply, which has no work of its own. */
interface PlyPart {
  ply: number;
  place: number;
}

/** The first part is the whole first ply. Each whole ply needs its stops, and each stop the whole next ply. */
function orderOf(parts: readonly PlyPart[]): Order {
  const wholes = [...parts.keys()].filter((part) => parts[part].place < 0);
  return {
    partsFor: () => range(parts.length).reverse(),
    eachNeeded(part, visit) {
      const { ply, place } = parts[part];
      if (place < 0) for (let stop = part + 1; parts[stop]?.ply === ply; stop++) visit(stop);
      else if (ply + 1 < wholes.length) visit(wholes[ply + 1]);
    },
  };
}

export class EndgameTable {
  readonly pass: BackwardPass;
  readonly cells: number;
  private readonly plies: (Ply & ChanceRows)[];
  /** Two threads may do one row, so it is put in the table only when it is whole. */
  private draft = new Float32Array(0);

  constructor(
    private readonly kernel: TargetKernel,
    { plies, cells }: EndgameLayout,
    { passState, chances }: EndgameMemory,
  ) {
    this.cells = cells;
    this.plies = plies.map((ply) => ({ ...ply, chances }));
    const parts = plies.flatMap(({ mover }, ply) => [-1, ...mover.stops.keys()].map((place) => ({ ply, place })));
    this.pass = new BackwardPass(orderOf(parts), passState, (part) => {
      const { ply, place } = parts[part];
      // The first ply is the turn that is asked about.
      if (place >= 0 && ply > 0) for (const other of plies[ply].waiter.stops.keys()) this.solveRow(ply, place, other);
    });
  }

  /** The worth of each way to end the mover's turn, if this table has the position. */
  worthFor(card: CardState, opponent: CardState): Worth | undefined {
    const lead = card.total - opponent.total;
    for (const [ply, { mover, waiter }] of this.plies.slice(0, -1).entries()) {
      const place = mover.find(card);
      const other = waiter.find(opponent);
      if (place === undefined || other === undefined) continue;
      const moving = mover.stops[place];
      const waiting = waiter.stops[other];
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

  private solveRow(ply: number, place: number, other: number): void {
    const { mover, waiter, heads, chances } = this.plies[ply];
    const head = 3 * (place * waiter.stops.length + other);
    const start = heads[head];
    const count = heads[head + 2];
    // When both cards are full, only a tie is in doubt.
    if (ply === this.plies.length - 1) {
      chances.fill(1 / 2, start, start + count);
      return;
    }
    if (this.draft.length < count) this.draft = new Float32Array(count);
    const row = this.draft.subarray(0, count);
    const { sheet, upperTotal } = mover.stops[place];
    // The mover is as far behind as the waiter is ahead, so its needs run the other way.
    const least = 1 - heads[head + 1] - count;
    const futures = this.futuresOf(ply, other);
    const { states } = this.kernel;
    if (states.tables.unfilled(sheet) !== 0) this.kernel.solveNeeds(futures, sheet, upperTotal, least, row);
    else
      for (const at of row.keys())
        row[at] = chanceIn(futures.rows, futures.rowOf(states.index(sheet, upperTotal)), least + at);
    for (let at = 0; at < count; at++) chances[start + at] = 1 - row[count - 1 - at];
  }
}
