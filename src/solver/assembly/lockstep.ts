// Plays a batch of games from tabulated plans, one decision at a time. The look-ups of different games
// do not depend on each other, so the processor overlaps their cache misses.
// It knows no rules: lockstep.ts writes the tables. There is no static data, so threads can share one memory.
import { keepIn, MOST_BOXES, MOST_KEEPS, MOST_ROLLS, paysFirstRoll, planRow, rerolls, rolls } from "./dice";

export { setRules } from "./dice";

/** Says that a game's state has no plan yet. All such games of a turn come before the first `planFor`. */
declare function expect(game: u32, sheet: u32, upperTotal: u32): void;
/** Where the plan starts for such a game. */
declare function planFor(game: u32, sheet: u32, upperTotal: u32): u32;

export const BATCH = 1024;
// These two mirror upper-rows.ts and deal.ts.
const TOTALS = 164;
const MOST_THROWS = 80;

// Tables, from address 0.
export const SLOTS = 0;
export const WAYS = SLOTS + 64 * TOTALS * 4;
/** 2^31 over each of `WAYS`, rounded up. Multiplying by it divides a throw exactly, and sooner. */
export const RECIPROCALS = WAYS + MOST_KEEPS * 4;
export const FIRST_WAY = RECIPROCALS + MOST_KEEPS * 4;
export const LARGE_KEEPS = FIRST_WAY + (MOST_KEEPS + 4) * 4;
/** For each ending, 64 bits to add to a game's `CARD`; then its box and its points, in 32 bits each. */
export const ENDINGS = LARGE_KEEPS + MOST_ROLLS * 8 * 2;
export const ROLL_AFTER = ENDINGS + 256 * 16;

// The parts of `States.index` whose sizes vary, where each state's plan starts, and how a game's throws lie, in bytes.
let rows: u32 = 0;
let blocks: u32 = 0;
let starts: u32 = 0;
let upperPart: u32 = 0;
let shift: u32 = 0;
let perTurn: u32 = 0;
let perGame: u32 = 0;

export function setIndex(rowsAt: u32, blocksAt: u32, startsAt: u32, upper: u32, blockShift: u32): void {
  rows = rowsAt;
  blocks = blocksAt;
  starts = startsAt;
  upperPart = upper;
  shift = blockShift;
}

export function setHands(throwsPerTurn: u32, throwsPerGame: u32): void {
  perTurn = throwsPerTurn * 2;
  perGame = throwsPerGame * 2;
}

// A game's record. `CARD` is its sheet (24 bits), upper total (8), total (16) and Yahtzee bonus (16).
const CARD = 0;
const PLAN = 8;
const ROLL = 12;
/** The byte after it is 1 if the turn was scored on its first roll. */
const DECISION = 14;
const RECORD = 16;

// A thread's own workspace: the throws, the records, and the finished cards as columns.
export const THROWS = 0;
const RECORDS = THROWS + BATCH * MOST_THROWS * 2;
export const POINTS = RECORDS + BATCH * RECORD;
export const UPPER_TOTALS = POINTS + BATCH * MOST_BOXES;
export const YAHTZEE_BONUSES = UPPER_TOTALS + BATCH;
export const TOTAL_POINTS = YAHTZEE_BONUSES + BATCH * 2;
export const TURNS = TOTAL_POINTS + BATCH * 2;
/** If asked for: by turn and game, the low half of `CARD` before the turn, then each look-up's roll and decision in 32 bits. */
export const TRACE = TURNS + BATCH;
export const TRACED_TURN = 24;
export const WORKSPACE = TRACE + MOST_BOXES * BATCH * TRACED_TURN;

/** A roll takes two bytes only where it must, so that the table of five dice stays in the nearest cache. */
function rollAfter(way: u32, isWide: bool): u32 {
  return isWide ? <u32>load<u16>(way * 2, ROLL_AFTER) : <u32>load<u8>(way, ROLL_AFTER);
}

function findPlans(first: u32, end: u32): void {
  const upper = upperPart;
  for (let game = first, rowsAt = rows, blocksAt = blocks, startsAt = starts, by = shift; game < end; game += RECORD) {
    const card = load<u32>(game, CARD);
    const slot = load<u32>((load<u32>(rowsAt + (card & upper) * 4) + (card >> 24)) * 4, SLOTS);
    const block = load<u32>(blocksAt + ((card & ~upper & 0xffffff) >> by) * 4);
    store<u32>(game, load<u32>(startsAt + (block + slot) * 4), PLAN);
  }
}

function planMissing(first: u32, end: u32): void {
  let missing = false;
  for (let game = first; game < end; game += RECORD) {
    if (load<u32>(game, PLAN) !== 0) continue;
    expect((game - first) / RECORD, load<u32>(game, CARD) & 0xffffff, load<u32>(game, CARD) >> 24);
    missing = true;
  }
  if (!missing) return;
  for (let game = first; game < end; game += RECORD) {
    if (load<u32>(game, PLAN) !== 0) continue;
    const card = load<u32>(game, CARD);
    store<u32>(game, planFor((game - first) / RECORD, card & 0xffffff, card >> 24), PLAN);
  }
}

