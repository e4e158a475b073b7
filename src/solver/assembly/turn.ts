// Plans one turn in eight lanes, as two f32x4 vectors. A lane is one state of a sheet, or for a target one number
// of points still needed. It knows no rules. The kernels write the tables below, whose entries are byte offsets.
const ROLLS = 252;
const FIRST_ROLL = 210;
const KEEPS = FIRST_ROLL + ROLLS;
/** Bytes in one value for all eight lanes. */
const WIDE = 32;
/** Bytes in one lane's plan: three decisions for each roll, rounded up to whole vectors. */
const PLAN = 768;

/** For `explain`: each keep's value with one roll left, then with two, then with three. */
export const EXPLAINED: usize = memory.data(3 * KEEPS * WIDE, 64);
/** The last part of `EXPLAINED` is where all the work is done. */
const VALUES: usize = EXPLAINED + 2 * KEEPS * WIDE;
export const ENDINGS: usize = memory.data(256 * WIDE, 64);
export const FUTURES: usize = memory.data(65536, 64);
export const MEANS: usize = memory.data(WIDE, 64);
export const PLANS: usize = memory.data(8 * PLAN, 64);
export const FIRST_ENDING: usize = memory.data(17, 16);
export const ENDING_FUTURE: usize = memory.data(256 * 2, 16);
export const ENDING_GAIN: usize = memory.data(256 * 4, 16);
export const CHOICES: usize = memory.data(16 * ROLLS * 2, 16);
export const LARGER: usize = memory.data(FIRST_ROLL * 6 * 2, 16);
export const SMALLER: usize = memory.data(FIRST_ROLL * 6 * 2, 16);
export const RUNS: usize = memory.data(16 * 2, 16);
export const WAYS: usize = memory.data(ROLLS * 4, 16);
/** The best keep within each keep, as eight 16-bit lanes. */
const PICKS: usize = memory.data(KEEPS * 16, 64);
/** The plans before they are turned lane by lane. */
const DECISIONS: usize = memory.data(PLAN * 16, 64);
const UNSURE_DECISIONS: usize = memory.data(PLAN * 16, 64);
/** Makes points smaller than any chance. It is a power of two, and so changes no comparison. */
const TINY: f32 = 7.888609052210118e-31;

function low(at: usize): v128 {
  return v128.load(at, VALUES);
}

function high(at: usize): v128 {
  return v128.load(at, VALUES + 16);
}

function put(at: usize, a: v128, b: v128): void {
  v128.store(at, a, VALUES);
  v128.store(at, b, VALUES + 16);
}

/** Values every way to end the turn in these boxes: what it gains now, plus the future it leads to. */
function valueEndings(boxes: u32): void {
  for (let rest = boxes; rest !== 0; rest &= rest - 1) {
    const box = ctz(rest);
    const end: usize = load<u8>(box + 1, FIRST_ENDING);
    for (let ending: usize = load<u8>(box, FIRST_ENDING); ending < end; ending++) {
      const future: usize = load<u16>(ending * 2, ENDING_FUTURE);
      const gain = v128.load32_splat(ending * 4, ENDING_GAIN);
      v128.store(ending * WIDE, f32x4.add(gain, v128.load(future, FUTURES)), ENDINGS);
      v128.store(ending * WIDE, f32x4.add(gain, v128.load(future, FUTURES + 16)), ENDINGS + 16);
    }
  }
}

/** Gives each roll the value of its best box. Three rolls at a time keep the vector units busy. */
function score(boxes: u32): void {
  for (let roll: usize = 0; roll < <usize>ROLLS; roll += 3) {
    let a = f32x4.splat(f32.NEGATIVE_INFINITY);
    let b = a;
    let c = a;
    let d = a;
    let e = a;
    let f = a;
    for (let rest = boxes; rest !== 0; rest &= rest - 1) {
      const at = (ctz(rest) * ROLLS + roll) * 2;
      const first: usize = load<u16>(at, CHOICES);
      const second: usize = load<u16>(at, CHOICES + 2);
      const third: usize = load<u16>(at, CHOICES + 4);
      a = f32x4.pmax(a, v128.load(first, ENDINGS));
      b = f32x4.pmax(b, v128.load(first, ENDINGS + 16));
      c = f32x4.pmax(c, v128.load(second, ENDINGS));
      d = f32x4.pmax(d, v128.load(second, ENDINGS + 16));
      e = f32x4.pmax(e, v128.load(third, ENDINGS));
      f = f32x4.pmax(f, v128.load(third, ENDINGS + 16));
    }
    put((FIRST_ROLL + roll) * WIDE, a, b);
    put((FIRST_ROLL + roll + 1) * WIDE, c, d);
    put((FIRST_ROLL + roll + 2) * WIDE, e, f);
  }
}

