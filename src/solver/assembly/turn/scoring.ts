// Gives each roll the value of its best box. Most endings are below the floor in all lanes, and cost next to nothing.
import { keeps, MOST_BOXES, MOST_ROLLS, partKeeps, planRow, rerolls, rolls } from "../dice";
import { ENDINGS, FLOOR, firstEnding } from "./endings";
import { exceptionIn, hasExceptions, lanesWith, offeredIn, recordOf } from "./lanes";
import { beats, DECISIONS, high, low, nothing, put, VALUES, WIDE } from "./values";

// Each of the next three has a part for later rolls, and then one for a first roll that pays more.
/** The rolls that have each ending, padded to fours. Then, by ending, the byte at which its rolls start. */
export const ROLLS_OF: usize = memory.data(2 * (MOST_BOXES * MOST_ROLLS + 3 * 256) * 2, 16);
export const FIRST_ROLL_OF: usize = memory.data(2 * 256 * 2, 16);
/** By variant, roll of five alike and box. */
export const FIVE_ALIKE_ENDINGS: usize = memory.data(2 * 4 * 6 * MOST_BOXES, 16);
/** The boxes in which few rolls have the lowest ending, so that the floor spares little. */
export const DENSE_BOXES: usize = memory.data(4, 4);
/** What each roll is worth if it is not scored at once. */
const ROLLING_ON: usize = memory.data(MOST_ROLLS * WIDE, 64);

const LATER: usize = 0;
const FIRST: usize = 1;

function rollsOf(part: usize, ending: usize): usize {
  return load<u16>((part * 256 + ending) * 2, FIRST_ROLL_OF);
}

/** Here and below, `roll` is the place of a roll's value, as `low` and `high` take it. Its decision is at this plus half of that. */
function decisionsOf(part: usize): usize {
  return DECISIONS + (part * (rerolls + 1) * planRow - partKeeps) * 16;
}

function raise(roll: usize, lows: v128, highs: v128, ending: v128, decisions: usize, records: bool): void {
  const bestLows = low(roll);
  const bestHighs = high(roll);
  put(roll, f32x4.pmax(bestLows, lows), f32x4.pmax(bestHighs, highs));
  if (!records) return;
  // Endings come in card order, so the latest to win is the largest.
  const picked = v128.and(ending, beats(lows, highs, bestLows, bestHighs));
  v128.store(decisions + (roll >> 1), i16x8.max_s(v128.load(decisions + (roll >> 1)), picked));
}

/** An ending that only equals the floor raises no value, but it may be the one to record. */
function matters(values: v128, floor: v128, records: bool): v128 {
  return records ? f32x4.ge(values, floor) : f32x4.gt(values, floor);
}

function raiseBy(part: usize, boxes: u32, records: bool): void {
  const decisions = decisionsOf(part);
  const floorLows = v128.load(FLOOR);
  const floorHighs = v128.load(FLOOR, 16);
  for (let rest = boxes; rest !== 0; rest &= rest - 1) {
    for (let ending = firstEnding(ctz(rest)), end = firstEnding(ctz(rest) + 1); ending < end; ending++) {
      const lows = v128.load(ending * WIDE, ENDINGS);
      const highs = v128.load(ending * WIDE, ENDINGS + 16);
      if (!v128.any_true(v128.or(matters(lows, floorLows, records), matters(highs, floorHighs, records)))) continue;
      const pick = i16x8.splat(<i16>ending);
      for (let at = rollsOf(part, ending), last = rollsOf(part, ending + 1); at < last; at += 8) {
        inline.always(raise(load<u16>(at, ROLLS_OF), lows, highs, pick, decisions, records));
        inline.always(raise(load<u16>(at, ROLLS_OF + 2), lows, highs, pick, decisions, records));
        inline.always(raise(load<u16>(at, ROLLS_OF + 4), lows, highs, pick, decisions, records));
        inline.always(raise(load<u16>(at, ROLLS_OF + 6), lows, highs, pick, decisions, records));
      }
    }
  }
}

