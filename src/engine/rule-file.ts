/** Makes a whole rule set from a base and the contents of a rule file. Every rule set is made here, built-in or not. */
import { InputError, inContext } from "../common/errors.js";
import { wholeNumber } from "../common/numbers.js";
import { unknownName } from "../common/suggest.js";
import { listed, quote, squeeze } from "../common/text.js";
import { boxDefinitionOf, checkBoxFor, checkBoxName } from "./box-definition.js";
import { type BoxDefinition, type Category, faceOfBox, needsAllAlike, UPPER_NAMES } from "./boxes.js";
import { FEWEST_DICE, MOST_DICE, MOST_ROLLS } from "./dice.js";
import { listOf, oneOf, recordOf } from "./rule-values.js";
import { definitionOf, HIGHEST_THRESHOLD, isLocked, MOST_BOXES, type Rules, type Settings } from "./rules.js";

const VERSIONS = [1, 2, 3];
const LARGEST_BONUS = 500;
/** The keys that later versions added, each with its version. */
const LATER_KEYS = { boxes: 2, define: 2, rolls: 2, order: 2, dice: 3 };
export const RULE_KEYS = [
  "version",
  "extends",
  "upperThreshold",
  "upperBonus",
  "yahtzeeBonus",
  "joker",
  ...Object.keys(LATER_KEYS),
];

type Contents = Record<string, unknown>;
type Card = Pick<Rules, "boxes" | "define">;

const sameName = (typed: string) => (name: string) => squeeze(name) === squeeze(typed);

export function checkVersion(file: Contents): void {
  const { version } = file;
  if (version === undefined) return;
  if (typeof version !== "number" || !VERSIONS.includes(version))
    throw new InputError(
      `"version" is ${quote(version)}, but this release reads only the numbers ${listed(VERSIONS, "and")}.`,
    );
  for (const [key, since] of Object.entries(LATER_KEYS))
    if (file[key] !== undefined && version < since) throw new InputError(`"${key}" needs "version": ${since}.`);
}

/** The boxes that a file defines, under the names that its base has for them. */
function definedBoxes(base: Card, define: unknown): Map<string, BoxDefinition> {
  const defined = new Map<string, BoxDefinition>();
  for (const [typed, value] of Object.entries(recordOf(define, '"define"', '{ "any": { "pays": "all-dice" } }'))) {
    inContext(`The box ${quote(typed)} in "define"`, () => {
      if (UPPER_NAMES.some(sameName(typed)))
        throw new InputError("The upper boxes cannot be changed. Give yours another name.");
      if ([...defined.keys()].some(sameName(typed))) throw new InputError("It is there twice. Define it once.");
      if (defined.size >= 4 * MOST_BOXES) throw new InputError(`A file defines up to ${4 * MOST_BOXES} boxes.`);
      checkBoxName(typed);
      defined.set(base.boxes.find(sameName(typed)) ?? typed, boxDefinitionOf(value));
    });
  }
  return defined;
}

function listedBoxes(given: unknown, known: string[]): string[] {
  const boxes = listOf(given, "boxes", '["sixes", "chance"]').map((typed) => {
    const name = typeof typed === "string" ? known.find(sameName(typed)) : undefined;
    if (name === undefined)
      throw unknownName(
        'box in "boxes",',
        typeof typed === "string" ? typed : quote(typed),
        known,
        ', or add it to "define"',
      );
    return name;
  });
  const twice = boxes.find((name, at) => boxes.indexOf(name) !== at);
  if (twice) throw new InputError(`"boxes" has ${quote(twice)} twice. List it once.`);
  return boxes;
}

