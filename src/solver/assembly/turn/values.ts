// The values that a turn is worked out in. Each has eight lanes, as two f32x4 vectors.
export const ROLLS = 252;
export const FIRST_ROLL = 210;
export const KEEPS = FIRST_ROLL + ROLLS;
/** Bytes in one value for all eight lanes. */
export const WIDE = 32;
/** Bytes in one lane's plan: three decisions for each roll, rounded up to whole vectors. */
export const PLAN = 768;

/** For `explain`: each keep's value with one roll left, then with two, then with three. */
export const EXPLAINED: usize = memory.data(3 * KEEPS * WIDE, 64);
/** The last part of `EXPLAINED` is where all the work is done. */
export const VALUES: usize = EXPLAINED + 2 * KEEPS * WIDE;
/** The plans before they are turned lane by lane. A decision is eight 16-bit lanes. */
export const DECISIONS: usize = memory.data(PLAN * 16, 64);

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
