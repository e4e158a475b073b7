/** Reads a rule file: JSON, with comments and trailing commas. */
import { readFileSync, statSync } from "node:fs";
import { parse } from "node:path";
import jsonc, { type Node, type ParseError } from "jsonc-parser";
import { InputError } from "../common/errors.js";
import { quote } from "../common/text.js";
import { houseRules } from "../engine/get-rules.js";
import { inContext } from "../engine/rule-values.js";
import type { Rules } from "../engine/rules.js";
import { fileReason } from "./atomic.js";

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

/** A key given twice would silently lose its first value. */
function checkKeysOnce({ type, children = [] }: Node): void {
  const keys = type === "object" ? children.map((property) => property.children?.[0].value) : [];
  const twice = keys.find((key, at) => keys.indexOf(key) !== at);
  if (twice !== undefined) throw new InputError(`${quote(twice)} is there twice. Give it once.`);
  children.forEach(checkKeysOnce);
}

function contentsOf(path: string): unknown {
  const [text, errors] = [readText(path), [] as ParseError[]];
  const tree = jsonc.parseTree(text, errors, { allowTrailingComma: true });
  if (tree && errors.length === 0) {
    inContext(path, () => checkKeysOnce(tree));
    return jsonc.getNodeValue(tree);
  }
  const [{ error, offset }] = errors;
  const reason = jsonc
    .printParseErrorCode(error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  throw new InputError(
    `${path} is not JSON in UTF-8: ${reason} in line ${text.slice(0, offset).split("\n").length}. ` +
      'A rule file looks like { "extends": "official", "upperBonus": 50 }.',
  );
}

export function readRuleFile(path: string): Rules {
  try {
    const contents = contentsOf(path);
    return inContext(path, () => houseRules(contents, parse(path).name));
  } catch (error) {
    throw error instanceof RangeError ? new InputError(`${path} is nested too deeply to be a rule file.`) : error;
  }
}
