/** A card given by just what bears on the rest of the game. */

import { InputError } from "../common/errors.js";
import { range, wholeNumber } from "../common/numbers.js";
import { unknownName } from "../common/suggest.js";
import { quote } from "../common/text.js";
import { boxesIn, firstBox, hasBox, type RuleTables } from "../engine/rule-tables.js";
import type { CardState } from "../engine/scorecard.js";
import { Scorecard, stateOfCard } from "../engine/scorecard.js";
import { findBox } from "./box-names.js";
import { totalsOf, whyNoUpperTotal } from "./card-check.js";

export interface ShortCard {
  /** Names, keys or nicknames, as in `ones, full house, y`. */
  open: string;
  upper?: number;
  total?: number;
  yahtzeeScored: boolean;
}

const LONGEST_LIST = 2000;
const MOST_WORDS = 8;

/** A name may have spaces, so the longest run of words that names a box is taken. */
function boxesNamed(tables: RuleTables, text: string): number {
  if (text.length > LONGEST_LIST)
    throw new InputError(`--open is up to ${LONGEST_LIST} characters. List only the open boxes.`);
  let open = 0;
  for (const item of text.split(/[,;\r\n]/)) {
    for (const words = item.split(/\s+/).filter(Boolean); words.length > 0; ) {
      const boxes = range(Math.min(words.length, MOST_WORDS)).map((last) =>
        findBox(tables, words.slice(0, last + 1).join(" "), open),
      );
      const last = boxes.findLastIndex((box) => box >= 0);
      if (last < 0) throw unknownName("box", words.join(" "), tables.names);
      if (hasBox(open, boxes[last]))
        throw new InputError(`--open has ${tables.names[boxes[last]]} twice. Give each box once.`);
      open |= 1 << boxes[last];
      words.splice(0, last + 1);
    }
  }
  if (open === 0) throw new InputError("--open needs at least one box, such as --open ones,chance.");
  return open;
}

function sheetOf(tables: RuleTables, open: number, yahtzeeScored: boolean): number {
  if (yahtzeeScored && (tables.yahtzeeBox < 0 || hasBox(open, tables.yahtzeeBox))) {
    throw new InputError(
      `--yahtzee-scored needs a filled box for ${tables.dice.word} alike. Leave out the flag, or take that box out of --open.`,
    );
  }
  if (yahtzeeScored && tables.mostPoints[tables.yahtzeeBox] === 0)
    throw new InputError(
      `Under these rules the ${tables.names[tables.yahtzeeBox]} box pays 0, so it never scores. Leave out --yahtzee-scored.`,
    );
  const sheet = tables.sheetWithOpen(open, yahtzeeScored);
  if (sheet !== undefined) return sheet;
  if (open & tables.lockedBoxes && !yahtzeeScored) {
    throw new InputError(
      `The ${tables.names[firstBox(open & tables.lockedBoxes)]} box opens only after a Yahtzee. Add --yahtzee-scored, or leave it out.`,
    );
  }
  throw new InputError(
    "These rules fill boxes in order, so no game has just these open. List every box after the first open one.",
  );
}

/** Its boxes hold no points. Without a total, it counts from 0, and so gives the points to come. */
export function parseShortCard(tables: RuleTables, { open, upper = 0, total, yahtzeeScored }: ShortCard): Scorecard {
  const card = new Scorecard(tables);
  card.sheet = sheetOf(tables, boxesNamed(tables, open), yahtzeeScored);
  card.turns = tables.filled(card.sheet).length;
  const why = whyNoUpperTotal(tables, card.sheet, upper);
  if (why) throw new InputError(`--upper cannot be ${quote(upper)}. ${why} Give it without the bonus.`);
  card.upperTotal = upper;
  if (total !== undefined) {
    wholeNumber(total, "With these boxes and this upper total, --total (bonuses included)", ...totalsOf(tables, card));
  }
  card.total = total ?? 0;
  return card;
}

const FIELD = /(?:^|[\s,;]+)(?:--)?(open|upper|total|yahtzee[- ]?scored)(?![\w-])\s*[=:]?/i;

/** Whether text is such as `open=y,c upper=48 total=190`, and no list of boxes with their points. */
export const isShortText = (tables: RuleTables, text: string): boolean =>
  /(^|[\s,;]|--)open(?![\w-])/i.test(text) && !tables.boxNamed.has("open");

export function parseShortText(tables: RuleTables, text: string): CardState {
  const [before, ...parts] = text.trim().split(FIELD);
  const fields = new Map<string, string>();
  for (let at = 0; at < parts.length; at += 2) fields.set(parts[at].toLowerCase().slice(0, 7), parts[at + 1].trim());
  const [upper, total] = [fields.get("upper") ?? "0", fields.get("total") ?? ""];
  const scored = fields.get("yahtzee");
  const isWhole = before === "" && fields.size === parts.length / 2 && /^\d+ \d+$/.test(`${upper} ${total}`);
  if (!isWhole || !/^(true|yes|1|false|no|0|)$/i.test(scored ?? ""))
    throw new InputError(`Write its open boxes and totals as "open=y,c upper=48 total=190"; not ${quote(text)}.`);
  const yahtzeeScored = scored !== undefined && !/^(false|no|0)$/i.test(scored);
  try {
    return stateOfCard(
      parseShortCard(tables, {
        open: fields.get("open") ?? "",
        upper: Number(upper),
        total: Number(total),
        yahtzeeScored,
      }),
    );
  } catch (error) {
    // Here the fields have no dashes.
    throw error instanceof InputError ? new InputError(error.message.replaceAll("--", "")) : error;
  }
}

export function shortText(tables: RuleTables, { sheet, upperTotal, total }: CardState): string {
  const open = boxesIn(tables.unfilled(sheet)).map((box) => tables.names[box]);
  return `open=${open.join()} upper=${upperTotal} total=${total}${tables.hasScored(sheet) ? " yahtzee-scored" : ""}`;
}
