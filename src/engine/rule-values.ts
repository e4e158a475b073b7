/** Checks the single values of a rule file. Each message names its key. */

import { InputError } from "../common/errors.js";
import { unknownName } from "../common/suggest.js";
import { describeValue, isRecord, listed, quote, squeeze } from "../common/text.js";

const LONGEST_LIST = 64;

export function checkKeys(object: object, keys: readonly string[]): void {
  for (const key of Object.keys(object)) if (!keys.includes(key)) throw unknownName("key", key, keys);
}

export function oneOf<Word extends string>(value: unknown, key: string, words: readonly Word[], more = ""): Word {
  const word = words.find((each) => typeof value === "string" && squeeze(each) === squeeze(value));
  if (word) return word;
  const choices = listed(
    words.map((each) => `"${each}"`),
    "or",
  );
  throw new InputError(`"${key}" must be ${more}${choices}, not ${quote(value)}.`);
}

export function listOf(value: unknown, key: string, example: string): unknown[] {
  if (Array.isArray(value) && value.length > 0 && value.length <= LONGEST_LIST) return value;
  throw new InputError(`"${key}" must be a list of up to ${LONGEST_LIST}, such as ${example}; not ${quote(value)}.`);
}

export function recordOf(value: unknown, key: string, example: string): Record<string, unknown> {
  if (isRecord(value)) return value;
  throw new InputError(`${key} must be an object, such as ${example}; not ${describeValue(value)}.`);
}
