import { existsSync } from "node:fs";
import { builtInRules, ruleSetNamed } from "../engine/rule-sets.js";
import type { Rules } from "../engine/rules.js";

/** The rules that a name or a path stands for, and how to name them again. */
export async function rulesNamed(typed: string): Promise<{ rules: Rules; rulesSource: string }> {
  if (!builtInRules(typed) && (/\.jsonc?$|[/\\]/i.test(typed) || existsSync(typed))) {
    // Most commands name no file, and save the time that its parser takes to load.
    return { rules: (await import("./rule-files.js")).readRuleFile(typed), rulesSource: typed };
  }
  const rules = ruleSetNamed(typed, ", or give a .json file");
  return { rules, rulesSource: rules.name };
}
