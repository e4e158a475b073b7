/** How the kernel is told which state each lane stands for. `assembly/turn/lanes.ts` reads it. */

import { FACES } from "../engine/dice.js";
import type { RuleTables } from "../engine/rule-tables.js";

/** How many lanes a kernel works on at once, as one *group*. */
export const LANES = 8;
/** A group has three rows of lanes: each one's record, its upper total, and how many states in a row it stands for. */
export const GROUP_CELLS = 3 * LANES;
/** A sheet's *record* holds the sheet, its boxes on offer, and an exception for each roll of five alike. */
export const RECORD_CELLS = 2 + FACES;

/** Five alike may be a Joker, and may earn a bonus, which makes this many ways to score them. */
export const VARIANTS = 4;
export const AS_JOKER = 1;
export const WITH_BONUS = 2;

/** An exception holds the boxes on offer that the roll may not go in, then its variant. So 0 is none. */
function exceptionFor(tables: RuleTables, sheet: number, roll: number): number {
  const variant = (tables.isJoker(sheet, roll) ? AS_JOKER : 0) | (tables.yahtzeeBonus(sheet, roll) ? WITH_BONUS : 0);
  return (tables.offered(sheet) & ~tables.legal(sheet, roll)) | (variant << 24);
}

/** The record must be empty. */
export function writeRecord(records: Int32Array, record: number, tables: RuleTables, sheet: number): void {
  const at = record * RECORD_CELLS;
  records[at] = sheet;
  records[at + 1] = tables.offered(sheet);
  if (!tables.treatsFiveAlikeApart(sheet)) return;
  for (let roll = 0; roll < FACES; roll++) records[at + 2 + roll] = exceptionFor(tables, sheet, roll);
}

/** `lane` counts on through the groups. */
export function writeLane(groups: Uint16Array, lane: number, record: number, upperTotal: number, alike = 1): void {
  const at = Math.floor(lane / LANES) * GROUP_CELLS + (lane % LANES);
  groups[at] = record * RECORD_CELLS * Int32Array.BYTES_PER_ELEMENT;
  groups[at + LANES] = upperTotal;
  groups[at + 2 * LANES] = alike;
}
