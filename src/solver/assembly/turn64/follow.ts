// The exact chance of each ending under a plan.
import {
  dice,
  keepIn,
  keeps,
  MOST_PLAN,
  MOST_ROLLS,
  partKeeps,
  paysFirstRoll,
  planBytes,
  planRow,
  rerolls,
  rolls,
} from "../dice";
import { ENDING_CELLS, KEEP_CELLS, runStart, SMALLER } from "./tables";

export const POSSIBLE: usize = memory.data(256, 16);
export const PLAN: usize = memory.data(MOST_PLAN, 16);
export const FIRST_CHANCES: usize = memory.data(MOST_ROLLS * 8, 16);
export const LARGE_KEEPS: usize = memory.data(MOST_ROLLS * 8 * 2, 16);
/** The plan that was last followed, and under it the chance of each roll with no rolls left, then with one, and so on. */
const LAST_PLAN: usize = memory.data(MOST_PLAN, 16);
const ROLL_CHANCES: usize = memory.data(4 * MOST_ROLLS * 8, 16);
let hasFollowed = false;
/** Plans that were followed lately, by their hash, each with its endings' chances. Half of all plans are found here. */
const SLOT_BITS = 9;
const FOLLOWED: usize = memory.data((MOST_PLAN + 256 * 8) << SLOT_BITS, 16);

/** 2^64 over the golden ratio, which spreads a sum over the high bits. */
const MIX: i64 = ((<i64>0x9e3779b9) << 32) | 0x7f4a7c15;

function add(cell: usize, chance: f64): void {
  store<f64>(cell, load<f64>(cell) + chance);
}

function share(edge: usize): f64 {
  return load<f64>(load<u16>(edge, SMALLER), KEEP_CELLS);
}

/** Inlined with a constant count of smaller keeps, it has no inner loop. */
function gatherRun(count: i32, run: i32, to: usize, areRolls: bool): void {
  for (let keep = runStart(run), end = runStart(run + 1); keep < end; keep++) {
    const edge = keep * 12;
    let chance = load<f64>(keep * 8, KEEP_CELLS) + share(edge);
    if (count > 1) chance += share(edge + 2);
    if (count > 2) chance += share(edge + 4);
    if (count > 3) chance += share(edge + 6);
    if (count > 4) chance += share(edge + 8);
    if (count > 5) chance += share(edge + 10);
    store<f64>(to + keep * 8, areRolls ? chance : chance / 6);
  }
}

function gatherSize(size: i32, run: i32, to: usize, areRolls: bool): void {
  inline.always(gatherRun(1, run, to, areRolls));
  if (size > 1) inline.always(gatherRun(2, run + 1, to, areRolls));
  if (size > 2) inline.always(gatherRun(3, run + 2, to, areRolls));
  if (size > 3) inline.always(gatherRun(4, run + 3, to, areRolls));
  if (size > 4) inline.always(gatherRun(5, run + 4, to, areRolls));
  if (size > 5) inline.always(gatherRun(6, run + 5, to, areRolls));
}

/** Moves each roll's chance to its keep. Each keep then hands a sixth of its chance to those with one more die. */
function reroll(rollsLeft: usize, from: usize, to: usize): void {
  memory.fill(KEEP_CELLS, 0, keeps * 8);
  for (let roll: usize = 0, count = rolls, row = rollsLeft * planRow; roll < count; roll++)
    add(KEEP_CELLS + keepIn(load<u8>(row + roll, PLAN), <u32>roll, LARGE_KEEPS) * 8, load<f64>(from + roll * 8));
  store<f64>(0, load<f64>(0, KEEP_CELLS) / 6, KEEP_CELLS);
  let run = 0;
  for (let size = 1; size < dice; run += size++) inline.always(gatherSize(size, run, KEEP_CELLS, false));
  inline.always(gatherSize(dice, run, to - partKeeps * 8, true));
}

function areEqual(plan: usize, from: usize, to: usize): bool {
  let any = i8x16.splat(0);
  for (let at = from; at < to; at += 16) any = v128.or(any, v128.xor(v128.load(at, PLAN), v128.load(plan + at)));
  return !v128.any_true(any);
}

/** Whether `PLAN` differs from the one before in this row. */
function differs(row: usize): bool {
  return !hasFollowed || !areEqual(LAST_PLAN, row * planRow, (row + 1) * planRow);
}

function addEndings(row: usize, chances: usize): void {
  for (let roll: usize = 0, count = rolls, first = row * planRow; roll < count; roll++)
    add(ENDING_CELLS + <usize>load<u8>(first + roll, PLAN) * 8, load<f64>(chances + roll * 8));
}

/** Gives the first rolls that are scored at once to their endings, and returns the chances of the others. */
function scoreFirstRolls(): usize {
  const others = ROLL_CHANCES + rerolls * rolls * 8;
  addEndings(rerolls + 1, FIRST_CHANCES);
  store<f64>(ENDING_CELLS, 0);
  for (let roll: usize = 0; roll < rolls; roll++) {
    const rollsOn = load<u8>((rerolls + 1) * planRow + roll, PLAN) === 0;
    store<f64>(others + roll * 8, rollsOn ? load<f64>(roll * 8, FIRST_CHANCES) : 0);
  }
  return others;
}

/** Gives each ending its chance under `PLAN`. Plans in a row often keep the same dice, and the rolls' chances then stand. */
function workOut(endings: usize): void {
  memory.fill(ENDING_CELLS, 0, endings * 8);
  let chances = paysFirstRoll ? scoreFirstRolls() : FIRST_CHANCES;
  for (let rollsLeft = rerolls, stale = paysFirstRoll && differs(rerolls + 1); rollsLeft > 0; rollsLeft--) {
    const next = ROLL_CHANCES + (rollsLeft - 1) * rolls * 8;
    stale = stale || differs(rollsLeft);
    if (stale) reroll(rollsLeft, chances, next);
    chances = next;
  }
  hasFollowed = true;
  memory.copy(LAST_PLAN, PLAN, planBytes);
  addEndings(0, chances);
}

function slotOfPlan(): usize {
  let sum = i64x2.splat(0);
  let sums = sum;
  for (let at: usize = 0, end = planBytes; at < end; at += 16) {
    sum = i64x2.add(sum, v128.load(at, PLAN));
    sums = i64x2.add(sums, sum);
  }
  const hash = (i64x2.extract_lane(sums, 0) * MIX + i64x2.extract_lane(sums, 1)) * MIX;
  return FOLLOWED + <usize>(hash >>> (64 - SLOT_BITS)) * (planBytes + 256 * 8);
}

/** Gives each ending its chance under `PLAN`, lists those that have any in `POSSIBLE`, and returns their count. */
export function follow(endings: usize): usize {
  const slot = slotOfPlan();
  if (areEqual(slot, 0, planBytes)) {
    memory.copy(ENDING_CELLS, slot + planBytes, endings * 8);
  } else {
    workOut(endings);
    memory.copy(slot, PLAN, planBytes);
    memory.copy(slot + planBytes, ENDING_CELLS, endings * 8);
  }
  let count: usize = 0;
  for (let ending: usize = 0; ending < endings; ending++) {
    store<u8>(count, ending, POSSIBLE);
    count += <usize>(load<f64>(ending * 8, ENDING_CELLS) > 0);
  }
  return count;
}