function sixth(a: v128, b: v128, c: v128, d: v128, e: v128, f: v128): v128 {
  // Dividing rounds without bias. Multiplying by a rounded 1/6 would drift upwards, turn after turn.
  return f32x4.div(f32x4.add(f32x4.add(f32x4.add(a, b), f32x4.add(c, d)), f32x4.add(e, f)), f32x4.splat(6));
}

/** Gives each keep the mean of the six keeps with one more die, which is its expectation after a reroll. */
function average(): void {
  for (let keep = FIRST_ROLL - 1; keep >= 0; keep--) {
    const at: usize = keep * 12;
    const a: usize = load<u16>(at, LARGER);
    const b: usize = load<u16>(at, LARGER + 2);
    const c: usize = load<u16>(at, LARGER + 4);
    const d: usize = load<u16>(at, LARGER + 6);
    const e: usize = load<u16>(at, LARGER + 8);
    const f: usize = load<u16>(at, LARGER + 10);
    const lows = sixth(low(a), low(b), low(c), low(d), low(e), low(f));
    put(keep * WIDE, lows, sixth(high(a), high(b), high(c), high(d), high(e), high(f)));
  }
}

/** A run of keeps that each have `count` smaller keeps. Inlined with a constant count, it has no inner loop. */
function chooseRun(count: i32, from: usize, to: usize, firstEdge: usize): usize {
  let edge = firstEdge;
  for (let at = from * WIDE; at < to * WIDE; at += WIDE) {
    const a: usize = load<u16>(edge, SMALLER);
    const b: usize = count > 1 ? load<u16>(edge, SMALLER + 2) : 0;
    const c: usize = count > 2 ? load<u16>(edge, SMALLER + 4) : 0;
    const d: usize = count > 3 ? load<u16>(edge, SMALLER + 6) : 0;
    const e: usize = count > 4 ? load<u16>(edge, SMALLER + 8) : 0;
    let lows = f32x4.pmax(low(at), low(a));
    let highs = f32x4.pmax(high(at), high(a));
    if (count > 1) lows = f32x4.pmax(lows, low(b));
    if (count > 1) highs = f32x4.pmax(highs, high(b));
    if (count > 2) lows = f32x4.pmax(lows, low(c));
    if (count > 2) highs = f32x4.pmax(highs, high(c));
    if (count > 3) lows = f32x4.pmax(lows, low(d));
    if (count > 3) highs = f32x4.pmax(highs, high(d));
    if (count > 4) lows = f32x4.pmax(lows, low(e));
    if (count > 4) highs = f32x4.pmax(highs, high(e));
    put(at, lows, highs);
    edge += count * 2;
  }
  return edge;
}

function runStart(run: i32): usize {
  return load<u16>(run * 2, RUNS);
}

/** Gives each keep, and so each roll, the value of the best keep within it. */
function choose(): void {
  let edge: usize = 0;
  for (let size = 1, run = 0; size <= 5; run += size++) {
    edge = inline.always(chooseRun(1, runStart(run), runStart(run + 1), edge));
    if (size > 1) edge = inline.always(chooseRun(2, runStart(run + 1), runStart(run + 2), edge));
    if (size > 2) edge = inline.always(chooseRun(3, runStart(run + 2), runStart(run + 3), edge));
    if (size > 3) edge = inline.always(chooseRun(4, runStart(run + 3), runStart(run + 4), edge));
    if (size > 4) edge = inline.always(chooseRun(5, runStart(run + 4), runStart(run + 5), edge));
  }
}

/** The mean over the first roll. Summing differences from one roll keeps the rounding small. */
function meanOfRolls(half: usize): void {
  const base = low((KEEPS - 1) * WIDE + half);
  let even = f32x4.splat(0);
  let odd = even;
  for (let roll: usize = 0; roll < <usize>ROLLS; roll += 2) {
    const at = (FIRST_ROLL + roll) * WIDE + half;
    even = f32x4.add(even, f32x4.mul(f32x4.sub(low(at), base), v128.load32_splat(roll * 4, WAYS)));
    odd = f32x4.add(odd, f32x4.mul(f32x4.sub(low(at + WIDE), base), v128.load32_splat(roll * 4, WAYS + 4)));
  }
  v128.store(half, f32x4.add(base, f32x4.div(f32x4.add(even, odd), f32x4.splat(7776))), MEANS);
}

