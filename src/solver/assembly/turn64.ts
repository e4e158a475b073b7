// One state's turn in double precision: backwards to plan it for any valuation, forwards for a plan's chances.
// It knows no rules. kernel64.ts writes the tables below, whose entries are byte offsets.
const ROLLS = 252;
const FIRST_ROLL = 210;
const KEEPS = FIRST_ROLL + ROLLS;

/** A number for each keep with one roll left, then for each with two. */
export const KEEP_CELLS: usize = memory.data(2 * KEEPS * 8, 16);
export const ENDING_CELLS: usize = memory.data(256 * 8, 16);
export const POSSIBLE: usize = memory.data(256, 16);
export const PLAN: usize = memory.data(768, 16);
export const CHOICES: usize = memory.data(16 * ROLLS * 2, 16);
export const LARGER: usize = memory.data(FIRST_ROLL * 6 * 2, 16);
/** Five entries a keep. Repeating an entry does not change a maximum. */
export const SMALLER: usize = memory.data(KEEPS * 5 * 2, 16);
export const FIRST_CHANCES: usize = memory.data(ROLLS * 8, 16);

const SECOND: usize = KEEPS * 8;

function larger(cells: usize, edge: usize): f64 {
  return load<f64>(cells + load<u16>(edge, LARGER), KEEP_CELLS);
}

function average(cells: usize): void {
  for (let keep = FIRST_ROLL - 1; keep >= 0; keep--) {
    const edge: usize = keep * 12;
    const lows = larger(cells, edge) + larger(cells, edge + 2) + larger(cells, edge + 4);
    const highs = larger(cells, edge + 6) + larger(cells, edge + 8) + larger(cells, edge + 10);
    store<f64>(cells + keep * 8, (lows + highs) / 6, KEEP_CELLS);
  }
}

// Maxima are taken in a vector's first lane, where that is one instruction with no branch.
function smaller(edge: usize): v128 {
  return v128.load64_zero(load<u16>(edge, SMALLER), KEEP_CELLS + SECOND);
}

/** Gives each keep, with two rolls left, the value of the best keep within it with one. */
function choose(): void {
  store<f64>(SECOND, load<f64>(0, KEEP_CELLS), KEEP_CELLS);
  for (let keep: usize = 1; keep < <usize>KEEPS; keep++) {
    const edge = keep * 10;
    const some = f64x2.pmax(f64x2.pmax(v128.load64_zero(keep * 8, KEEP_CELLS), smaller(edge)), smaller(edge + 2));
    const others = f64x2.pmax(f64x2.pmax(smaller(edge + 4), smaller(edge + 6)), smaller(edge + 8));
    v128.store64_lane(keep * 8, f64x2.pmax(some, others), 0, KEEP_CELLS + SECOND);
  }
}

function scoreRoll(roll: usize, choice: usize): void {
  const value = v128.load64_zero(load<u16>(choice, CHOICES), ENDING_CELLS);
  const cell = KEEP_CELLS + FIRST_ROLL * 8 + roll * 8;
  v128.store64_lane(cell, f64x2.pmax(v128.load64_zero(cell), value), 0);
}

/** Values every keep from the endings' values. Five alike come valued, and the other rolls as minus infinity. */
export function plan(boxes: u32): void {
  for (let rest = boxes; rest !== 0; rest &= rest - 1) {
    const first = ctz(rest) * ROLLS * 2;
    for (let roll: usize = 6; roll < <usize>ROLLS; roll += 2) {
      scoreRoll(roll, first + roll * 2);
      scoreRoll(roll + 1, first + roll * 2 + 2);
    }
  }
  average(0);
  choose();
  average(SECOND);
}

/** The value of rolling all five dice with three rolls to come, from the keeps' values with two in the first cells. */
export function beforeThreeRolls(): f64 {
  choose();
  average(SECOND);
  return load<f64>(SECOND, KEEP_CELLS);
}

function add(cell: usize, chance: f64): void {
  store<f64>(cell, load<f64>(cell, KEEP_CELLS) + chance, KEEP_CELLS);
}

/** Moves each roll's chance to its keep, then spreads it a die at a time. */
function reroll(rollsLeft: usize): void {
  for (let roll: usize = 0; roll < <usize>ROLLS; roll++) {
    const decision: usize = load<u8>(roll * 3 + rollsLeft, PLAN);
    const chance = load<f64>(roll * 8, KEEP_CELLS + FIRST_ROLL * 8);
    store<f64>(roll * 8, 0, KEEP_CELLS + FIRST_ROLL * 8);
    add((decision + select<usize>(roll, 0, decision === FIRST_ROLL)) * 8, chance);
  }
  for (let keep: usize = 0; keep < <usize>FIRST_ROLL; keep++) {
    const share = load<f64>(keep * 8, KEEP_CELLS) / 6;
    store<f64>(keep * 8, 0, KEEP_CELLS);
    add(load<u16>(keep * 12, LARGER), share);
    add(load<u16>(keep * 12, LARGER + 2), share);
    add(load<u16>(keep * 12, LARGER + 4), share);
    add(load<u16>(keep * 12, LARGER + 6), share);
    add(load<u16>(keep * 12, LARGER + 8), share);
    add(load<u16>(keep * 12, LARGER + 10), share);
  }
}

/** Gives each ending its chance under `PLAN`, lists those that have any in `POSSIBLE`, and returns their count. */
export function follow(endings: usize, rerolls: usize): usize {
  memory.fill(KEEP_CELLS, 0, FIRST_ROLL * 8);
  memory.copy(KEEP_CELLS + FIRST_ROLL * 8, FIRST_CHANCES, ROLLS * 8);
  memory.fill(ENDING_CELLS, 0, endings * 8);
  for (let rollsLeft = rerolls; rollsLeft > 0; rollsLeft--) reroll(rollsLeft);
  for (let roll: usize = 0; roll < <usize>ROLLS; roll++) {
    const cell = ENDING_CELLS + <usize>load<u8>(roll * 3, PLAN) * 8;
    store<f64>(cell, load<f64>(cell) + load<f64>(roll * 8, KEEP_CELLS + FIRST_ROLL * 8));
  }
  let count: usize = 0;
  for (let ending: usize = 0; ending < endings; ending++) {
    store<u8>(count, ending, POSSIBLE);
    count += <usize>(load<f64>(ending * 8, ENDING_CELLS) > 0);
  }
  return count;
}
