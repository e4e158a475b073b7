import type { BuiltIn } from "./declaration.js";
import { GREEDY } from "./greedy.js";
import { HEURISTIC } from "./heuristic.js";
import { PERFECT } from "./optimal.js";
import { RANDOM } from "./random.js";
import { TACTICAL } from "./tactical.js";
import { TARGET } from "./target.js";

export const BUILT_IN: Readonly<Record<string, BuiltIn>> = {
  random: RANDOM,
  greedy: GREEDY,
  heuristic: HEURISTIC,
  optimal: PERFECT,
  tactical: TACTICAL,
  target: TARGET,
};

/** The built-in agent, if any, that text such as `boss=Tactical` or `target:score=300` names. */
export function builtInNamed(typed: string): BuiltIn | undefined {
  const name = typed
    .replace(/^[^:=]*=/, "")
    .split(":")[0]
    .trim()
    .toLowerCase();
  return Object.hasOwn(BUILT_IN, name) ? BUILT_IN[name] : undefined;
}