function solveEndings(boxes: u32, rerolls: i32): void {
  score(boxes);
  for (let reroll = 0; reroll < rerolls; reroll++) {
    average();
    choose();
  }
  meanOfRolls(0);
  meanOfRolls(16);
}

/** The expectation of the whole turn, played best. */
export function solve(boxes: u32, rerolls: i32): void {
  valueEndings(boxes);
  solveEndings(boxes, rerolls);
}

/** Fills `EXPLAINED`. Keeping a whole roll is worth its best move with a roll fewer, so it goes one roll further. */
export function explain(boxes: u32, rerolls: usize): void {
  valueEndings(boxes);
  score(boxes);
  for (let reroll: usize = 0; reroll < rerolls; reroll++) {
    average();
    memory.copy(EXPLAINED + reroll * KEEPS * WIDE, VALUES, KEEPS * WIDE);
    choose();
  }
  if (rerolls < 2) memory.copy(EXPLAINED + rerolls * KEEPS * WIDE, VALUES, KEEPS * WIDE);
}

/** The 16-bit lanes in which the new values beat the best so far. */
function beats(lows: v128, highs: v128, bestLows: v128, bestHighs: v128): v128 {
  return i16x8.narrow_i32x4_s(f32x4.gt(lows, bestLows), f32x4.gt(highs, bestHighs));
}

/** As `score`, and records the ending. Among equals the first box on the card wins. */
function recordBoxes(boxes: u32): void {
  for (let roll: usize = 0; roll < <usize>ROLLS; roll++) {
    let bestLows = f32x4.splat(f32.NEGATIVE_INFINITY);
    let bestHighs = bestLows;
    let pick = i16x8.splat(0);
    for (let rest = boxes; rest !== 0; rest &= rest - 1) {
      const ending = load<u16>((ctz(rest) * ROLLS + roll) * 2, CHOICES);
      const lows = v128.load(ending, ENDINGS);
      const highs = v128.load(ending, ENDINGS + 16);
      // Endings are numbered in card order, so the latest to win is the largest.
      pick = i16x8.max_s(pick, v128.and(i16x8.splat(ending), beats(lows, highs, bestLows, bestHighs)));
      bestLows = f32x4.pmax(bestLows, lows);
      bestHighs = f32x4.pmax(bestHighs, highs);
    }
    put((FIRST_ROLL + roll) * WIDE, bestLows, bestHighs);
    v128.store(roll * 3 * 16, i16x8.shr_u(pick, 5), DECISIONS);
  }
}

/** As `choose`, and records the keep; `FIRST_ROLL` stands for all five. Among equals the larger keep wins. */
function recordKeeps(rollsLeft: usize): void {
  let edge: usize = 0;
  for (let size = 1, run = 0; size <= 5; size++) {
    for (let count = 1; count <= size; count++, run++) {
      for (let keep = runStart(run), end = runStart(run + 1); keep < end; keep++) {
        let bestLows = low(keep * WIDE);
        let bestHighs = high(keep * WIDE);
        let pick = i16x8.splat(<i16>min(keep, <usize>FIRST_ROLL));
        for (const last = edge + count * 2; edge < last; edge += 2) {
          const smaller: usize = load<u16>(edge, SMALLER);
          const better = beats(low(smaller), high(smaller), bestLows, bestHighs);
          pick = v128.bitselect(v128.load(smaller >> 1, PICKS), pick, better);
          bestLows = f32x4.pmax(bestLows, low(smaller));
          bestHighs = f32x4.pmax(bestHighs, high(smaller));
        }
        put(keep * WIDE, bestLows, bestHighs);
        v128.store(size < 5 ? PICKS + keep * 16 : DECISIONS + ((keep - FIRST_ROLL) * 3 + rollsLeft) * 16, pick);
      }
    }
  }
}

/** Two decisions for each lane, as the two bytes of its 16 bits. */
function paired(at: usize): v128 {
  return v128.or(v128.load(at, DECISIONS), i16x8.shl(v128.load(at, DECISIONS + 16), 8));
}

function storeLanes(at: usize, a: v128, b: v128): void {
  const first = v128.shuffle<u32>(a, b, 0, 4, 1, 5);
  const second = v128.shuffle<u32>(a, b, 2, 6, 3, 7);
  v128.store64_lane(at, first, 0, PLANS);
  v128.store64_lane(at, first, 1, PLANS + PLAN);
  v128.store64_lane(at, second, 0, PLANS + 2 * PLAN);
  v128.store64_lane(at, second, 1, PLANS + 3 * PLAN);
}

