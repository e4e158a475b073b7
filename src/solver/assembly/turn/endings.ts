// Values each way to end a turn, from the futures that it leads to.
import { MOST_BOXES } from "../dice";
import { nothing, WIDE } from "./values";

export const ENDINGS: usize = memory.data(256 * WIDE, 64);
/** The least that any roll is worth: the worst ending of a box, for the box in which that is best. */
export const FLOOR: usize = memory.data(WIDE, 64);
export const FUTURES: usize = memory.data(65536, 64);
export const FIRST_ENDING: usize = memory.data(MOST_BOXES + 1, 16);
export const ENDING_FUTURE: usize = memory.data(256 * 2, 16);
export const ENDING_GAIN: usize = memory.data(256 * 4, 16);

/** `FUTURES` holds points to come, and `ENDING_GAIN` the points that an ending gains now. */
export const BY_POINTS = 0;
/** In the others, `FUTURES` holds chances, and `ENDING_GAIN` all the points that are expected. */
export const BY_CHANCE = 1;
export const BY_CHANCE_THEN_POINTS = 2;
export const BY_POINTS_IF_SURE = 3;
/** Makes points smaller than any chance. It is a power of two, and so changes no comparison. */
const TINY: f32 = 7.888609052210118e-31;

function worth(future: v128, points: v128, order: i32): v128 {
  if (order === BY_POINTS) return f32x4.add(points, future);
  if (order === BY_CHANCE) return future;
  if (order === BY_CHANCE_THEN_POINTS) return f32x4.pmax(future, f32x4.mul(points, f32x4.splat(TINY)));
  return v128.bitselect(points, nothing(), f32x4.ge(future, f32x4.splat(1)));
}

export function firstEnding(box: u32): usize {
  return load<u8>(box, FIRST_ENDING);
}

/** In place of a shift: `FUTURES` holds a value for each ending and lane, and from `LANE_POINTS` on its points. */
export const BY_LANE: usize = 65536;
export const LANE_POINTS: usize = 256 * WIDE;

/** Fills `ENDINGS` and `FLOOR` for these boxes, from the futures that lie `shift` bytes on. */
export function valueEndings(boxes: u32, shift: usize, order: i32): void {
  const byLane = order >= BY_CHANCE_THEN_POINTS && shift === BY_LANE;
  // This keeps the floor above an ending that a lane does not have.
  let floorLows = f32x4.splat(-f32.MAX_VALUE);
  let floorHighs = floorLows;
  for (let rest = boxes; rest !== 0; rest &= rest - 1) {
    let worstLows = f32x4.splat(f32.POSITIVE_INFINITY);
    let worstHighs = worstLows;
    for (let ending = firstEnding(ctz(rest)), end = firstEnding(ctz(rest) + 1); ending < end; ending++) {
      const future = byLane ? ending * WIDE : shift + load<u16>(ending * 2, ENDING_FUTURE);
      const points = byLane ? v128.load(future, FUTURES + LANE_POINTS) : v128.load32_splat(ending * 4, ENDING_GAIN);
      const highPoints = byLane ? v128.load(future, FUTURES + LANE_POINTS + 16) : points;
      const lows = inline.always(worth(v128.load(future, FUTURES), points, order));
      const highs = inline.always(worth(v128.load(future, FUTURES + 16), highPoints, order));
      v128.store(ending * WIDE, lows, ENDINGS);
      v128.store(ending * WIDE, highs, ENDINGS + 16);
      worstLows = f32x4.pmin(worstLows, lows);
      worstHighs = f32x4.pmin(worstHighs, highs);
    }
    floorLows = f32x4.pmax(floorLows, worstLows);
    floorHighs = f32x4.pmax(floorHighs, worstHighs);
  }
  v128.store(FLOOR, floorLows);
  v128.store(FLOOR, floorHighs, 16);
}
