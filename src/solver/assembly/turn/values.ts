// The values that a turn is worked out in. Each has eight lanes, as two f32x4 vectors.
import { MOST_KEEPS, MOST_PLAN } from "../dice";

/** Bytes in one value for all eight lanes. */
export const WIDE = 32;

/** Where all the work is done: a value for each keep. Before it is room for the three earlier rows of `explain`. */
export const VALUES: usize = memory.data(4 * MOST_KEEPS * WIDE, 64) + 3 * MOST_KEEPS * WIDE;
/** The plans before they are turned lane by lane. A decision is eight 16-bit lanes. */
export const DECISIONS: usize = memory.data(MOST_PLAN * 16, 64);

export function low(at: usize): v128 {
  return v128.load(at, VALUES);
}

export function high(at: usize): v128 {
  return v128.load(at, VALUES + 16);
}

export function put(at: usize, a: v128, b: v128): void {
  v128.store(at, a, VALUES);
  v128.store(at, b, VALUES + 16);
}

export function nothing(): v128 {
  return f32x4.splat(f32.NEGATIVE_INFINITY);
}

/** The 16-bit lanes in which the new values beat the best so far. */
export function beats(lows: v128, highs: v128, bestLows: v128, bestHighs: v128): v128 {
  return i16x8.narrow_i32x4_s(f32x4.gt(lows, bestLows), f32x4.gt(highs, bestHighs));
}
