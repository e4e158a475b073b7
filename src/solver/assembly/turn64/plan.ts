// Values every keep of a turn, from the values of its endings.
import { dice, keeps, MOST_BOXES, MOST_PART_KEEPS, MOST_ROLLS, partKeeps, rerolls, rolls } from "../dice";
import { ENDING_CELLS, KEEP_CELLS, runStart, SMALLER } from "./tables";

export const CHOICES: usize = memory.data(MOST_BOXES * MOST_ROLLS * 2, 16);
export const LARGER: usize = memory.data(MOST_PART_KEEPS * 6 * 2, 16);

function larger(row: usize, edge: usize): f64 {
  return load<f64>(row + load<u16>(edge, LARGER), KEEP_CELLS);
}

function average(row: usize): void {
  for (let keep = <i32>partKeeps - 1; keep >= 0; keep--) {
    const edge: usize = keep * 12;
    const lows = larger(row, edge) + larger(row, edge + 2) + larger(row, edge + 4);
    const highs = larger(row, edge + 6) + larger(row, edge + 8) + larger(row, edge + 10);
    store<f64>(row + keep * 8, (lows + highs) / 6, KEEP_CELLS);
  }
}

// Maxima are taken in a vector's first lane, where that is one instruction with no branch.
function smaller(row: usize, edge: usize): v128 {
  return v128.load64_zero(row + load<u16>(edge, SMALLER), KEEP_CELLS);
}

/** Inlined with a constant count of smaller keeps, it has no inner loop. */
function chooseRun(count: i32, run: i32, from: usize, to: usize): void {
  for (let keep = runStart(run), end = runStart(run + 1); keep < end; keep++) {
    const edge = keep * 12;
    let best = f64x2.pmax(v128.load64_zero(from + keep * 8, KEEP_CELLS), smaller(to, edge));
    if (count > 1) best = f64x2.pmax(best, smaller(to, edge + 2));
    if (count > 2) best = f64x2.pmax(best, smaller(to, edge + 4));
    if (count > 3) best = f64x2.pmax(best, smaller(to, edge + 6));
    if (count > 4) best = f64x2.pmax(best, smaller(to, edge + 8));
    if (count > 5) best = f64x2.pmax(best, smaller(to, edge + 10));
    v128.store64_lane(to + keep * 8, best, 0, KEEP_CELLS);
  }
}

/** Fills a row from the one before: each roll is worth its best keep there, and each other keep the mean of its rolls. */
function stepBack(row: usize): void {
  const from = row - keeps * 8;
  store<f64>(row, load<f64>(from, KEEP_CELLS), KEEP_CELLS);
  for (let size = 1, run = 0; size <= dice; run += size++) {
    inline.always(chooseRun(1, run, from, row));
    if (size > 1) inline.always(chooseRun(2, run + 1, from, row));
    if (size > 2) inline.always(chooseRun(3, run + 2, from, row));
    if (size > 3) inline.always(chooseRun(4, run + 3, from, row));
    if (size > 4) inline.always(chooseRun(5, run + 4, from, row));
    if (size > 5) inline.always(chooseRun(6, run + 5, from, row));
  }
  average(row);
}

function scoreRoll(cell: usize, choice: usize): void {
  const value = v128.load64_zero(load<u16>(choice, CHOICES), ENDING_CELLS);
  v128.store64_lane(cell, f64x2.pmax(v128.load64_zero(cell), value), 0);
}

/** Dice that are all alike come valued, and the other rolls as minus infinity. */
export function plan(boxes: u32): void {
  const cells = KEEP_CELLS + partKeeps * 8;
  for (let rest = boxes, count = rolls; rest !== 0; rest &= rest - 1) {
    const first = ctz(rest) * count * 2;
    // To score a roll twice does no harm, and an odd number of them ends on one alone.
    scoreRoll(cells + (count - 1) * 8, first + (count - 1) * 2);
    for (let roll: usize = 7; roll < count; roll += 2) {
      scoreRoll(cells + roll * 8 - 8, first + roll * 2 - 2);
      scoreRoll(cells + roll * 8, first + roll * 2);
    }
  }
  average(0);
  for (let row: usize = 1; row < rerolls; row++) stepBack(row * keeps * 8);
}

/** The value before the first roll, from the rows of `plan`. A turn starts by keeping nothing. */
export function meanOfTurn(): f64 {
  if (rerolls > 0) stepBack(rerolls * keeps * 8);
  return load<f64>(rerolls * keeps * 8, KEEP_CELLS);
}
