/** A position in words. */

import { listed } from "../common/text.js";
import { hasUpperBonus, type Rules } from "../engine/rules.js";
import { titleOf } from "../notation/box-names.js";
import { rollsLeftText } from "./format.js";

/** The card is given by its filled boxes or by its open ones, whichever are fewer. */
export function positionText(
  { dice, rollsLeft, open, upperTotal = 0 }: { dice: number[]; rollsLeft: number; open: string[]; upperTotal?: number },
  rules: Rules,
): string {
  const filled = rules.boxes.filter((box) => !open.includes(box));
  const [boxes, state] = filled.length < open.length ? [filled, "filled"] : [open, "open"];
  const upper = hasUpperBonus(rules) && upperTotal > 0 ? `, and ${upperTotal} in the upper boxes` : "";
  const card = filled.length === 0 ? "an empty card" : `only ${listed(boxes.map(titleOf), "and")} ${state}${upper}`;
  return `With ${dice.join(" ")}, ${rollsLeftText(rollsLeft)} and ${card}`;
}
