/** Packs many cards into a kernel's lanes, so that each state is worked on once. */

import type { Kernel } from "./kernel.js";
import { LANES } from "./lanes.js";
import type { ValueFunction } from "./value-function.js";

/** Cards in order of their states, by their places in that order. */
export interface SortedCards {
  count: number;
  stateAt(place: number): number;
  cardAt(place: number): { sheet: number; upperTotal: number };
}

/** Does `work` on each load of lanes. `visit` then gets a lane, and the places of the cards that have its state. */
export function inLanes<Result>(
  kernel: Kernel,
  worth: ValueFunction,
  { count, stateAt, cardAt }: SortedCards,
  work: () => Result,
  visit: (result: Result, lane: number, from: number, to: number) => void,
): void {
  for (let place = 0; place < count; ) {
    const starts = [place];
    kernel.using(worth);
    while (place < count && starts.length <= LANES) {
      const { sheet, upperTotal } = cardAt(place);
      const state = stateAt(place);
      kernel.add(sheet, upperTotal);
      while (place < count && stateAt(place) === state) place++;
      starts.push(place);
    }
    const result = work();
    for (let lane = 0; lane < starts.length - 1; lane++) visit(result, lane, starts[lane], starts[lane + 1]);
  }
}
