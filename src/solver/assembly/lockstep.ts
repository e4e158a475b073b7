// Plays a batch of games from tabulated plans, one decision at a time. The look-ups of different games
// do not depend on each other, so the processor overlaps their cache misses.
// It knows no rules: lockstep.ts writes the tables. There is no static data, so threads can share one memory.

/** Where the plan starts for a game whose state has none yet. */
declare function planFor(game: u32, sheet: u32, upperTotal: u32): u32;

export const BATCH = 256;
// These three, and STARTS, mirror dice.ts, deal.ts, states.ts and policy.ts.
const FIRST_ROLL = 210;
const THROWS_PER_GAME = 48;
const TOTALS = 136;

// Tables, from address 0.
export const BLOCKS = 0;
export const SLOTS = BLOCKS + 2048 * 4;
export const WAYS = SLOTS + 64 * TOTALS * 4;
export const FIRST_WAY = WAYS + 464 * 4;
/** For each ending: its sheet bits (32 bits), its Yahtzee bonus (16), its points (8) and its box (8). */
export const ENDINGS = FIRST_WAY + 464 * 4;
export const ROLL_AFTER = ENDINGS + 256 * 8;
const STARTS = 72 * 1024;

// One batch's columns, from the address of a thread's own workspace.
export const THROWS = 0;
const PLANS = THROWS + BATCH * THROWS_PER_GAME * 2;
const ROLLS = PLANS + BATCH * 4;
const DECISIONS = ROLLS + BATCH;
const SHEETS = DECISIONS + BATCH;
export const POINTS = SHEETS + BATCH * 4;
export const UPPER_TOTALS = POINTS + BATCH * 16;
export const YAHTZEE_BONUSES = UPPER_TOTALS + BATCH;
export const TOTAL_POINTS = YAHTZEE_BONUSES + BATCH * 2;
export const TURNS = TOTAL_POINTS + BATCH * 2;
export const WORKSPACE = TURNS + BATCH;

function findPlans(base: u32, size: u32): void {
  for (let game: u32 = 0; game < size; game++) {
    const sheet = load<u32>(base + game * 4, SHEETS);
    const slot = load<u32>(((sheet & 63) * TOTALS + load<u8>(base + game, UPPER_TOTALS)) * 4, SLOTS);
    store<u32>(base + game * 4, load<u32>((load<u32>((sheet >> 6) * 4, BLOCKS) + slot) * 4, STARTS), PLANS);
  }
}

function rollFirst(base: u32, size: u32, thrown: u32): void {
  for (let game: u32 = 0; game < size; game++) {
    if (load<u32>(base + game * 4, PLANS) === 0) {
      const start = planFor(game, load<u32>(base + game * 4, SHEETS), load<u8>(base + game, UPPER_TOTALS));
      store<u32>(base + game * 4, start, PLANS);
    }
    const dice: u32 = load<u16>(base + (game * THROWS_PER_GAME + thrown) * 2, THROWS);
    store<u8>(base + game, load<u8>(dice, ROLL_AFTER), ROLLS);
  }
}

/** Nothing but the loads, so that as many as possible are in flight at once. */
function lookUp(base: u32, size: u32, rollsLeft: u32): void {
  for (let game: u32 = 0; game < size; game++) {
    const roll: u32 = load<u8>(base + game, ROLLS);
    store<u8>(base + game, load<u8>(load<u32>(base + game * 4, PLANS) + roll * 3 + rollsLeft), DECISIONS);
  }
}

function reroll(base: u32, size: u32, thrown: u32): void {
  for (let game: u32 = 0; game < size; game++) {
    const decision: i32 = load<u8>(base + game, DECISIONS);
    // `FIRST_ROLL` keeps the whole roll. A branch for that would often be mispredicted.
    const keep = decision + (<i32>load<u8>(base + game, ROLLS) & ((FIRST_ROLL - 1 - decision) >> 31));
    const dice: u32 = load<u16>(base + (game * THROWS_PER_GAME + thrown) * 2, THROWS);
    const way = load<u32>(keep * 4, FIRST_WAY) + (dice % load<u32>(keep * 4, WAYS));
    store<u8>(base + game, load<u8>(way, ROLL_AFTER), ROLLS);
  }
}

/** A finished game's plan holds ending 0, which adds nothing. */
function score(base: u32, size: u32): void {
  for (let game: u32 = 0; game < size; game++) {
    const ending = <u32>load<u8>(base + game, DECISIONS) * 8;
    const points: i32 = load<u8>(ending, ENDINGS + 6);
    const box: i32 = load<u8>(ending, ENDINGS + 7);
    const bonus: i32 = load<u16>(ending, ENDINGS + 4);
    const cell = base + game * 16 + box;
    store<u8>(cell, load<u8>(cell, POINTS) + points, POINTS);
    store<u32>(base + game * 4, load<u32>(base + game * 4, SHEETS) | load<u32>(ending, ENDINGS), SHEETS);
    store<u8>(base + game, load<u8>(base + game, UPPER_TOTALS) + (points & ((box - 6) >> 31)), UPPER_TOTALS);
    store<u16>(base + game * 2, load<u16>(base + game * 2, YAHTZEE_BONUSES) + bonus, YAHTZEE_BONUSES);
    store<u16>(base + game * 2, load<u16>(base + game * 2, TOTAL_POINTS) + points + bonus, TOTAL_POINTS);
  }
}

/** Plays the games whose throws are in the workspace. The totals leave out the upper bonus. */
export function play(base: u32, size: u32, turns: u32): void {
  memory.fill(base + SHEETS, 0, WORKSPACE - SHEETS);
  for (let turn: u32 = 0; turn < turns; turn++) {
    findPlans(base, size);
    rollFirst(base, size, turn * 3);
    for (let rolled: u32 = 1; rolled <= 2; rolled++) {
      lookUp(base, size, 3 - rolled);
      reroll(base, size, turn * 3 + rolled);
    }
    lookUp(base, size, 0);
    score(base, size);
  }
  for (let game: u32 = 0; game < size; game++) {
    store<u8>(base + game, popcnt(load<u32>(base + game * 4, SHEETS) & 0xffff), TURNS);
  }
}
