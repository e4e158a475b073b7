import { InputError } from "../common/errors.js";
import { wholeNumber } from "../common/numbers.js";
import { unknownName } from "../common/suggest.js";
import { quote } from "../common/text.js";
import { type Box, type Category, CLASSIC_BOXES, SIXTEEN_BOXES, YATZY_BOXES } from "./boxes.js";

export type RuleSetName = "official" | "free-joker" | "basic" | "sixteen-box" | "yatzy";

interface Settings {
  /** The upper total that earns the upper bonus. */
  readonly upperThreshold: number;
  readonly upperBonus: number;
  /** Paid for each five alike rolled once the `yahtzee` box holds 50. */
  readonly yahtzeeBonus: number;
  readonly joker: "forced" | "free" | "none";
}

/** A whole rule set. */
export interface Rules extends Settings {
  readonly name: string;
  /** The built-in rule set whose scorecard is used. */
  readonly extends: RuleSetName;
  /** The boxes, in card order. */
  readonly boxes: readonly Category[];
}

/** The contents of a rule file. */
export interface HouseRules extends Partial<Settings> {
  readonly version?: 1;
  readonly extends: RuleSetName;
}

/** A built-in rule set's name, house rules, or the `rules` of an agent's setup or of a result. */
export type RulesOption = RuleSetName | HouseRules | Rules;

export const HIGHEST_THRESHOLD = 105;
const LARGEST_BONUS = 500;
const JOKERS = ["forced", "free", "none"] as const;
const SETTINGS = ["upperThreshold", "upperBonus", "yahtzeeBonus", "joker"] as const;

function ruleSet(name: RuleSetName, card: readonly Box[], changes: Partial<Settings>, summary: string) {
  const settings: Settings = { upperThreshold: 63, upperBonus: 35, yahtzeeBonus: 0, joker: "none", ...changes };
  const boxes = Object.freeze(card.map((box) => box.name));
  const rules: Rules = Object.freeze({ name, extends: name, ...settings, boxes });
  return { rules, card, summary };
}

export const RULE_SETS = [
  ruleSet(
    "official",
    CLASSIC_BOXES,
    { yahtzeeBonus: 100, joker: "forced" },
    "Upper bonus 35, 100 per extra Yahtzee, forced Joker",
  ),
  ruleSet(
    "free-joker",
    CLASSIC_BOXES,
    { yahtzeeBonus: 100, joker: "free" },
    "As official, but a Joker may go in any open box",
  ),
  ruleSet("basic", CLASSIC_BOXES, { upperBonus: 0 }, "The 13 boxes alone: no bonuses and no Joker"),
  ruleSet("sixteen-box", SIXTEEN_BOXES, {}, "A Yahtzee opens three more boxes worth 100; no Joker"),
  ruleSet("yatzy", YATZY_BOXES, { upperBonus: 50 }, "Scandinavian: 15 boxes with pairs, upper bonus 50"),
];

export function ruleSetNamed(typed: string, more = ""): (typeof RULE_SETS)[number] {
  const name = typed
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, "-");
  const found = RULE_SETS.find(({ rules }) => rules.name === (name === "yahtzee" ? "official" : name));
  if (found) return found;
  throw unknownName(
    "rule set",
    typed,
    RULE_SETS.map(({ rules }) => rules.name),
    more,
  );
}

function jokerOf(value: unknown): Settings["joker"] {
  const joker = JOKERS.find((name) => typeof value === "string" && name === value.trim().toLowerCase());
  if (joker) return joker;
  throw new InputError(`"joker" must be "forced", "free" or "none", not ${quote(value)}.`);
}

function withSettings(base: Rules, name: string, changes: Record<string, unknown>): Rules {
  const setting = (key: keyof Settings): unknown => (changes[key] === undefined ? base[key] : changes[key]);
  const rules: Rules = {
    ...base,
    name,
    upperThreshold: wholeNumber(setting("upperThreshold"), '"upperThreshold"', 1, HIGHEST_THRESHOLD),
    upperBonus: wholeNumber(setting("upperBonus"), '"upperBonus"', 0, LARGEST_BONUS),
    yahtzeeBonus: wholeNumber(setting("yahtzeeBonus"), '"yahtzeeBonus"', 0, LARGEST_BONUS),
    joker: jokerOf(setting("joker")),
  };
  return name === base.name && sameGame(rules, base) ? base : Object.freeze(rules);
}

/** Checks the contents of a rule file. */
export function houseRules(contents: unknown, name: string): Rules {
  if (typeof contents !== "object" || contents === null || Array.isArray(contents)) {
    throw new InputError('Rules must be an object, such as { "extends": "official", "upperBonus": 50 }.');
  }
  const file = contents as Record<string, unknown>;
  const keys = ["version", "extends", ...SETTINGS];
  for (const key of Object.keys(file)) if (!keys.includes(key)) throw unknownName("key", key, keys);
  if (file.version !== undefined && file.version !== 1) {
    throw new InputError(`"version" is ${quote(file.version)}, but this release reads only the number 1.`);
  }
  if (typeof file.extends !== "string") throw new InputError('"extends" must name a rule set, such as "official".');
  const base = ruleSetNamed(file.extends, ' for "extends"');
  const refused = ["joker", "yahtzeeBonus"].find((key) => file[key] !== undefined);
  if (refused && base.card !== CLASSIC_BOXES) {
    throw new InputError(`${base.rules.name} takes no "${refused}". Remove that key, or extend official.`);
  }
  return withSettings(base.rules, name, file);
}

/** Whether two rule sets differ in nothing but their names. */
export const sameGame = (a: Rules, b: Rules): boolean =>
  a.boxes.join() === b.boxes.join() && SETTINGS.every((key) => a[key] === b[key]);

/** Turns a name or house rules into a whole rule set. */
export function getRules(option: RulesOption = "official"): Rules {
  if (typeof option === "string") return ruleSetNamed(option).rules;
  if (typeof option !== "object" || option === null || !("boxes" in option)) return houseRules(option, "house");
  const checked = withSettings(ruleSetNamed(String(option.extends)).rules, String(option.name), { ...option });
  return Object.isFrozen(option) ? option : checked;
}

/** Builds something once for each rule set, and lets it go with the rule set. */
export function oncePerRules<T>(build: (rules: Rules) => T): (rules: Rules) => T {
  const built = new WeakMap<Rules, T>();
  return (rules) => {
    if (!built.has(rules)) built.set(rules, build(rules));
    return built.get(rules) as T;
  };
}

/** The rules in force, in a line. */
export function describeRules(rules: Rules): string {
  const parts = [
    `${rules.boxes.length} boxes`,
    rules.upperBonus > 0 ? `bonus ${rules.upperBonus} at ${rules.upperThreshold}` : "no upper bonus",
    ...(rules.yahtzeeBonus > 0 ? [`Yahtzee bonus ${rules.yahtzeeBonus}`] : []),
    `${rules.joker === "none" ? "no" : rules.joker} Joker`,
  ];
  return `${rules.name} (${parts.join(", ")})`;
}
