// The dice of the rules, and the form of a plan for them. The kernels set these once, so one build serves any number of dice.

/** The sizes of tables are those for six dice. */
export const MOST_ROLLS = 462;
export const MOST_PART_KEEPS = 462;
export const MOST_KEEPS = MOST_PART_KEEPS + MOST_ROLLS;
export const MOST_BOXES = 20;
/** Four rolls, and the box for a first roll. */
export const MOST_PLAN = 5 * 464;

/** `plans.ts` beside the kernels says what a plan holds. */
export const KEEP_ALL = 210;

export let dice: i32 = 0;
export let rolls: usize = 0;
export let partKeeps: usize = 0;
export let keeps: usize = 0;
export let rerolls: usize = 0;
export let paysFirstRoll: bool = false;
/** The bytes in one row of a plan, and in all of it. */
export let planRow: usize = 0;
export let planBytes: usize = 0;

export function setRules(count: i32, parts: usize, all: usize, again: usize, first: bool, row: usize): void {
  dice = count;
  partKeeps = parts;
  keeps = all;
  rolls = all - parts;
  rerolls = again;
  paysFirstRoll = first;
  planRow = row;
  planBytes = row * (again + (first ? 2 : 1));
}

/** The keep that a plan's decision for a roll stands for. `large` is the address of what `largeKeeps` gives. */
export function keepIn(decision: u32, roll: u32, large: usize): u32 {
  // A branch here would often be mispredicted.
  return select<u32>(
    decision,
    load<u16>(large + (roll * 8 + ((decision - KEEP_ALL) & 7)) * 2),
    decision < <u32>KEEP_ALL,
  );
}
