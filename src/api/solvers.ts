/** The public functions take rules and no solver, so this is the one place that keeps solvers between calls. */

import { Recent } from "../common/recent.js";
import { getRules, RULE_SETS_KEPT } from "../engine/get-rules.js";
import { tablesFor } from "../engine/rule-tables.js";
import type { Rules } from "../engine/rules.js";
import { oncePerRules, type RulesOption } from "../engine/rules.js";
import { Solver } from "../solver/solver.js";
import type { TableSource } from "../solver/table-source.js";

/** By the content of their rules. */
const kept = new Recent<Solver>(RULE_SETS_KEPT);
const lent = new Map<string, Solver>();
let sourceFor: ((rules: Rules) => TableSource) | undefined;
const keyOf = oncePerRules((rules) => JSON.stringify(rules));

export function solverFor(option: RulesOption | undefined): Solver {
  const rules = getRules(option);
  const key = keyOf(rules);
  return lent.get(key) ?? kept.of(key, () => new Solver(tablesFor(rules), {}, { source: sourceFor?.(rules) }));
}

/** Has the public functions use a run's solver, so that a bot which calls them shares the run's work. */
export function lendSolver(solver: Solver): void {
  lent.set(keyOf(solver.tables.rules), solver);
}

/** Gives each solver that is made from now on a source of tables. A browser has none. */
export function takeTablesFrom(source: (rules: Rules) => TableSource): void {
  sourceFor = source;
}
