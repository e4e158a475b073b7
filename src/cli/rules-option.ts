import { existsSync, readFileSync, statSync } from "node:fs";
import { parse } from "node:path";
import { InputError, messageOf } from "../common/errors.js";
import { printable } from "../common/text.js";
import { houseRules, RULE_SETS, type Rules, ruleSetNamed } from "../engine/rules.js";
import { fileReason } from "../store/atomic.js";
import { type Args, textOf } from "./options.js";

const LARGEST_FILE = 64 * 1024;

function readText(path: string): string {
  try {
    const stats = statSync(path);
    if (stats.isCharacterDevice() || stats.size > LARGEST_FILE)
      throw new Error(`a rule file is text of up to ${LARGEST_FILE >> 10} KB`);
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    throw new InputError(`Cannot read the rule file ${path}: ${fileReason(error)}.`);
  }
}

function readRuleFile(path: string): Rules {
  const text = readText(path);
  const stem = printable(parse(path).name).replace(/\s/g, " ");
  // House rules must never pass for a built-in rule set.
  const name = RULE_SETS.some(({ rules }) => rules.name === stem) ? `${stem}-house` : stem;
  try {
    return houseRules(JSON.parse(text), name);
  } catch (error) {
    if (error instanceof InputError) throw new InputError(`${path}: ${error.message}`);
    const reason = messageOf(error).replace(/\s+/g, " ");
    throw new InputError(
      `${path} is not JSON in UTF-8: ${reason}. A rule file looks like { "extends": "official", "upperBonus": 50 }.`,
    );
  }
}

/** The rules that `--rules` names, and how to name them again. */
export function rulesOf(args: Args): { rules: Rules; rulesSource: string } {
  const typed = textOf(args, "rules") ?? "official";
  const isName = RULE_SETS.some(({ rules }) => rules.name === typed);
  if (!isName && (/\.json$|[/\\]/i.test(typed) || existsSync(typed)))
    return { rules: readRuleFile(typed), rulesSource: typed };
  const { rules } = ruleSetNamed(typed, ", or give a .json file");
  return { rules, rulesSource: rules.name };
}
