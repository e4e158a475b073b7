import { readFileSync, statSync } from "node:fs";
import { parse } from "node:path";
import { InputError } from "../common/errors.js";
import type { Rules } from "../engine/rules.js";
import { LARGEST_RULE_FILE, RULE_FILE_LIMIT, rulesInText } from "../notation/rule-text.js";
import { fileReason } from "./atomic.js";

function readText(path: string): string {
  try {
    const stats = statSync(path);
    if (stats.isCharacterDevice() || stats.size > LARGEST_RULE_FILE) throw new Error(RULE_FILE_LIMIT);
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    throw new InputError(`Cannot read the rule file ${path}: ${fileReason(error)}.`);
  }
}

export const readRuleFile = (path: string): Rules => rulesInText(readText(path), path, parse(path).name);
