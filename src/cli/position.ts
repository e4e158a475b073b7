import { facesOf } from "../engine/dice.js";
import { parseCard, parseRoll } from "../engine/notation.js";
import { tablesFor } from "../engine/rule-tables.js";
import type { Rules } from "../engine/rules.js";
import type { Scorecard } from "../engine/scorecard.js";
import { type Args, textsOf } from "./options.js";
import { rulesOf } from "./rules-option.js";

/** The dice and card that were typed. */
export async function positionOf(
  args: Args,
): Promise<{ rules: Rules; dice: readonly number[]; card: Scorecard; roll: number }> {
  const { rules } = await rulesOf(args);
  const roll = parseRoll(textsOf(args, "dice").join(" "));
  return { rules, dice: facesOf(roll), card: parseCard(tablesFor(rules), textsOf(args, "card").join()), roll };
}
