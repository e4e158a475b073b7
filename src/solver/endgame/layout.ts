/** Decides which chances an endgame needs, before any is worked out. A *ply* is one turn of one of the two players. */

import type { InputError } from "../../common/errors.js";
import { badInput } from "../../common/errors.js";
import { range, sum } from "../../common/numbers.js";
import { option } from "../../common/phrase.js";
import type { CardState } from "../../engine/scorecard.js";
import { type Allocator, floats } from "../allocator.js";
import { newPassState } from "../sheet-passes.js";
import type { States } from "../states.js";
import type { Layer } from "./course.js";
import { courseOf } from "./course.js";

const MOST_GB = 1;
const MOST_CELLS = (MOST_GB * 1e9) / Float32Array.BYTES_PER_ELEMENT;
/** More states in one turn of a card, or pairs of them in all, could not fit whatever the lead. */
const MOST_STOPS = 20_000;
const MOST_PAIRS = MOST_CELLS / 50;

const tooLarge = (): InputError =>
  badInput`This endgame would take more than ${MOST_GB} GB to solve. Give a smaller ${option("endgame")}.`;

export interface Ply {
  mover: Layer;
  waiter: Layer;
  /** As in `ChanceRows`. It has a row for each pair of stops, those of one mover's stop side by side. */
  heads: Int32Array;
}

export interface EndgameLayout {
  cards: CardState[];
  plies: Ply[];
  cells: number;
}

export interface EndgameMemory extends Pick<EndgameLayout, "cards"> {
  passState: Int32Array;
  chances: Float32Array;
}

function headsOf(mover: Layer, waiter: Layer, firstCell: number): [heads: Int32Array, nextCell: number] {
  const heads = new Int32Array(3 * mover.stops.length * waiter.stops.length);
  let at = 0;
  let cell = firstCell;
  for (const moving of mover.stops) {
    for (const waiting of waiter.stops) {
      const least = Math.max(moving.least - waiting.most, -moving.toCome);
      const count = Math.max(0, Math.min(moving.most - waiting.least, waiting.toCome) - least + 1);
      heads[at++] = cell;
      heads[at++] = least;
      heads[at++] = count;
      cell += count;
    }
  }
  return [heads, cell];
}

/** Refuses one that is too large. */
export function endgameLayout(states: States, cards: CardState[]): EndgameLayout {
  const turns = Math.max(1, ...cards.map(({ sheet }) => states.tables.mostTurnsLeft(sheet)));
  const [own, other] = cards.map((card) => courseOf(states, card, turns, MOST_STOPS));
  if (!own || !other) throw tooLarge();
  const layers = range(2 * turns + 1).map((ply) =>
    ply % 2 ? [other[ply >> 1], own[(ply + 1) >> 1]] : [own[ply >> 1], other[ply >> 1]],
  );
  if (sum(layers.map(([mover, waiter]) => mover.stops.length * waiter.stops.length)) > MOST_PAIRS) throw tooLarge();
  let cells = 0;
  const plies = layers.map(([mover, waiter]) => {
    const [heads, next] = headsOf(mover, waiter, cells);
    cells = next;
    return { mover, waiter, heads };
  });
  if (cells > MOST_CELLS) throw tooLarge();
  return { cards, plies, cells };
}

export const endgameMemory = ({ cards, plies, cells }: EndgameLayout, from: Allocator): EndgameMemory => ({
  cards,
  passState: newPassState(from, sum(plies.map(({ mover }) => 1 + mover.stops.length))),
  chances: floats(from, cells),
});
