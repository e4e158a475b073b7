// Records the best decisions of a turn, and turns them into a plan for each lane.
import {
  dice,
  KEEP_ALL,
  MOST_PART_KEEPS,
  MOST_PLAN,
  partKeeps,
  paysFirstRoll,
  planBytes,
  planRow,
  rerolls,
} from "../dice";
import { average, runStart, SMALLER } from "./rerolls";
import { recordBoxes, recordFirstRoll } from "./scoring";
import { beats, DECISIONS, high, low, put, WIDE } from "./values";

export const PLANS: usize = memory.data(8 * MOST_PLAN, 64);
/** The best keep within each keep, as eight 16-bit lanes. */
const PICKS: usize = memory.data(MOST_PART_KEEPS * 16, 64);

/** As `chooseRun`, and records the keep at `picks`. Among equals the larger keep wins. */
function recordRun(count: i32, run: i32, firstEdge: usize, picks: usize, areRolls: bool): usize {
  let edge = firstEdge;
  for (let keep = runStart(run), end = runStart(run + 1); keep < end; keep++, edge += count * 2) {
    let bestLows = low(keep * WIDE);
    let bestHighs = high(keep * WIDE);
    let pick = i16x8.splat(<i16>(areRolls ? KEEP_ALL : keep < <usize>KEEP_ALL ? keep : 255));
    for (let at = 0; at < count; at++) {
      const smaller: usize = load<u16>(edge + at * 2, SMALLER);
      const lows = low(smaller);
      const highs = high(smaller);
      // A keep of five dice out of six stands as 255, until its roll names it by the face that it drops.
      let theirs = v128.load(smaller >> 1, PICKS);
      if (areRolls) theirs = i16x8.min_s(theirs, i16x8.splat(<i16>(KEEP_ALL + 1 + at)));
      pick = v128.bitselect(theirs, pick, beats(lows, highs, bestLows, bestHighs));
      bestLows = f32x4.pmax(bestLows, lows);
      bestHighs = f32x4.pmax(bestHighs, highs);
    }
    put(keep * WIDE, bestLows, bestHighs);
    v128.store(picks + keep * 16, pick);
  }
  return edge;
}

function recordSize(size: i32, run: i32, firstEdge: usize, picks: usize, areRolls: bool): usize {
  let edge = inline.always(recordRun(1, run, firstEdge, picks, areRolls));
  if (size > 1) edge = inline.always(recordRun(2, run + 1, edge, picks, areRolls));
  if (size > 2) edge = inline.always(recordRun(3, run + 2, edge, picks, areRolls));
  if (size > 3) edge = inline.always(recordRun(4, run + 3, edge, picks, areRolls));
  if (size > 4) edge = inline.always(recordRun(5, run + 4, edge, picks, areRolls));
  if (size > 5) edge = inline.always(recordRun(6, run + 5, edge, picks, areRolls));
  return edge;
}

function recordKeeps(rollsLeft: usize): void {
  let edge: usize = 0;
  let run = 0;
  for (let size = 1; size < dice; run += size++) edge = inline.always(recordSize(size, run, edge, PICKS, false));
  inline.always(recordSize(dice, run, edge, DECISIONS + (rollsLeft * planRow - partKeeps) * 16, true));
}

/** Two decisions for each lane, as the two bytes of its 16 bits. */
function paired(at: usize): v128 {
  return v128.or(v128.load(at, DECISIONS), i16x8.shl(v128.load(at, DECISIONS + 16), 8));
}

function storeLanes(at: usize, plan: usize, a: v128, b: v128): void {
  const first = v128.shuffle<u32>(a, b, 0, 4, 1, 5);
  const second = v128.shuffle<u32>(a, b, 2, 6, 3, 7);
  v128.store64_lane(at, first, 0, PLANS);
  v128.store64_lane(at + plan, first, 1, PLANS);
  v128.store64_lane(at + 2 * plan, second, 0, PLANS);
  v128.store64_lane(at + 3 * plan, second, 1, PLANS);
}

function zipLow(a: v128, b: v128): v128 {
  return v128.shuffle<u16>(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
}

function zipHigh(a: v128, b: v128): v128 {
  return v128.shuffle<u16>(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
}

export function record(boxes: u32): void {
  recordBoxes(boxes);
  for (let rollsLeft: usize = 1; rollsLeft <= rerolls; rollsLeft++) {
    average();
    recordKeeps(rollsLeft);
  }
  if (paysFirstRoll) recordFirstRoll(boxes);
}

/** Writes each lane's decisions to `PLANS`. */
export function writePlans(): void {
  for (let decision: usize = 0, plan = planBytes; decision < plan; decision += 8) {
    const a = paired(decision * 16);
    const b = paired(decision * 16 + 32);
    const c = paired(decision * 16 + 64);
    const d = paired(decision * 16 + 96);
    storeLanes(decision, plan, zipLow(a, b), zipLow(c, d));
    storeLanes(decision + 4 * plan, plan, zipHigh(a, b), zipHigh(c, d));
  }
}
