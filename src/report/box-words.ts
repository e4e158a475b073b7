/** A card in words: what each box needs and pays. */
import { faceOfBox, type Needs } from "../engine/boxes.js";
import { definitionOf, isLocked, type Rules } from "../engine/rules.js";

const COUNTS = ["", "any die", "a pair", "three alike", "four alike", "five alike"];
const either = (words: readonly (string | number)[]): string => words.join(", ").replace(/, (?=[^,]*$)/, " or ");

function needsText(needs: Needs | undefined): string {
  if (!needs) return "any dice";
  if ("runs" in needs) return either(needs.runs);
  if ("faces" in needs) return `every die ${either(needs.faces)}`;
  if ("sum" in needs) return `a sum from ${needs.sum[0]} to ${needs.sum[1]}`;
  const groups = needs.groups.map((size) => COUNTS[size]).join(" and ");
  return needs.groups.length === 1 ? groups : `${groups}, ${needs.sameFace ? "any faces" : "faces differ"}`;
}

/** Its name, what it needs and what it pays. */
export function boxRow(rules: Rules, name: string): string[] {
  const box = definitionOf(rules, name);
  if (!box) return [name, "any dice", `the ${faceOfBox(name)}s`];
  const pays = String(box.pays).replace("-", " ") + (box.plus ? ` + ${box.plus}` : "");
  return [name, needsText(box.needs) + (isLocked(rules, name) ? ", after a Yahtzee" : ""), pays];
}

const JOKER = "Five alike is a Joker once its own box is filled.";
const JOKERS = {
  forced: `${JOKER} It must go in the upper box of its face if that is open, and else in a lower box, where it meets any need. With none of those open, it is a 0 in an upper box.`,
  free: `${JOKER} It may go in any open box, and meets any need there if the upper box of its face is filled.`,
  none: undefined,
};

export const jokerText = ({ joker }: Rules): string | undefined => JOKERS[joker];
