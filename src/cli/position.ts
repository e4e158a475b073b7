/** A position as `score`, `advise` and `odds` take it. */

import { aimAndTurn } from "../agents/adviser.js";
import { badInput, InputError } from "../common/errors.js";
import { option } from "../common/phrase.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { tablesFor } from "../engine/rule-tables.js";
import type { Rules } from "../engine/rules.js";
import type { Scorecard } from "../engine/scorecard.js";
import { parseCard } from "../notation/cards.js";
import { parseRoll } from "../notation/dice.js";
import { parseShortCard } from "../notation/short-card.js";
import type { Aim, Turn } from "../solver/aims/aim.js";
import { USUAL_ENDGAME } from "../solver/aims/win.js";
import type { Values } from "./command.js";
import { anyText, flag, grouped, texts, whole } from "./command.js";
import type { RULES } from "./options.js";
import { rulesOf } from "./options.js";

const MOST_OPPONENTS = 16;

export const DICE_GIVEN = { dice: texts("The faces: 53553, 5,3,5,5,3 or 5 3 5 5 3") };
export const CARD = { card: anyText("The filled boxes, such as ones=3,yahtzee=50", "empty") };

export const SHORT_CARD = grouped("In place of --card", {
  open: texts("The boxes that are still open, such as ones,full-house,y"),
  upper: whole("The points in the upper boxes, without the bonus", "0"),
  total: whole("All your points so far"),
  yahtzeeScored: flag("The Yahtzee box holds points"),
});

export const OPPONENTS = {
  opponents: texts('Play to beat these: cards, final scores, or as "open=y,c upper=48 total=190"'),
  endgame: whole(
    "With one --opponent, the chance is exact when each of you has at most this many boxes open",
    String(USUAL_ENDGAME),
  ),
};

type CardArgs = Values<typeof CARD> & Partial<Values<typeof SHORT_CARD>>;

/** The card of `--card`, or of `--open` and its companions. */
export function cardOf(args: CardArgs, tables: RuleTables, parse = parseCard): Scorecard {
  const { card, open = [], upper, total, yahtzeeScored = false } = args;
  if (open.length === 0) {
    const stray = Object.entries({ upper, total, yahtzeeScored }).find(
      ([, value]) => value !== undefined && value !== false,
    );
    if (stray) throw badInput`${option(stray[0])} goes with --open. A --card says it already.`;
    return parse(tables, card ?? "");
  }
  if (card !== undefined) throw new InputError("--open stands in place of --card. Give one of them.");
  return parseShortCard(tables, { open: open.join(" "), upper, total, yahtzeeScored });
}

/** Whether the card's total is unknown. */
export const lacksTotal = ({ open = [], total }: CardArgs): boolean => open.length > 0 && total === undefined;

export function requireTotal(args: CardArgs, what: string): void {
  if (lacksTotal(args)) throw new InputError(`${what} depends on your score so far. Add --total.`);
}

/** The aim of `--target` or `--opponent`. Final scores may come several to a word, and one card as several words. */
export function aimOf(
  { target, endgame, opponents: typed }: Values<typeof OPPONENTS> & { target?: number },
  card: Scorecard,
): [Aim, Turn] {
  // A shell splits the card `ones=3, twos=6` in two.
  const joined: string[] = [];
  for (const each of typed) {
    const goesOn =
      /=.*[,;]$/.test(joined.at(-1) ?? "") || (joined.length > 0 && /^(upper=|total=|yahtzee-scored$)/i.test(each));
    joined.push(goesOn ? `${joined.pop()} ${each}` : each);
  }
  const opponents = joined.flatMap((each) =>
    /^\d+([\s,;]+\d+)+$/.test(each.trim()) ? each.trim().split(/\D+/) : [each],
  );
  if (opponents.length > MOST_OPPONENTS)
    throw new InputError(`Give up to ${MOST_OPPONENTS} opponents, each card in quotes.`);
  return aimAndTurn(card.tables, card, { target, endgame, opponents, aim: opponents.length > 0 ? "win" : "mean" });
}

/** The dice and card that were typed. */
export async function positionOf(
  args: CardArgs & Values<typeof RULES & typeof DICE_GIVEN>,
): Promise<{ rules: Rules; dice: readonly number[]; card: Scorecard; roll: number }> {
  const { rules } = await rulesOf(args);
  const tables = tablesFor(rules);
  const roll = parseRoll(tables, args.dice.join(" "));
  return { rules, dice: tables.dice.faces[roll], card: cardOf(args, tables), roll };
}
