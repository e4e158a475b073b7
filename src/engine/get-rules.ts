/** The one check for every way in which rules arrive: by name, as a rule file, or whole. */
import { InputError } from "../common/errors.js";
import { Recent } from "../common/recent.js";
import { isRecord, printable, quote } from "../common/text.js";
import type { Category } from "./boxes.js";
import { checkVersion, extendRules, RULE_KEYS } from "./rule-file.js";
import { builtInRules, ruleSetNamed } from "./rule-sets.js";
import { MOST_OUTCOMES, tablesFor } from "./rule-tables.js";
import { checkKeys, recordOf } from "./rule-values.js";
import { type Rules, type RulesOption, sameGame } from "./rules.js";

/** Frozen rules that have been checked, so that passing them again costs nothing. */
const checked = new WeakMap<object, Rules>();
export const RULE_SETS_KEPT = 8;
/** House rules by their content, so that a caller who writes them out each time does not have them compiled each time. */
const recent = new Recent<Rules>(RULE_SETS_KEPT);
/** `list rules --json` adds the summary. */
const WHOLE_KEYS = [...RULE_KEYS, "name", "summary"];
const LONGEST_NAME = 255;

function checkSolverLimit(rules: Rules): void {
  const tables = tablesFor(rules);
  let count = 0;
  for (const [box, name] of rules.boxes.entries()) {
    count += tables.outcomes(box).length;
    if (count <= MOST_OUTCOMES) continue;
    throw new InputError(
      `With the box ${quote(name)}, the card can pay in more than ${MOST_OUTCOMES} ways, which is the solver's limit. ` +
        'Give some boxes a number for "pays", or list fewer in "boxes".',
    );
  }
}

/** Checks a rule file's contents, or a whole rule set, which has a `name` of its own. */
export function houseRules(contents: unknown, fileName: string): Rules {
  const file = recordOf(contents, "Rules", '{ "extends": "official", "upperBonus": 50 }');
  checkKeys(file, file.name === undefined ? RULE_KEYS : WHOLE_KEYS);
  checkVersion(file);
  if (typeof file.extends !== "string") throw new InputError('"extends" must name a rule set, such as "official".');
  const base = ruleSetNamed(file.extends, ' for "extends"');
  const name = printable(String(file.name ?? fileName))
    .replace(/\s/g, " ")
    .slice(0, LONGEST_NAME);
  // House rules must never pass for a built-in rule set.
  const namesake = builtInRules(name);
  const rules = extendRules(base, namesake ? `${name}-house` : name, file);
  if (namesake && file.name !== undefined && sameGame(rules, namesake)) return namesake;
  return recent.of(JSON.stringify(rules), () => {
    checkSolverLimit(rules);
    checked.set(rules, rules);
    return rules;
  });
}

/** Turns a name or house rules into a whole rule set. */
export function getRules<Box extends string = Category>(option: RulesOption = "official"): Rules<Box> {
  const given: unknown = option;
  if (typeof given === "string") return ruleSetNamed(given) as Rules<string> as Rules<Box>;
  const whole = isRecord(given) && given.name !== undefined;
  const isBuiltIn = whole && builtInRules(String(given.name)) === (given as unknown);
  const rules = isBuiltIn ? (option as Rules) : (checked.get(given as object) ?? houseRules(given, "house"));
  if (whole && Object.isFrozen(given)) checked.set(given, rules);
  return rules as Rules<string> as Rules<Box>;
}
