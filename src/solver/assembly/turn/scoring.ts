// Gives each roll the value of its best box. Most endings are below the floor in all lanes, and cost next to nothing.
import { ENDINGS, FLOOR, firstEnding } from "./endings";
import { exceptionIn, hasExceptions, lanesWith, offeredIn, recordOf } from "./lanes";
import { beats, DECISIONS, FIRST_ROLL, high, low, nothing, put, ROLLS, WIDE } from "./values";

/** The rolls that have each ending, padded to fours. Then, by ending, the byte at which its rolls start. */
export const ROLLS_OF: usize = memory.data((16 * ROLLS + 3 * 256) * 2, 16);
export const FIRST_ROLL_OF: usize = memory.data(256 * 2, 16);
/** By variant, roll of five alike and box. */
export const FIVE_ALIKE_ENDINGS: usize = memory.data(4 * 6 * 16, 16);
/** The boxes in which few rolls have the lowest ending, so that the floor spares little. */
export const DENSE_BOXES: usize = memory.data(4, 4);
const ROLL_VALUES: usize = FIRST_ROLL * WIDE;

function rollsOf(ending: usize): usize {
  return load<u16>(ending * 2, FIRST_ROLL_OF);
}

/** Here and below, `roll` is the place of a roll's value, as `low` and `high` take it. */
function decisionAt(roll: usize): usize {
  return DECISIONS - ROLL_VALUES - (ROLL_VALUES >> 1) + roll + (roll >> 1);
}

function raise(roll: usize, lows: v128, highs: v128, ending: v128, records: bool): void {
  const bestLows = low(roll);
  const bestHighs = high(roll);
  put(roll, f32x4.pmax(bestLows, lows), f32x4.pmax(bestHighs, highs));
  if (!records) return;
  // Endings come in card order, so the latest to win is the largest.
  const picked = v128.and(ending, beats(lows, highs, bestLows, bestHighs));
  v128.store(decisionAt(roll), i16x8.max_s(v128.load(decisionAt(roll)), picked));
}

/** An ending that only equals the floor raises no value, but it may be the one to record. */
function matters(values: v128, floor: v128, records: bool): v128 {
  return records ? f32x4.ge(values, floor) : f32x4.gt(values, floor);
}

function raiseBy(boxes: u32, records: bool): void {
  const floorLows = v128.load(FLOOR);
  const floorHighs = v128.load(FLOOR, 16);
  for (let rest = boxes; rest !== 0; rest &= rest - 1) {
    for (let ending = firstEnding(ctz(rest)), end = firstEnding(ctz(rest) + 1); ending < end; ending++) {
      const lows = v128.load(ending * WIDE, ENDINGS);
      const highs = v128.load(ending * WIDE, ENDINGS + 16);
      if (!v128.any_true(v128.or(matters(lows, floorLows, records), matters(highs, floorHighs, records)))) continue;
      const pick = i16x8.splat(<i16>ending);
      for (let at = rollsOf(ending), last = rollsOf(ending + 1); at < last; at += 8) {
        inline.always(raise(load<u16>(at, ROLLS_OF), lows, highs, pick, records));
        inline.always(raise(load<u16>(at, ROLLS_OF + 2), lows, highs, pick, records));
        inline.always(raise(load<u16>(at, ROLLS_OF + 4), lows, highs, pick, records));
        inline.always(raise(load<u16>(at, ROLLS_OF + 6), lows, highs, pick, records));
      }
    }
  }
}

/** Gives each roll the floor or its value in this box, whichever is more. That costs little more than the floor alone. */
function startWith(box: u32): void {
  for (let ending = firstEnding(box), end = firstEnding(box + 1); ending < end; ending++) {
    const lows = f32x4.pmax(v128.load(FLOOR), v128.load(ending * WIDE, ENDINGS));
    const highs = f32x4.pmax(v128.load(FLOOR, 16), v128.load(ending * WIDE, ENDINGS + 16));
    for (let at = rollsOf(ending), last = rollsOf(ending + 1); at < last; at += 8) {
      put(load<u16>(at, ROLLS_OF), lows, highs);
      put(load<u16>(at, ROLLS_OF + 2), lows, highs);
      put(load<u16>(at, ROLLS_OF + 4), lows, highs);
      put(load<u16>(at, ROLLS_OF + 6), lows, highs);
    }
  }
}

/** Scores a roll of five alike afresh, in the lanes of a sheet that has other boxes or endings for it. */
function scoreException(roll: usize, exception: u32, offered: u32, lanes: v128): void {
  const endings = FIVE_ALIKE_ENDINGS + ((exception >> 16) * 6 + (roll - ROLL_VALUES) / WIDE) * 16;
  let bestLows = nothing();
  let bestHighs = bestLows;
  let pick = i16x8.splat(0);
  for (let rest = offered & ~exception; rest !== 0; rest &= rest - 1) {
    const ending: usize = load<u8>(endings + ctz(rest));
    const lows = v128.load(ending * WIDE, ENDINGS);
    const highs = v128.load(ending * WIDE, ENDINGS + 16);
    pick = i16x8.max_s(pick, v128.and(i16x8.splat(<i16>ending), beats(lows, highs, bestLows, bestHighs)));
    bestLows = f32x4.pmax(bestLows, lows);
    bestHighs = f32x4.pmax(bestHighs, highs);
  }
  const lows = v128.bitselect(bestLows, low(roll), i32x4.extend_low_i16x8_s(lanes));
  put(roll, lows, v128.bitselect(bestHighs, high(roll), i32x4.extend_high_i16x8_s(lanes)));
  v128.store(decisionAt(roll), v128.bitselect(pick, v128.load(decisionAt(roll)), lanes));
}

function scoreExceptions(group: usize): void {
  for (let lane: usize = 0; lane < 8; lane++) {
    const record = recordOf(group, lane);
    if ((lane > 0 && record === recordOf(group, lane - 1)) || !hasExceptions(record)) continue;
    for (let roll: usize = 0; roll < 6; roll++) {
      const exception = exceptionIn(record, roll);
      if (exception !== 0)
        scoreException(ROLL_VALUES + roll * WIDE, exception, offeredIn(record), lanesWith(group, record));
    }
  }
}

export function score(group: usize, boxes: u32): void {
  if (boxes === 0) return;
  const dense = boxes & load<u32>(DENSE_BOXES);
  const first = ctz(dense === 0 ? boxes : dense);
  startWith(first);
  inline.always(raiseBy(boxes & ~(1 << first), false));
  scoreExceptions(group);
}

/** As `score` for the first group, and records the ending. Among equals the first box on the card wins. */
export function recordBoxes(boxes: u32): void {
  for (let roll = ROLL_VALUES; roll < ROLL_VALUES + ROLLS * WIDE; roll += WIDE) {
    put(roll, nothing(), nothing());
    v128.store(decisionAt(roll), i16x8.splat(0));
  }
  inline.always(raiseBy(boxes, true));
  scoreExceptions(0);
}
