/** A card in words: what each box needs and pays. */
import { listed } from "../common/text.js";
import { faceOfBox, type Needs } from "../engine/boxes.js";
import { definitionOf, isLocked, type Rules } from "../engine/rules.js";

const COUNTS = ["", "any die", "a pair", "three alike", "four alike", "five alike", "six alike"];

function needsText(needs: Needs | undefined): string {
  if (!needs) return "any dice";
  if ("runs" in needs) return listed(needs.runs, "or");
  if ("faces" in needs) return `every die ${listed(needs.faces, "or")}`;
  if ("sum" in needs) return `a sum from ${needs.sum[0]} to ${needs.sum[1]}`;
  const groups = needs.groups.map((size) => COUNTS[size]).join(" and ");
  return needs.groups.length === 1 ? groups : `${groups}, ${needs.sameFace ? "any faces" : "faces differ"}`;
}

/** Its name, what it needs and what it pays. */
export function boxRow(rules: Rules, name: string): string[] {
  const box = definitionOf(rules, name);
  if (!box) return [name, "any dice", `the ${faceOfBox(name)}s`];
  const atOnce = box.firstRoll ? `, + ${box.firstRoll} on the first roll` : "";
  const pays = String(box.pays).replace("-", " ") + (box.plus ? ` + ${box.plus}` : "") + atOnce;
  return [name, needsText(box.needs) + (isLocked(rules, name) ? ", after a Yahtzee" : ""), pays];
}

const JOKER = "With Yahtzee filled, five alike is a Joker";
const JOKERS = {
  forced: `${JOKER}: it goes in its upper box if that is open, else in a lower box for full points, else anywhere for 0.`,
  free: `${JOKER}: it may go in any open box, for full points if its upper box is filled.`,
  none: undefined,
};

export const jokerText = ({ joker }: Rules): string | undefined => JOKERS[joker];