function zipLow(a: v128, b: v128): v128 {
  return v128.shuffle<u16>(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
}

function zipHigh(a: v128, b: v128): v128 {
  return v128.shuffle<u16>(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
}

function record(boxes: u32, rerolls: usize): void {
  recordBoxes(boxes);
  for (let rollsLeft: usize = 1; rollsLeft <= rerolls; rollsLeft++) {
    average();
    recordKeeps(rollsLeft);
  }
}

function writePlans(): void {
  for (let decision: usize = 0; decision < <usize>PLAN; decision += 8) {
    const a = paired(decision * 16);
    const b = paired(decision * 16 + 32);
    const c = paired(decision * 16 + 64);
    const d = paired(decision * 16 + 96);
    storeLanes(decision, zipLow(a, b), zipLow(c, d));
    storeLanes(decision + 4 * PLAN, zipHigh(a, b), zipHigh(c, d));
  }
}

/** Writes each lane's best decisions to `PLANS`, a byte at `roll * 3 + rollsLeft`. */
export function plan(boxes: u32, rerolls: usize): void {
  valueEndings(boxes);
  record(boxes, rerolls);
  writePlans();
}

const BY_CHANCE = 0;
const BY_CHANCE_THEN_POINTS = 1;
const BY_POINTS_IF_SURE = 2;

function ranked(chance: v128, points: v128, order: i32): v128 {
  if (order === BY_CHANCE) return chance;
  if (order === BY_CHANCE_THEN_POINTS) return f32x4.pmax(chance, f32x4.mul(points, f32x4.splat(TINY)));
  return v128.bitselect(points, f32x4.splat(f32.NEGATIVE_INFINITY), f32x4.ge(chance, f32x4.splat(1)));
}

/**
 * As `valueEndings` for a target, where `FUTURES` holds chances, read from `shift` bytes on, and `ENDING_GAIN` the
 * expected points. Returns whether any ending is sure in any lane.
 */
function rankEndings(boxes: u32, shift: usize, order: i32): bool {
  let best = f32x4.splat(0);
  for (let rest = boxes; rest !== 0; rest &= rest - 1) {
    const box = ctz(rest);
    const end: usize = load<u8>(box + 1, FIRST_ENDING);
    for (let ending: usize = load<u8>(box, FIRST_ENDING); ending < end; ending++) {
      const future = shift + load<u16>(ending * 2, ENDING_FUTURE);
      const points = v128.load32_splat(ending * 4, ENDING_GAIN);
      const lows = v128.load(future, FUTURES);
      v128.store(ending * WIDE, ranked(lows, points, order), ENDINGS);
      v128.store(ending * WIDE, ranked(v128.load(future, FUTURES + 16), points, order), ENDINGS + 16);
      // The first lanes need the fewest points.
      best = f32x4.pmax(best, lows);
    }
  }
  return v128.any_true(f32x4.ge(best, f32x4.splat(1)));
}

/** The best chance of reaching a target, in `MEANS`. */
export function solveTarget(boxes: u32, rerolls: i32, shift: usize): void {
  rankEndings(boxes, shift, BY_CHANCE);
  solveEndings(boxes, rerolls);
}

/** Where no move is sure, `record` has picked no ending and kept all five dice. The decisions made before stand there. */
function restoreUnsure(rerolls: usize): void {
  for (let roll: usize = 0; roll < <usize>ROLLS; roll++) {
    let unsure = i16x8.splat(-1);
    for (let rollsLeft: usize = 0; rollsLeft <= rerolls; rollsLeft++) {
      const at = (roll * 3 + rollsLeft) * 16;
      const pick = v128.load(at, DECISIONS);
      unsure = v128.and(unsure, i16x8.eq(pick, i16x8.splat(rollsLeft === 0 ? 0 : <i16>FIRST_ROLL)));
      v128.store(at, v128.bitselect(v128.load(at, UNSURE_DECISIONS), pick, unsure), DECISIONS);
    }
  }
}

/** As `plan`, for the best chance of a target. Among moves that are all lost or all sure, expected points decide. */
export function planTarget(boxes: u32, rerolls: usize, shift: usize): void {
  const someSure = rankEndings(boxes, shift, BY_CHANCE_THEN_POINTS);
  record(boxes, rerolls);
  if (someSure) {
    memory.copy(UNSURE_DECISIONS, DECISIONS, PLAN * 16);
    rankEndings(boxes, shift, BY_POINTS_IF_SURE);
    record(boxes, rerolls);
    restoreUnsure(rerolls);
  }
  writePlans();
}
