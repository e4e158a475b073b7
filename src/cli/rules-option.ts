import { existsSync } from "node:fs";
import { builtInRules, ruleSetNamed } from "../engine/rule-sets.js";
import type { Rules } from "../engine/rules.js";
import { type Args, textOf } from "./options.js";

/** The rules that `--rules` names, and how to name them again. */
export async function rulesOf(args: Args): Promise<{ rules: Rules; rulesSource: string }> {
  const typed = textOf(args, "rules") ?? "official";
  if (!builtInRules(typed) && (/\.jsonc?$|[/\\]/i.test(typed) || existsSync(typed))) {
    // Most commands name no file, and save the time that its parser takes to load.
    return { rules: (await import("../store/rule-files.js")).readRuleFile(typed), rulesSource: typed };
  }
  const rules = ruleSetNamed(typed, ", or give a .json file");
  return { rules, rulesSource: rules.name };
}
