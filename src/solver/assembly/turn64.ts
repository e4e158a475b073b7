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
/** Five entries a keep, ascending. Repeating an entry does not change a maximum. */
export const SMALLER: usize = memory.data(KEEPS * 5 * 2, 16);
export const FIRST_CHANCES: usize = memory.data(ROLLS * 8, 16);

export const RUNS: usize = memory.data(16 * 2, 16);
/** Bytes that are all ones at each multiple of three, and otherwise 0. */
export const EVERY_THIRD: usize = memory.data(784, 16);
/** The plan that was last followed, and under it the chance of each roll with no rolls left, then with one. */
const LAST_PLAN: usize = memory.data(768, 16);
const ROLL_CHANCES: usize = memory.data(2 * ROLLS * 8, 16);
let hasFollowed = false;
/** Plans that were followed lately, by their hash, each with its endings' chances. Half of all plans are found here. */
const SLOT_BITS = 9;
const SLOT = 768 + 256 * 8;
const FOLLOWED: usize = memory.data(SLOT << SLOT_BITS, 16);

/** 2^64 over the golden ratio, which spreads a sum over the high bits. */
const MIX: i64 = ((<i64>0x9e3779b9) << 32) | 0x7f4a7c15;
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

/** A run of keeps that each have `count` smaller keeps. Inlined with a constant count, it has no inner loop. */
function gatherRun(count: i32, run: i32, to: usize, whole: bool): void {
  const end: usize = load<u16>(run * 2 + 2, RUNS);
  for (let keep: usize = load<u16>(run * 2, RUNS); keep < end; keep++) {
    const edge = keep * 10;
    let chance = load<f64>(keep * 8, KEEP_CELLS) + share(edge);
    if (count > 1) chance += share(edge + 2);
    if (count > 2) chance += share(edge + 4);
    if (count > 3) chance += share(edge + 6);
    if (count > 4) chance += share(edge + 8);
    if (whole) store<f64>(to + (keep - FIRST_ROLL) * 8, chance);
    else store<f64>(keep * 8, chance / 6, KEEP_CELLS);
  }
}

function share(edge: usize): f64 {
  return load<f64>(load<u16>(edge, SMALLER), KEEP_CELLS);
}

/** Moves each roll's chance to its keep. Each keep then hands a sixth of its chance to those with one more die. */
function reroll(rollsLeft: usize, from: usize, to: usize): void {
  memory.fill(KEEP_CELLS, 0, KEEPS * 8);
  for (let roll: usize = 0; roll < <usize>ROLLS; roll++) {
    const decision: usize = load<u8>(roll * 3 + rollsLeft, PLAN);
    add((decision + select<usize>(roll, 0, decision === FIRST_ROLL)) * 8, load<f64>(from + roll * 8));
  }
  store<f64>(0, load<f64>(0, KEEP_CELLS) / 6, KEEP_CELLS);
  for (let size = 1, run = 0; size < 5; run += size++) {
    inline.always(gatherRun(1, run, to, false));
    if (size > 1) inline.always(gatherRun(2, run + 1, to, false));
    if (size > 2) inline.always(gatherRun(3, run + 2, to, false));
    if (size > 3) inline.always(gatherRun(4, run + 3, to, false));
  }
  inline.always(gatherRun(1, 10, to, true));
  inline.always(gatherRun(2, 11, to, true));
  inline.always(gatherRun(3, 12, to, true));
  inline.always(gatherRun(4, 13, to, true));
  inline.always(gatherRun(5, 14, to, true));
}

/** Whether `PLAN` differs from the one before in any decision with this many rolls left. */
function differs(rollsLeft: usize): bool {
  let any = i8x16.splat(0);
  for (let at: usize = 0; at < 768; at += 16) {
    any = v128.or(any, v128.and(changed(at), v128.load(at + 3 - rollsLeft, EVERY_THIRD)));
  }
  return v128.any_true(any);
}

function changed(at: usize): v128 {
  return v128.xor(v128.load(at, PLAN), v128.load(at, LAST_PLAN));
}

/** Gives each ending its chance under `PLAN`. Plans in a row often keep the same dice, and the rolls' chances then stand. */
function workOut(endings: usize, rerolls: usize): void {
  let rolls = FIRST_CHANCES;
  for (let rollsLeft = rerolls, stale = !hasFollowed; rollsLeft > 0; rollsLeft--) {
    const next = ROLL_CHANCES + (rollsLeft - 1) * ROLLS * 8;
    stale = stale || differs(rollsLeft);
    if (stale) reroll(rollsLeft, rolls, next);
    rolls = next;
  }
  hasFollowed = true;
  memory.copy(LAST_PLAN, PLAN, 768);
  memory.fill(ENDING_CELLS, 0, endings * 8);
  for (let roll: usize = 0; roll < <usize>ROLLS; roll++) {
    const cell = ENDING_CELLS + <usize>load<u8>(roll * 3, PLAN) * 8;
    store<f64>(cell, load<f64>(cell) + load<f64>(rolls + roll * 8));
  }
}

function slotOfPlan(): usize {
  let sum = i64x2.splat(0);
  let sums = sum;
  for (let at: usize = 0; at < 768; at += 16) {
    sum = i64x2.add(sum, v128.load(at, PLAN));
    sums = i64x2.add(sums, sum);
  }
  const hash = (i64x2.extract_lane(sums, 0) * MIX + i64x2.extract_lane(sums, 1)) * MIX;
  return FOLLOWED + <usize>(hash >>> (64 - SLOT_BITS)) * SLOT;
}

function holdsPlan(slot: usize): bool {
  let any = i8x16.splat(0);
  for (let at: usize = 0; at < 768; at += 16) any = v128.or(any, v128.xor(v128.load(at, PLAN), v128.load(slot + at)));
  return !v128.any_true(any);
}

/** Gives each ending its chance under `PLAN`, lists those that have any in `POSSIBLE`, and returns their count. */
export function follow(endings: usize, rerolls: usize): usize {
  const slot = slotOfPlan();
  if (holdsPlan(slot)) {
    memory.copy(ENDING_CELLS, slot + 768, endings * 8);
  } else {
    workOut(endings, rerolls);
    memory.copy(slot, PLAN, 768);
    memory.copy(slot + 768, ENDING_CELLS, endings * 8);
  }
  let count: usize = 0;
  for (let ending: usize = 0; ending < endings; ending++) {
    store<u8>(count, ending, POSSIBLE);
    count += <usize>(load<f64>(ending * 8, ENDING_CELLS) > 0);
  }
  return count;
}
