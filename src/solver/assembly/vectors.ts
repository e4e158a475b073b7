// Arithmetic on score distributions. Arguments are byte addresses and lengths.
// There is no static data, so threads can share one memory.
export { chanceOf, raceSpans, winShares } from "./races";

function addScaledVector(to: usize, from: usize, scale: v128): void {
  v128.store(to, f32x4.add(v128.load(to), f32x4.mul(scale, v128.load(from))));
}

/** Runs on to a whole 64 bytes. */
export function addScaled32(to: usize, from: usize, bytes: usize, factor: f32): void {
  const scale = f32x4.splat(factor);
  for (let at: usize = 0; at < bytes; at += 64) {
    addScaledVector(to + at, from + at, scale);
    addScaledVector(to + at + 16, from + at + 16, scale);
    addScaledVector(to + at + 32, from + at + 32, scale);
    addScaledVector(to + at + 48, from + at + 48, scale);
  }
}

/** Runs on to a whole 16 bytes. */
export function addScaled64(to: usize, from: usize, bytes: usize, factor: f64): void {
  const scale = f64x2.splat(factor);
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(to + at, f64x2.add(v128.load(to + at), f64x2.mul(scale, v128.load(from + at))));
  }
}

// JavaScript copies and clears shared memory a word at a time, and so does WebAssembly's own instruction.
export function copy(to: usize, from: usize, bytes: usize): void {
  let at: usize = 0;
  for (; at + 16 <= bytes; at += 16) v128.store(to + at, v128.load(from + at));
  for (; at < bytes; at += 4) store<u32>(to + at, load<u32>(from + at));
}

/** Runs on to a whole 16 bytes. */
export function clear(from: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) v128.store(from + at, f32x4.splat(0));
}

function product(a: usize, b: usize): v128 {
  return f32x4.mul(v128.load(a), v128.load(b));
}

/** Runs on to a whole 64 bytes. */
export function dot32(a: usize, b: usize, bytes: usize): f64 {
  let sums = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 64) {
    const some = f32x4.add(product(a + at, b + at), product(a + at + 16, b + at + 16));
    const others = f32x4.add(product(a + at + 32, b + at + 32), product(a + at + 48, b + at + 48));
    sums = f32x4.add(sums, f32x4.add(some, others));
  }
  const lows = <f64>f32x4.extract_lane(sums, 0) + f32x4.extract_lane(sums, 1);
  return lows + f32x4.extract_lane(sums, 2) + f32x4.extract_lane(sums, 3);
}
