import { sum } from "../common/numbers.js";
import { type BoxDefinition, type Category, faceOfBox } from "./boxes.js";

export type RuleSetName =
  | "official"
  | "free-joker"
  | "basic"
  | "sixteen-box"
  | "yatzy"
  | "yacht"
  | "yacht-dice"
  | "kniffel"
  | "generala"
  | "maxi-yatzy";

export interface Settings {
  /** The upper total that earns the upper bonus. */
  readonly upperThreshold: number;
  readonly upperBonus: number;
  /** Paid for each five alike rolled once the `yahtzee` box has scored. */
  readonly yahtzeeBonus: number;
  readonly joker: "forced" | "free" | "none";
}

export interface CardSettings {
  /** Every box of the card but `ones` to `sixes`. */
  readonly define: Readonly<Record<string, BoxDefinition>>;
  /** How many there are: 2 to 6. */
  readonly dice: number;
  /** In a turn: 1 to 4. */
  readonly rolls: number;
  /** Under `top-down`, only the first open box may be filled. */
  readonly order: "any" | "top-down";
}

/** A whole rule set. */
export interface Rules<Box extends string = Category> extends Settings, CardSettings {
  readonly name: string;
  /** The built-in rule set that it is made from. */
  readonly extends: RuleSetName;
  /** The boxes, in card order. */
  readonly boxes: readonly Box[];
}

/** The contents of a rule file. */
export interface HouseRules extends Partial<Settings>, Partial<CardSettings> {
  readonly version?: 1 | 2 | 3;
  readonly extends: RuleSetName;
  readonly boxes?: readonly string[];
}

/** A built-in rule set's name, house rules, or the `rules` of an agent's setup or of a result. */
export type RulesOption = RuleSetName | HouseRules | Rules<string>;

/** Six dice of each face. */
export const HIGHEST_THRESHOLD = 126;
export const MOST_BOXES = 20;
export const MOST_POINTS = 200;

export const definitionOf = ({ define }: Pick<Rules, "define">, name: string): BoxDefinition | undefined =>
  Object.hasOwn(define, name) ? define[name] : undefined;

/** Such a box opens only after a scored Yahtzee, and after the locked boxes above it. No rule file can make one. */
export const isLocked = (rules: Pick<Rules, "extends">, name: string): boolean =>
  rules.extends === "sixteen-box" && /^bonus-yahtzee-[123]$/.test(name);

/** Whether there is an upper bonus that the card's upper boxes can earn. */
export const hasUpperBonus = ({ upperBonus, upperThreshold, boxes, dice }: Rules): boolean =>
  upperBonus > 0 && dice * sum(boxes.map(faceOfBox)) >= upperThreshold;

/** All of a rule set but its name, as text. */
export function gameOf(rules: Rules): string {
  const { upperThreshold, upperBonus, yahtzeeBonus, joker, dice, rolls, order, boxes } = rules;
  const card = boxes.map((name) => [name, definitionOf(rules, name), isLocked(rules, name)]);
  return JSON.stringify([upperThreshold, upperBonus, yahtzeeBonus, joker, dice, rolls, order, card]);
}

/** Whether two checked rule sets differ in nothing but their names. */
export const sameGame = (a: Rules, b: Rules): boolean => gameOf(a) === gameOf(b);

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
  const { boxes, dice, rolls, order } = rules;
  const parts = [
    boxes.length === 1 ? "1 box" : `${boxes.length} boxes`,
    ...(dice === 5 ? [] : [`${dice} dice`]),
    ...(rolls === 3 ? [] : [rolls === 1 ? "1 roll" : `${rolls} rolls`]),
    ...(order === "top-down" ? [order] : []),
    hasUpperBonus(rules) ? `bonus ${rules.upperBonus} at ${rules.upperThreshold}` : "no upper bonus",
    ...(rules.yahtzeeBonus > 0 ? [`Yahtzee bonus ${rules.yahtzeeBonus}`] : []),
    `${rules.joker === "none" ? "no" : rules.joker} Joker`,
  ];
  return `${rules.name} (${parts.join(", ")})`;
}
