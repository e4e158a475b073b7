// Plays a batch of games from tabulated plans, one decision at a time. The look-ups of different games
// do not depend on each other, so the processor overlaps their cache misses.
// It knows no rules: lockstep.ts writes the tables. There is no static data, so threads can share one memory.

/** Says that a state has no plan yet. All such states of a turn come before the first `planFor`. */
declare function expect(sheet: u32, upperTotal: u32): void;
/** Where the plan starts for a game whose state has none yet. */
declare function planFor(game: u32, sheet: u32, upperTotal: u32): u32;

export const BATCH = 1024;
// These three, and STARTS, mirror dice.ts, deal.ts, upper-rows.ts and policy.ts.
const FIRST_ROLL = 210;
const THROW_BYTES = 48 * 2;
const TOTALS = 136;

// Tables, from address 0.
export const SLOTS = 0;
export const WAYS = SLOTS + 64 * TOTALS * 4;
/** 2^26 over each of `WAYS`, rounded up. Multiplying by it divides a throw exactly, and sooner. */
export const RECIPROCALS = WAYS + 464 * 4;
export const FIRST_WAY = RECIPROCALS + 464 * 4;
/** For each ending, 64 bits to add to a game's `CARD`; then its box and its points, in 32 bits each. */
export const ENDINGS = FIRST_WAY + 464 * 4;
export const ROLL_AFTER = ENDINGS + 256 * 16;
export const ROWS = 80 * 1024;
export const BLOCKS = ROWS + 65536 * 4;
const STARTS = 1024 * 1024;

// A game's record. `CARD` is its sheet (24 bits), upper total (8), total (16) and Yahtzee bonus (16).
const CARD = 0;
const PLAN = 8;
const ROLL = 12;
const DECISION = 13;
const BOXES = 16;
const RECORD = 32;

// A thread's own workspace: the throws, the records, and the finished cards as columns.
export const THROWS = 0;
const RECORDS = THROWS + BATCH * THROW_BYTES;
export const POINTS = RECORDS + BATCH * RECORD;
export const UPPER_TOTALS = POINTS + BATCH * 16;
export const YAHTZEE_BONUSES = UPPER_TOTALS + BATCH;
export const TOTAL_POINTS = YAHTZEE_BONUSES + BATCH * 2;
export const TURNS = TOTAL_POINTS + BATCH * 2;
/** If asked for: by turn and game, the low half of `CARD` before the turn, then each step's roll and decision. */
export const TRACE = TURNS + BATCH;
export const TRACED_TURN = 12;
export const WORKSPACE = TRACE + 16 * BATCH * TRACED_TURN;

function startTurn(first: u32, end: u32, throws: u32, upperPart: u32, shift: u32): void {
  for (let game = first, thrown = throws; game < end; game += RECORD, thrown += THROW_BYTES) {
    const card = load<u32>(game, CARD);
    const slot = load<u32>((load<u32>((card & upperPart) * 4, ROWS) + (card >> 24)) * 4, SLOTS);
    const block = load<u32>(((card & ~upperPart & 0xffffff) >> shift) * 4, BLOCKS);
    store<u32>(game, load<u32>((block + slot) * 4, STARTS), PLAN);
    store<u8>(game, load<u8>(load<u16>(thrown), ROLL_AFTER), ROLL);
  }
}

function planMissing(first: u32, end: u32): void {
  let missing = false;
  for (let game = first; game < end; game += RECORD) {
    if (load<u32>(game, PLAN) !== 0) continue;
    expect(load<u32>(game, CARD) & 0xffffff, load<u32>(game, CARD) >> 24);
    missing = true;
  }
  if (!missing) return;
  for (let game = first; game < end; game += RECORD) {
    if (load<u32>(game, PLAN) !== 0) continue;
    const card = load<u32>(game, CARD);
    store<u32>(game, planFor((game - first) / RECORD, card & 0xffffff, card >> 24), PLAN);
  }
}

/** Nothing but the loads, so that as many as possible are in flight at once. */
function lookUp(first: u32, end: u32, rollsLeft: u32): void {
  for (let game = first; game < end; game += RECORD) {
    store<u8>(game, load<u8>(load<u32>(game, PLAN) + <u32>load<u8>(game, ROLL) * 3 + rollsLeft), DECISION);
  }
}

function reroll(first: u32, end: u32, throws: u32): void {
  for (let game = first, thrown = throws; game < end; game += RECORD, thrown += THROW_BYTES) {
    const decision: i32 = load<u8>(game, DECISION);
    // `FIRST_ROLL` keeps the whole roll. A branch for that would often be mispredicted.
    const keep = (decision + (<i32>load<u8>(game, ROLL) & ((FIRST_ROLL - 1 - decision) >> 31))) * 4;
    const dice: u32 = load<u16>(thrown);
    const whole = <u32>((<u64>dice * load<u32>(keep, RECIPROCALS)) >> 26);
    const way = load<u32>(keep, FIRST_WAY) + dice - whole * load<u32>(keep, WAYS);
    store<u8>(game, load<u8>(way, ROLL_AFTER), ROLL);
  }
}

/** A finished game's plan holds ending 0, which adds nothing and has box -1, a spare byte. */
function score(first: u32, end: u32): void {
  for (let game = first; game < end; game += RECORD) {
    const ending = <u32>load<u8>(game, DECISION) * 16;
    store<u64>(game, load<u64>(game, CARD) + load<u64>(ending, ENDINGS), CARD);
    store<u8>(game + BOXES + load<i32>(ending, ENDINGS + 8), load<u8>(ending, ENDINGS + 12));
  }
}

function traceStep(first: u32, end: u32, trace: u32, step: u32): void {
  for (let game = first, at = trace; game < end; game += RECORD, at += TRACED_TURN) {
    store<u32>(at, load<u32>(game, CARD));
    store<u16>(at + step * 2, load<u16>(game, ROLL), 4);
  }
}

function writeColumns(base: u32, size: u32): void {
  for (let at: u32 = 0, game = base + RECORDS; at < size; at++, game += RECORD) {
    v128.store(base + at * 16, v128.load(game, BOXES), POINTS);
    store<u8>(base + at, popcnt<u32>(load<u16>(game, CARD)), TURNS);
    store<u8>(base + at, load<u8>(game, CARD + 3), UPPER_TOTALS);
    store<u16>(base + at * 2, load<u16>(game, CARD + 4), TOTAL_POINTS);
    store<u16>(base + at * 2, load<u16>(game, CARD + 6), YAHTZEE_BONUSES);
  }
}

/** Plays the games whose throws are in the workspace. The totals leave out the upper bonus. */
export function play(base: u32, size: u32, turns: u32, rerolls: u32, upperPart: u32, shift: u32, traced: bool): void {
  const first = base + RECORDS;
  const end = first + size * RECORD;
  memory.fill(first, 0, size * RECORD);
  for (let turn: u32 = 0; turn < turns; turn++) {
    const throws = base + THROWS + turn * 6;
    startTurn(first, end, throws, upperPart, shift);
    planMissing(first, end);
    for (let step: u32 = 0; step <= rerolls; step++) {
      lookUp(first, end, rerolls - step);
      if (traced) traceStep(first, end, base + TRACE + turn * BATCH * TRACED_TURN, step);
      if (step < rerolls) reroll(first, end, throws + step * 2 + 2);
    }
    score(first, end);
  }
  writeColumns(base, size);
}