/** Gives each roll the floor or its value in this box, whichever is more. That costs little more than the floor alone. */
function startWith(part: usize, box: u32): void {
  for (let ending = firstEnding(box), end = firstEnding(box + 1); ending < end; ending++) {
    const lows = f32x4.pmax(v128.load(FLOOR), v128.load(ending * WIDE, ENDINGS));
    const highs = f32x4.pmax(v128.load(FLOOR, 16), v128.load(ending * WIDE, ENDINGS + 16));
    for (let at = rollsOf(part, ending), last = rollsOf(part, ending + 1); at < last; at += 8) {
      put(load<u16>(at, ROLLS_OF), lows, highs);
      put(load<u16>(at, ROLLS_OF + 2), lows, highs);
      put(load<u16>(at, ROLLS_OF + 4), lows, highs);
      put(load<u16>(at, ROLLS_OF + 6), lows, highs);
    }
  }
}

/** Scores a roll of five alike afresh, in the lanes of a sheet that has other boxes or endings for it. */
function scoreException(part: usize, face: usize, exception: u32, offered: u32, lanes: v128): void {
  const endings = FIVE_ALIKE_ENDINGS + ((part * 4 + (exception >> 24)) * 6 + face) * MOST_BOXES;
  const roll = (partKeeps + face) * WIDE;
  const decision = decisionsOf(part) + (roll >> 1);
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
  v128.store(decision, v128.bitselect(pick, v128.load(decision), lanes));
}

function scoreExceptions(part: usize, group: usize): void {
  for (let lane: usize = 0; lane < 8; lane++) {
    const record = recordOf(group, lane);
    if ((lane > 0 && record === recordOf(group, lane - 1)) || !hasExceptions(record)) continue;
    for (let face: usize = 0; face < 6; face++) {
      const exception = exceptionIn(record, face);
      if (exception !== 0) scoreException(part, face, exception, offeredIn(record), lanesWith(group, record));
    }
  }
}

export function score(group: usize, boxes: u32, part: usize = LATER): void {
  if (boxes === 0) return;
  const dense = boxes & load<u32>(DENSE_BOXES);
  const first = ctz(dense === 0 ? boxes : dense);
  startWith(part, first);
  inline.always(raiseBy(part, boxes & ~(1 << first), false));
  scoreExceptions(part, group);
}

/** As `score` for the first group, and records the ending. Among equals the first box on the card wins. */
export function recordBoxes(boxes: u32, part: usize = LATER): void {
  for (let roll = partKeeps * WIDE, end = keeps * WIDE, decisions = decisionsOf(part); roll < end; roll += WIDE) {
    put(roll, nothing(), nothing());
    v128.store(decisions + (roll >> 1), i16x8.splat(0));
  }
  inline.always(raiseBy(part, boxes, true));
  scoreExceptions(part, 0);
}

function scoreOrRollOn(group: usize, boxes: u32, records: bool): void {
  const first = partKeeps * WIDE;
  memory.copy(ROLLING_ON, VALUES + first, rolls * WIDE);
  if (records) recordBoxes(boxes, FIRST);
  else score(group, boxes, FIRST);
  for (let roll = first, end = keeps * WIDE, decisions = decisionsOf(FIRST); roll < end; roll += WIDE) {
    const lows = v128.load(roll - first, ROLLING_ON);
    const highs = v128.load(roll - first, ROLLING_ON + 16);
    const rollsOn = beats(lows, highs, low(roll), high(roll));
    if (records) v128.store(decisions + (roll >> 1), v128.andnot(v128.load(decisions + (roll >> 1)), rollsOn));
    put(roll, f32x4.pmax(low(roll), lows), f32x4.pmax(high(roll), highs));
  }
}

/** Raises each roll's value to that of scoring it at once, as a first roll. */
export function scoreFirstRoll(group: usize, boxes: u32): void {
  scoreOrRollOn(group, boxes, false);
}

/** The same, and records the ending wherever that is as good as to roll on. */
export function recordFirstRoll(boxes: u32): void {
  scoreOrRollOn(0, boxes, true);
}
