// Looks up the states that each lane's turn can lead to, in the kernel's copy of a table of values.
import { dice, MOST_BOXES } from "../dice";
import { FUTURES } from "./endings";
import { offeredIn, recordOf, sheetIn, totalOf } from "./lanes";
import { nothing, WIDE } from "./values";

/** This mirrors upper-rows.ts. */
const TOTALS = 164;
/** For none of its face up to six. */
const FUTURES_OF_BOX = 7 * WIDE;

/** The parts of `States.index`. */
export const SLOTS: usize = memory.data(64 * TOTALS * 4, 16);
/** The addresses of the rows and of the blocks, whose sizes vary, then the upper boxes and the blocks' shift. */
export const INDEX: usize = memory.data(4 * 4, 16);
/** By upper total. */
export const UPPER_BONUS: usize = memory.data(TOTALS * 4, 16);
/** By box: the face that it counts, and what a sheet gains with points in it, beyond the box's own bit. */
export const FACES: usize = memory.data(MOST_BOXES, 16);
export const FLAGS: usize = memory.data(MOST_BOXES * 4, 16);
/** After `gather`: the address of each lane's own value. */
export const OWN_STATES: usize = memory.data(8 * 4, 16);

/** The address of a block's first value, by the lower part of its sheets. */
function blockOf(lower: u32, blocks: usize, shift: u32): usize {
  return load<u32>(blocks + (lower >> shift) * 4);
}

/** In bytes. */
function slotAt(row: u32, total: u32): usize {
  return load<u32>((row + total) * 4, SLOTS) * 4;
}

/** The future of `count` dice in an upper box, with the bonus if they earn it. */
function gatherCount(count: u32, to: usize, block: usize, row: u32, after: u32, bonusSoFar: f32): void {
  const bonus = load<f32>(after * 4, UPPER_BONUS) - bonusSoFar;
  store<f32>(to + count * WIDE, load<f32>(block + slotAt(row, after)) + bonus, FUTURES);
}

function gatherLane(group: usize, lane: usize): void {
  const rows = load<u32>(INDEX);
  const blocks = load<u32>(INDEX, 4);
  const upperPart = load<u32>(INDEX, 8);
  const shift = load<u32>(INDEX, 12);
  const record = recordOf(group, lane);
  const upper = sheetIn(record) & upperPart;
  const lower = sheetIn(record) & ~upperPart;
  const total = totalOf(group, lane);
  const bonusSoFar = load<f32>(total * 4, UPPER_BONUS);
  const block = blockOf(lower, blocks, shift);
  const slot = slotAt(load<u32>(rows + upper * 4), total);
  store<u32>(lane * 4, block + slot, OWN_STATES);
  for (let rest = offeredIn(record) & upperPart; rest !== 0; rest &= rest - 1) {
    const box = ctz(rest);
    const to = box * FUTURES_OF_BOX + lane * 4;
    const row = load<u32>(rows + (upper | (1 << box)) * 4);
    const face: u32 = load<u8>(box, FACES);
    inline.always(gatherCount(0, to, block, row, total, bonusSoFar));
    inline.always(gatherCount(1, to, block, row, total + face, bonusSoFar));
    inline.always(gatherCount(2, to, block, row, total + 2 * face, bonusSoFar));
    inline.always(gatherCount(3, to, block, row, total + 3 * face, bonusSoFar));
    inline.always(gatherCount(4, to, block, row, total + 4 * face, bonusSoFar));
    inline.always(gatherCount(5, to, block, row, total + 5 * face, bonusSoFar));
    if (dice > 5) inline.always(gatherCount(6, to, block, row, total + 6 * face, bonusSoFar));
  }
  // A lower box leaves the upper total alone, so it leads to the same slot of another block.
  for (let rest = offeredIn(record) & ~upperPart; rest !== 0; rest &= rest - 1) {
    const box = ctz(rest);
    const to = box * FUTURES_OF_BOX + lane * 4;
    const next = lower | (1 << box);
    store<f32>(to, load<f32>(blockOf(next, blocks, shift) + slot), FUTURES);
    const flag = load<u32>(box * 4, FLAGS);
    if (flag !== 0) store<f32>(to, load<f32>(blockOf(next | flag, blocks, shift) + slot), FUTURES + WIDE);
  }
}

/** Fills `FUTURES` for the first lanes of a group, and returns the boxes that any of them is offered. */
export function gather(group: usize, lanes: usize): u32 {
  let some: u32 = 0;
  let all: u32 = lanes < 8 ? 0 : -1;
  for (let lane: usize = 0; lane < lanes; lane++) {
    some |= offeredIn(recordOf(group, lane));
    all &= offeredIn(recordOf(group, lane));
  }
  for (let rest = some & ~all; rest !== 0; rest &= rest - 1) {
    const first = FUTURES + ctz(rest) * FUTURES_OF_BOX;
    for (let at: usize = 0; at < <usize>FUTURES_OF_BOX; at += 16) v128.store(first + at, nothing());
  }
  for (let lane: usize = 0; lane < lanes; lane++) gatherLane(group, lane);
  return some;
}
