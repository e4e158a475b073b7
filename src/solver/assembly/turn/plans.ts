// Records the best decisions of a turn, and turns them into a plan for each lane.
import { average, runStart, SMALLER } from "./rerolls";
import { recordBoxes } from "./scoring";
import { beats, DECISIONS, FIRST_ROLL, high, KEEPS, low, PLAN, put, WIDE } from "./values";

export const PLANS: usize = memory.data(8 * PLAN, 64);
/** The best keep within each keep, as eight 16-bit lanes. */
const PICKS: usize = memory.data(KEEPS * 16, 64);

/** As `chooseRun`, and records the keep; `FIRST_ROLL` stands for all five. Among equals the larger keep wins. */
function recordRun(count: i32, run: i32, firstEdge: usize, picks: usize, stride: usize): usize {
  let edge = firstEdge;
  for (let keep = runStart(run), end = runStart(run + 1); keep < end; keep++, edge += count * 2) {
    let bestLows = low(keep * WIDE);
    let bestHighs = high(keep * WIDE);
    let pick = i16x8.splat(<i16>min(keep, <usize>FIRST_ROLL));
    for (let at = 0; at < count; at++) {
      const smaller: usize = load<u16>(edge + at * 2, SMALLER);
      const lows = low(smaller);
      const highs = high(smaller);
      pick = v128.bitselect(v128.load(smaller >> 1, PICKS), pick, beats(lows, highs, bestLows, bestHighs));
      bestLows = f32x4.pmax(bestLows, lows);
      bestHighs = f32x4.pmax(bestHighs, highs);
    }
    put(keep * WIDE, bestLows, bestHighs);
    v128.store(picks + keep * stride, pick);
  }
  return edge;
}

function recordKeeps(rollsLeft: usize): void {
  let edge: usize = 0;
  for (let size = 1, run = 0; size <= 5; run += size++) {
    const picks = size < 5 ? PICKS : DECISIONS + (rollsLeft - 3 * FIRST_ROLL) * 16;
    const stride: usize = size < 5 ? 16 : 3 * 16;
    edge = inline.always(recordRun(1, run, edge, picks, stride));
    if (size > 1) edge = inline.always(recordRun(2, run + 1, edge, picks, stride));
    if (size > 2) edge = inline.always(recordRun(3, run + 2, edge, picks, stride));
    if (size > 3) edge = inline.always(recordRun(4, run + 3, edge, picks, stride));
    if (size > 4) edge = inline.always(recordRun(5, run + 4, edge, picks, stride));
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

export function record(boxes: u32, rerolls: usize): void {
  recordBoxes(boxes);
  for (let rollsLeft: usize = 1; rollsLeft <= rerolls; rollsLeft++) {
    average();
    recordKeeps(rollsLeft);
  }
}

/** Writes each lane's decisions to `PLANS`, a byte at `roll * 3 + rollsLeft`. */
export function writePlans(): void {
  for (let decision: usize = 0; decision < <usize>PLAN; decision += 8) {
    const a = paired(decision * 16);
    const b = paired(decision * 16 + 32);
    const c = paired(decision * 16 + 64);
    const d = paired(decision * 16 + 96);
    storeLanes(decision, zipLow(a, b), zipLow(c, d));
    storeLanes(decision + 4 * PLAN, zipHigh(a, b), zipHigh(c, d));
  }
}
