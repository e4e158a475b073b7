/** Reads the text of a rule file: JSON, with comments and trailing commas. */

import jsonc, { type Node, type ParseError } from "jsonc-parser";
import { InputError, inContext } from "../common/errors.js";
import { quote } from "../common/text.js";
import { houseRules } from "../engine/get-rules.js";
import type { Rules } from "../engine/rules.js";

export const LARGEST_RULE_FILE = 64 * 1024;
export const RULE_FILE_LIMIT = `a rule file is text of up to ${LARGEST_RULE_FILE >> 10} KB`;

/** A key given twice would silently lose its first value. */
function checkKeysOnce({ type, children = [] }: Node): void {
  const keys = type === "object" ? children.map((property) => property.children?.[0].value) : [];
  const twice = keys.find((key, at) => keys.indexOf(key) !== at);
  if (twice !== undefined) throw new InputError(`${quote(twice)} is there twice. Give it once.`);
  children.forEach(checkKeysOnce);
}

function contentsOf(text: string, path: string): unknown {
  const errors: ParseError[] = [];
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

/** `path` stands for the file in messages, and `name` is what its rules are called. */
export function rulesInText(text: string, path: string, name: string): Rules {
  try {
    const contents = contentsOf(text, path);
    return inContext(path, () => houseRules(contents, name));
  } catch (error) {
    throw error instanceof RangeError ? new InputError(`${path} is nested too deeply to be a rule file.`) : error;
  }
}