function cardOf(base: Rules, dice: number, { boxes: given, define = {} }: Contents): Card {
  const defined = definedBoxes(base, define);
  const all = [...new Set([...base.boxes, ...defined.keys()])];
  const boxes = given === undefined ? all : listedBoxes(given, [...new Set([...UPPER_NAMES, ...all])]);
  if (boxes.length > MOST_BOXES) {
    throw new InputError(
      `A card has up to ${MOST_BOXES} boxes, and ${quote(boxes[MOST_BOXES])} is one too many. List fewer in "boxes".`,
    );
  }
  const lower = boxes.filter((name) => faceOfBox(name) === 0);
  const definitions = lower.map((name) => {
    const box = defined.get(name) ?? (definitionOf(base, name) as BoxDefinition);
    const where = defined.has(name) ? 'in "define"' : `of ${base.name}`;
    if (defined.has(name) || dice !== base.dice)
      inContext(`The box ${quote(name)} ${where}`, () => checkBoxFor(dice, box));
    return [name, box];
  });
  return { boxes: boxes as Category[], define: Object.fromEntries(definitions) };
}

type Layout = Card & Pick<Rules, "extends" | "order" | "dice">;

/** What keeps a card from having a Yahtzee, if anything does. */
function yahtzeeObstacle(card: Layout): string | undefined {
  if (card.dice !== 5) return "five dice";
  return needsAllAlike(definitionOf(card, "yahtzee"), 5) ? undefined : 'a "yahtzee" box for five alike';
}

/** What keeps a card from having a Joker or a Yahtzee bonus, if anything does. */
function jokerObstacle(card: Layout): string | undefined {
  if (yahtzeeObstacle(card)) return yahtzeeObstacle(card);
  const missing = UPPER_NAMES.find((name) => !card.boxes.includes(name));
  if (missing) return `all six upper boxes, "${missing}" too`;
  if (card.boxes.some((name) => isLocked(card, name))) return "a card without bonus boxes";
  return card.order === "top-down" ? '"order": "any"' : undefined;
}

function jokerSettings(base: Rules, card: Layout, file: Contents): Pick<Settings, "yahtzeeBonus" | "joker"> {
  const obstacle = jokerObstacle(card);
  const inherited = obstacle ? { yahtzeeBonus: 0, joker: "none" } : base;
  const { yahtzeeBonus = inherited.yahtzeeBonus, joker = inherited.joker } = file;
  const settings = {
    yahtzeeBonus: wholeNumber(yahtzeeBonus, '"yahtzeeBonus"', 0, LARGEST_BONUS),
    joker: oneOf(joker, "joker", ["forced", "free", "none"] as const),
  };
  const asked = settings.joker !== "none" ? "joker" : settings.yahtzeeBonus > 0 && "yahtzeeBonus";
  if (!obstacle || !asked) return settings;
  const subject = (file.boxes ?? file.order ?? file.dice) === undefined ? base.name : "This card";
  throw new InputError(`${subject} takes no "${asked}", which needs ${obstacle}. Remove that key.`);
}

function checkLocks(card: Layout): void {
  const locked = card.boxes.find((name) => isLocked(card, name));
  const obstacle = yahtzeeObstacle(card) ?? (card.order === "top-down" && '"order": "any"');
  if (locked && obstacle) throw new InputError(`The box "${locked}" needs ${obstacle}. Leave it out of "boxes".`);
}

function frozen<T>(value: T): T {
  if (typeof value === "object" && value !== null) for (const inner of Object.values(value)) frozen(inner);
  return Object.freeze(value);
}

export function extendRules(base: Rules, name: string, file: Contents): Rules {
  const {
    upperThreshold = base.upperThreshold,
    upperBonus = base.upperBonus,
    rolls = base.rolls,
    order = base.order,
  } = file;
  const dice = wholeNumber(file.dice === undefined ? base.dice : file.dice, '"dice"', FEWEST_DICE, MOST_DICE);
  const card = {
    extends: base.extends,
    dice,
    ...cardOf(base, dice, file),
    order: oneOf(order, "order", ["any", "top-down"] as const),
  };
  checkLocks(card);
  return frozen({
    name,
    extends: base.extends,
    upperThreshold: wholeNumber(upperThreshold, '"upperThreshold"', 1, HIGHEST_THRESHOLD),
    upperBonus: wholeNumber(upperBonus, '"upperBonus"', 0, LARGEST_BONUS),
    ...jokerSettings(base, card, file),
    boxes: card.boxes,
    define: card.define,
    dice,
    rolls: wholeNumber(rolls, '"rolls"', 1, MOST_ROLLS),
    order: card.order,
  });
}