function rollAll(first: u32, end: u32, throws: u32): void {
  for (
    let game = first, thrown = throws, step = perGame, isWide = rolls > 256;
    game < end;
    game += RECORD, thrown += step
  )
    store<u16>(game, rollAfter(load<u16>(thrown), isWide), ROLL);
}

/** Nothing but the loads, so that as many as possible are in flight at once. */
function lookUp(first: u32, end: u32, row: u32): void {
  for (let game = first; game < end; game += RECORD)
    store<u8>(game, load<u8>(load<u32>(game, PLAN) + row + <u32>load<u16>(game, ROLL)), DECISION);
}

function reroll(first: u32, end: u32, throws: u32, isWide: bool): void {
  for (let game = first, thrown = throws, step = perGame; game < end; game += RECORD, thrown += step) {
    const keep = keepIn(load<u8>(game, DECISION), load<u16>(game, ROLL), LARGE_KEEPS) * 4;
    const dice: u32 = load<u16>(thrown);
    const whole = <u32>((<u64>dice * load<u32>(keep, RECIPROCALS)) >> 31);
    const way = load<u32>(keep, FIRST_WAY) + dice - whole * load<u32>(keep, WAYS);
    store<u16>(game, inline.always(rollAfter(way, isWide)), ROLL);
  }
}

/** Where a plan scores the first roll at once, that ending takes the place of the one that rolling on has led to. */
function scoreFirstRolls(first: u32, end: u32, row: u32): void {
  for (let game = first; game < end; game += RECORD) {
    const ending = load<u8>(load<u32>(game, PLAN) + row + <u32>load<u16>(game, ROLL));
    if (ending !== 0) store<u8>(game, ending, DECISION);
    store<u8>(game, <u8>(ending !== 0), DECISION + 1);
  }
}

/** A finished game's plan holds ending 0, which adds nothing. */
function score(first: u32, end: u32, points: u32): void {
  for (let game = first, boxes = points; game < end; game += RECORD, boxes += MOST_BOXES) {
    const ending = <u32>load<u8>(game, DECISION) * 16;
    const box = boxes + load<u32>(ending, ENDINGS + 8);
    store<u64>(game, load<u64>(game, CARD) + load<u64>(ending, ENDINGS), CARD);
    store<u8>(box, load<u8>(box) + load<u8>(ending, ENDINGS + 12));
  }
}

function traceStep(first: u32, end: u32, trace: u32, step: u32): void {
  for (let game = first, at = trace; game < end; game += RECORD, at += TRACED_TURN) {
    store<u32>(at, load<u32>(game, CARD));
    store<u32>(at + step * 4, load<u32>(game, ROLL), 4);
  }
}

function writeColumns(base: u32, size: u32, turns: u32): void {
  for (let at: u32 = 0, game = base + RECORDS; at < size; at++, game += RECORD) {
    store<u8>(base + at, popcnt<u32>(load<u32>(game, CARD) & ((1 << turns) - 1)), TURNS);
    store<u8>(base + at, load<u8>(game, CARD + 3), UPPER_TOTALS);
    store<u16>(base + at * 2, load<u16>(game, CARD + 4), TOTAL_POINTS);
    store<u16>(base + at * 2, load<u16>(game, CARD + 6), YAHTZEE_BONUSES);
  }
}

/** Plays the games whose throws are in the workspace. The totals leave out the upper bonus. */
export function play(base: u32, size: u32, turns: u32, traced: bool): void {
  const first = base + RECORDS;
  const end = first + size * RECORD;
  memory.fill(first, 0, size * RECORD);
  memory.fill(base + POINTS, 0, size * MOST_BOXES);
  for (let turn: u32 = 0; turn < turns; turn++) {
    const throws = base + THROWS + turn * perTurn;
    const trace = base + TRACE + turn * BATCH * TRACED_TURN;
    findPlans(first, end);
    planMissing(first, end);
    rollAll(first, end, throws);
    for (let step: u32 = 0; step <= <u32>rerolls; step++) {
      lookUp(first, end, <u32>((rerolls - step) * planRow));
      if (traced) traceStep(first, end, trace, step);
      if (step === <u32>rerolls) break;
      if (rolls > 256) inline.always(reroll(first, end, throws + step * 2 + 2, true));
      else inline.always(reroll(first, end, throws + step * 2 + 2, false));
    }
    if (paysFirstRoll) {
      rollAll(first, end, throws);
      scoreFirstRolls(first, end, <u32>((rerolls + 1) * planRow));
      if (traced) traceStep(first, end, trace, <u32>rerolls + 1);
    }
    score(first, end, base + POINTS);
  }
  writeColumns(base, size, turns);
}
