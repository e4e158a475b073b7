// Arithmetic on score distributions. Arguments are byte addresses and lengths, in whole vectors.
// There is no static data, so threads can share one memory.

export function addScaled32(to: usize, from: usize, bytes: usize, factor: f32): void {
  const scale = f32x4.splat(factor);
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(to + at, f32x4.add(v128.load(to + at), f32x4.mul(scale, v128.load(from + at))));
  }
}

export function addScaled64(to: usize, from: usize, bytes: usize, factor: f64): void {
  const scale = f64x2.splat(factor);
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(to + at, f64x2.add(v128.load(to + at), f64x2.mul(scale, v128.load(from + at))));
  }
}

export function dot32(a: usize, b: usize, bytes: usize): f64 {
  let sums = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    sums = f32x4.add(sums, f32x4.mul(v128.load(a + at), v128.load(b + at)));
  }
  const lows = <f64>f32x4.extract_lane(sums, 0) + f32x4.extract_lane(sums, 1);
  return lows + f32x4.extract_lane(sums, 2) + f32x4.extract_lane(sums, 3);
}
