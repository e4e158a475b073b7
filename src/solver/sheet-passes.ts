/** What the passes have in common whose parts are sheets. */

import type { RuleTables } from "../engine/rule-tables.js";
import { type Allocator, ints } from "./allocator.js";
import { COUNTERS, type Order } from "./backward-pass.js";
import { eachNextSheet, sheetsByTurn } from "./states.js";

export const newPassState = (from: Allocator, parts: number): Int32Array => ints(from, parts + COUNTERS);

/** A sheet needs all that it can lead to, so the last turns come first. */
export const bySheet = (tables: RuleTables): Order => ({
  partsFor: (sheet) => sheetsByTurn(tables, sheet).reverse().flat(),
  eachNeeded: (sheet, visit) => eachNextSheet(tables, sheet, visit),
});
