// What both directions of a turn in double precision read.
import { MOST_KEEPS } from "../dice";

/** A row of a number for each keep with one roll left, then one with two, and so on. */
export const KEEP_CELLS: usize = memory.data(4 * MOST_KEEPS * 8, 16);
export const ENDING_CELLS: usize = memory.data(256 * 8, 16);
/** Room for six entries a keep, ascending. */
export const SMALLER: usize = memory.data(MOST_KEEPS * 6 * 2, 16);
export const RUNS: usize = memory.data(22 * 2, 16);

/** A run is the keeps of one size that have equally many smaller keeps. */
export function runStart(run: i32): usize {
  return load<u16>(run * 2, RUNS);
}
