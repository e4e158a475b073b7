// The rerolls of a turn: from the values of the last roll, those of the keeps and of the roll before.
import { dice, keeps, MOST_KEEPS, MOST_PART_KEEPS, partKeeps, paysFirstRoll, rerolls } from "../dice";
import { score, scoreFirstRoll } from "./scoring";
import { high, low, nothing, put, WIDE } from "./values";

export const MEANS: usize = memory.data(WIDE, 64);
export const LARGER: usize = memory.data(MOST_PART_KEEPS * 6 * 2, 16);
export const SMALLER: usize = memory.data(MOST_PART_KEEPS * 6 * 2, 16);
export const RUNS: usize = memory.data(22 * 2, 16);
/** By keep: how many throws give it, if it is a roll. The empty keep has the number of all throws. */
export const WAYS: usize = memory.data(MOST_KEEPS * 4, 16);
/** For the mean: the sum over the even rolls, and that over the odd ones. */
const SUMS: usize = memory.data(2 * WIDE, 64);

function sixth(a: v128, b: v128, c: v128, d: v128, e: v128, f: v128): v128 {
  // Dividing rounds without bias. Multiplying by a rounded 1/6 would drift upwards, turn after turn.
  return f32x4.div(f32x4.add(f32x4.add(f32x4.add(a, b), f32x4.add(c, d)), f32x4.add(e, f)), f32x4.splat(6));
}

/** Gives each keep the mean of the six keeps with one more die, which is its expectation after a reroll. */
export function average(): void {
  for (let keep = <i32>partKeeps - 1; keep >= 0; keep--) {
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

function valueAt(at: usize, half: usize): v128 {
  return half === 0 ? low(at) : high(at);
}

/** The best within a keep that has `count` smaller keeps, for half of the lanes. Inlined with a constant count, it has no branch. */
function bestWithin(count: i32, at: usize, edge: usize, half: usize): v128 {
  let best = inline.always(valueAt(at, half));
  if (count > 0) best = f32x4.pmax(best, inline.always(valueAt(load<u16>(edge, SMALLER), half)));
  if (count > 1) best = f32x4.pmax(best, inline.always(valueAt(load<u16>(edge, SMALLER + 2), half)));
  if (count > 2) best = f32x4.pmax(best, inline.always(valueAt(load<u16>(edge, SMALLER + 4), half)));
  if (count > 3) best = f32x4.pmax(best, inline.always(valueAt(load<u16>(edge, SMALLER + 6), half)));
  if (count > 4) best = f32x4.pmax(best, inline.always(valueAt(load<u16>(edge, SMALLER + 8), half)));
  if (count > 5) best = f32x4.pmax(best, inline.always(valueAt(load<u16>(edge, SMALLER + 10), half)));
  return best;
}

export function runStart(run: i32): usize {
  return load<u16>(run * 2, RUNS);
}

/** A run is the keeps of one size that each have `count` smaller keeps. Returns the next run's first edge. */
function chooseRun(count: i32, run: i32, firstEdge: usize): usize {
  let edge = firstEdge;
  for (let at = runStart(run) * WIDE, end = runStart(run + 1) * WIDE; at < end; at += WIDE, edge += count * 2) {
    put(at, inline.always(bestWithin(count, at, edge, 0)), inline.always(bestWithin(count, at, edge, 16)));
  }
  return edge;
}

/** Gives each keep of up to `most` dice the value of the best keep within it. Returns the next size's first edge. */
export function choose(most: i32): usize {
  let edge: usize = 0;
  for (let size = 1, run = 0; size <= most; run += size++) {
    edge = inline.always(chooseRun(1, run, edge));
    if (size > 1) edge = inline.always(chooseRun(2, run + 1, edge));
    if (size > 2) edge = inline.always(chooseRun(3, run + 2, edge));
    if (size > 3) edge = inline.always(chooseRun(4, run + 3, edge));
    if (size > 4) edge = inline.always(chooseRun(5, run + 4, edge));
    if (size > 5) edge = inline.always(chooseRun(6, run + 5, edge));
  }
  return edge;
}

function weighed(sum: v128, value: v128, base: v128, ways: v128): v128 {
  return f32x4.add(sum, f32x4.mul(f32x4.sub(value, base), ways));
}

/** As `chooseRun` for rolls, but adds them to `SUMS` where that would store them. */
function sumRun(count: i32, run: i32, firstEdge: usize): usize {
  const to = runStart(run + 1);
  const baseLows = v128.load(MEANS);
  const baseHighs = v128.load(MEANS, 16);
  let evenLows = v128.load(SUMS);
  let evenHighs = v128.load(SUMS, 16);
  let oddLows = v128.load(SUMS, 32);
  let oddHighs = v128.load(SUMS, 48);
  let edge = firstEdge;
  for (let keep = runStart(run); keep < to; keep++, edge += count * 2) {
    const at = keep * WIDE;
    const ways = v128.load32_splat(keep * 4, WAYS);
    const lows = weighed(evenLows, inline.always(bestWithin(count, at, edge, 0)), baseLows, ways);
    const highs = weighed(evenHighs, inline.always(bestWithin(count, at, edge, 16)), baseHighs, ways);
    // The two sums take turns, so that neither waits for its last addition.
    evenLows = oddLows;
    evenHighs = oddHighs;
    oddLows = lows;
    oddHighs = highs;
  }
  v128.store(SUMS, evenLows);
  v128.store(SUMS, evenHighs, 16);
  v128.store(SUMS, oddLows, 32);
  v128.store(SUMS, oddHighs, 48);
  return edge;
}

/** From the values of a group's endings in these boxes, the expectation of its whole turn, in `MEANS`. */
export function meanOfTurn(group: usize, boxes: u32): void {
  score(group, boxes);
  for (let reroll: usize = 1; reroll < rerolls; reroll++) {
    average();
    choose(dice);
  }
  if (rerolls > 0) average();
  else for (let at: usize = 0; at < partKeeps * WIDE; at += WIDE) put(at, nothing(), nothing());
  if (paysFirstRoll) scoreFirstRoll(group, boxes);
  let edge = choose(dice - 1);
  // Summing differences from one roll, the last, keeps the rounding small.
  v128.store(MEANS, bestWithin(dice, (keeps - 1) * WIDE, (partKeeps * 6 - dice) * 2, 0));
  v128.store(MEANS, bestWithin(dice, (keeps - 1) * WIDE, (partKeeps * 6 - dice) * 2, 16), 16);
  for (let at: usize = 0; at < 2 * WIDE; at += 16) v128.store(at, f32x4.splat(0), SUMS);
  const run = (dice * (dice - 1)) / 2;
  edge = inline.always(sumRun(1, run, edge));
  edge = inline.always(sumRun(2, run + 1, edge));
  if (dice > 2) edge = inline.always(sumRun(3, run + 2, edge));
  if (dice > 3) edge = inline.always(sumRun(4, run + 3, edge));
  if (dice > 4) edge = inline.always(sumRun(5, run + 4, edge));
  if (dice > 5) inline.always(sumRun(6, run + 5, edge));
  for (let half: usize = 0; half < <usize>WIDE; half += 16) {
    const sum = f32x4.add(v128.load(half, SUMS), v128.load(half, SUMS + WIDE));
    v128.store(half, f32x4.add(v128.load(half, MEANS), f32x4.div(sum, v128.load32_splat(WAYS))), MEANS);
  }
}
