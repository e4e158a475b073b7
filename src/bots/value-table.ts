/** A value bot's table, which one thread fills for all that share it. */

import { type Allocator, floats, ints } from "../solver/allocator.js";
import type { States } from "../solver/states.js";

export interface ValueTable {
  values: Float32Array;
  /** How many steps are done, and how many there are. The second is 0 until a thread has claimed the work. */
  progress: Int32Array;
}

export const valueKey = (agent: number): string => `value ${agent}`;

export const valueTable = (states: States, from: Allocator): ValueTable => ({
  values: floats(from, states.count),
  progress: ints(from, 2),
});

/** From 0 to 1; undefined if it is not under way. */
export const tableProgress = ({ progress: [done, all] }: ValueTable): number | undefined =>
  done < all ? done / all : undefined;

/** Gives every state its value, and tells how far it is from 0 to 1. */
export type Filler = (values: Float32Array, onProgress: (done: number) => void) => void | Promise<void>;

const STEPS = 1000;
const LOOK_MS = 50;

export const isFilled = ({ progress }: ValueTable): boolean => Atomics.load(progress, 0) === STEPS;

/** Fills a table with values that were worked out elsewhere. */
export function fillWith({ values, progress }: ValueTable, given: Float32Array): void {
  values.set(given);
  progress.fill(STEPS);
}

/** The first thread to come fills the table, and the others wait. Returns whether this one filled it. */
export async function fillOnce({ values, progress }: ValueTable, fill: Filler): Promise<boolean> {
  while (Atomics.compareExchange(progress, 1, 0, STEPS) !== 0) {
    const done = Atomics.load(progress, 0);
    if (done === STEPS) return false;
    Atomics.wait(progress, 0, done, LOOK_MS);
  }
  try {
    await fill(values, (done) => Atomics.store(progress, 0, Math.floor(done * STEPS)));
  } catch (error) {
    // A thread that is waiting may now try for itself.
    Atomics.store(progress, 1, 0);
    throw error;
  }
  Atomics.store(progress, 0, STEPS);
  Atomics.notify(progress, 0);
  return true;
}
