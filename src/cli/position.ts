import { InputError } from "../common/errors.js";
import { facesOf } from "../engine/dice.js";
import { type RuleTables, tablesFor } from "../engine/rule-tables.js";
import type { Rules } from "../engine/rules.js";
import type { Scorecard } from "../engine/scorecard.js";
import { parseCard } from "../notation/cards.js";
import { parseRoll } from "../notation/dice.js";
import { parseShortCard } from "../notation/short-card.js";
import { type Args, countOf, flag, text, textsOf } from "./options.js";
import { rulesOf } from "./rules-option.js";

export const SHORT_CARD = {
  open: { ...text("In place of --card: the open boxes, such as ones,full-house,y"), array: true },
  upper: text("With --open: the upper boxes' points so far, without the bonus (0)"),
  total: text("With --open: all points so far. Without it, you get the points to come"),
  "yahtzee-scored": flag("With --open: the Yahtzee box holds points"),
};

/** The card of `--card`, or of `--open` and its companions. */
export function cardOf(args: Args, tables: RuleTables, parse = parseCard): Scorecard {
  if (args.open === undefined) {
    const stray = Object.keys(SHORT_CARD).find((name) => args[name] !== undefined);
    if (stray) throw new InputError(`--${stray} goes with --open. A --card says it already.`);
    return parse(tables, textsOf(args, "card").join());
  }
  if (args.card !== undefined) throw new InputError("--open stands in place of --card. Give one of them.");
  return parseShortCard(tables, {
    open: textsOf(args, "open").join(" "),
    upper: countOf(args, "upper"),
    total: countOf(args, "total"),
    yahtzeeScored: Boolean(args["yahtzee-scored"]),
  });
}

/** Whether the card's total is unknown. */
export const lacksTotal = (args: Args): boolean => args.open !== undefined && args.total === undefined;

export function requireTotal(args: Args, what: string): void {
  if (lacksTotal(args)) throw new InputError(`${what} depends on your score so far. Add --total.`);
}

/** The dice and card that were typed. */
export async function positionOf(
  args: Args,
): Promise<{ rules: Rules; dice: readonly number[]; card: Scorecard; roll: number }> {
  const { rules } = await rulesOf(args);
  const roll = parseRoll(textsOf(args, "dice").join(" "));
  return { rules, dice: facesOf(roll), card: cardOf(args, tablesFor(rules)), roll };
}
