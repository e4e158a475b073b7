/** The entry point of a thread that shares the solve for a target. */

import { getRules } from "../../engine/get-rules.js";
import { tablesFor } from "../../engine/rule-tables.js";
import type { Rules } from "../../engine/rules.js";
import { Solver } from "../../solver/solver.js";
import type { TargetMemory } from "../../solver/target/layout.js";

export default function solve({ rules, targets }: { rules: Rules; targets: TargetMemory }): void {
  new Solver(tablesFor(getRules(rules)), { targets }).targets();
}
