/** What the built-in agents of a lineup have declared. */

import { BUILT_IN } from "../agents/built-in.js";
import type { BuiltIn } from "../agents/declaration.js";
import { tablesFor } from "../engine/rule-tables.js";
import type { Rules } from "../engine/rules.js";
import { joinSolves } from "../solver/recipes.js";
import type { Solve } from "../solver/solve.js";
import type { Strategy } from "../solver/strategy.js";
import type { AgentSpec } from "./job.js";

export const builtInOf = ({ kind, program }: Pick<AgentSpec, "kind" | "program">): BuiltIn | undefined =>
  kind === "built-in" ? BUILT_IN[program] : undefined;

export const strategyOf = (rules: Rules, spec: AgentSpec, alone: boolean): Strategy | undefined =>
  builtInOf(spec)?.strategy?.(rules, spec.params, alone);

/** The tables that these agents read. */
export function solvesOf(rules: Rules, agents: readonly AgentSpec[], alone: boolean): Solve[] {
  const solves = agents.flatMap((spec) => {
    const strategy = strategyOf(rules, spec, alone);
    return (strategy ? strategy.solves : builtInOf(spec)?.solves?.(spec.params)) ?? [];
  });
  return joinSolves(tablesFor(rules), solves);
}
