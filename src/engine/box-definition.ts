/** Checks a box as a rule file defines it, and writes it in one standard form, so that equal boxes compare equal. */
import { InputError } from "../common/errors.js";
import { wholeNumber } from "../common/numbers.js";
import { printable, quote, squeeze } from "../common/text.js";
import { type BoxDefinition, boxPoints, meets, type Needs } from "./boxes.js";
import { FACES, MOST_DICE, NUMBERS, rollsOf } from "./dice.js";
import { checkKeys, listOf, oneOf, recordOf } from "./rule-values.js";
import { MOST_POINTS } from "./rules.js";

const LONGEST_NAME = 30;
const NEEDS = ["groups", "runs", "faces", "sum"];

/** Names that mean something else wherever a box's name can stand. The list is fixed, so that no card stops working. */
const RESERVED = {
  "a column of games.csv": "agent game total upper-bonus yahtzee-bonus",
  "a parameter of heuristic": "pace spread extra-yahtzee",
  "a command of play": "help card hint quit q exit back roll r reroll finish f review undo keep",
  "special to JavaScript": "__proto__",
};

export function checkBoxName(name: string): void {
  const plain = printable(name) === name && /^(?!\{)[^\s=:,;]+( [^\s=:,;]+)*$/.test(name) && /\p{L}/u.test(name);
  if (!plain || name.length > LONGEST_NAME) {
    throw new InputError(
      `A box's name is up to ${LONGEST_NAME} printable characters, with a letter and none of = : , ;`,
    );
  }
  for (const [use, names] of Object.entries(RESERVED)) {
    if (names.split(" ").some((each) => squeeze(each) === squeeze(name)))
      throw new InputError(`That name is ${use}. Choose another.`);
  }
}

const numbersIn = (value: unknown, key: string, example: string, least: number, most: number): number[] =>
  listOf(value, key, example).map((each) => wholeNumber(each, `Each of "${key}"`, least, most));

function runOf(value: unknown): string {
  const run = typeof value === "string" || typeof value === "number" ? String(value).replace(/[\s,-]/g, "") : "";
  if (/^[1-6]{1,6}$/.test(run)) return [...run].sort().join("");
  throw new InputError(`Each of "runs" is up to six faces from 1 to 6, such as "1234"; not ${quote(value)}.`);
}

function sumRange(value: unknown): number[] {
  const ends = numbersIn(value, "sum", "[5, 15]", 0, MOST_POINTS);
  if (ends.length === 2) return ends;
  throw new InputError(`"sum" is the least and the most, such as [5, 15]; not ${quote(value)}.`);
}

function needsOf(value: unknown): Needs | undefined {
  const needs = recordOf(value ?? {}, '"needs"', '{ "groups": [3, 2] }');
  checkKeys(needs, [...NEEDS, "sameFace"]);
  const [kind, other] = NEEDS.filter((key) => needs[key] !== undefined);
  if (other) throw new InputError(`"needs" takes only one of "${kind}" and "${other}".`);
  if (needs.sameFace !== undefined && (kind !== "groups" || typeof needs.sameFace !== "boolean")) {
    throw new InputError('"sameFace" is true or false, and goes with "groups".');
  }
  if (kind === "runs") return { runs: [...new Set(listOf(needs.runs, kind, '["1234", "2345"]').map(runOf))].sort() };
  if (kind === "faces") return { faces: [...new Set(numbersIn(needs.faces, kind, "[2, 4, 6]", 1, FACES))].sort() };
  if (kind === "sum") return { sum: sumRange(needs.sum) };
  if (kind === undefined) return undefined;
  const groups = numbersIn(needs.groups, kind, "[3, 2]", 1, MOST_DICE).sort((a, b) => b - a);
  return needs.sameFace && groups.length > 1 ? { groups, sameFace: true } : { groups };
}

function paysOf(pays: unknown): BoxDefinition["pays"] {
  if (typeof pays === "number") return wholeNumber(pays, '"pays"', 0, MOST_POINTS);
  return oneOf(pays, "pays", ["all-dice", "matching-dice"] as const, "a number, ");
}

export function boxDefinitionOf(value: unknown): BoxDefinition {
  const box = recordOf(value, "A box", '{ "needs": { "groups": [3] }, "pays": "all-dice" }');
  checkKeys(box, ["needs", "pays", "plus", "firstRoll"]);
  const needs = needsOf(box.needs);
  const pays = paysOf(box.pays);
  const plus = wholeNumber(box.plus ?? 0, '"plus"', 0, MOST_POINTS);
  const firstRoll = wholeNumber(box.firstRoll ?? 0, '"firstRoll"', 0, MOST_POINTS);
  return { ...(needs && { needs }), pays, ...(plus > 0 && { plus }), ...(firstRoll > 0 && { firstRoll }) };
}

/** Refuses a box that this many dice can never meet, or for which they could be paid too much. */
export function checkBoxFor(dice: number, box: BoxDefinition): void {
  const rolls = rollsOf(dice);
  // Dice alike come first and runs last, so a search from both ends is soon over.
  if (!rolls.some((faces, at) => meets(box, faces) || meets(box, rolls[rolls.length - 1 - at])))
    throw new InputError(
      `No roll of ${NUMBERS[dice]} dice meets "needs": ${quote(box.needs)}. Change that, or leave the box out of "boxes".`,
    );
  const added = (box.plus ?? 0) + (box.firstRoll ?? 0);
  if (added + (typeof box.pays === "number" ? box.pays : dice * FACES) <= MOST_POINTS) return;
  const most = Math.max(...rolls.map((faces) => boxPoints(box, faces, true)));
  const keys = box.firstRoll ? '"pays", "plus" and "firstRoll"' : '"pays" and "plus"';
  if (most > MOST_POINTS) throw new InputError(`${keys} come to ${most}, but a box pays at most ${MOST_POINTS}.`);
}
