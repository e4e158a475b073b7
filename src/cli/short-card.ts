/** A card given by just what bears on the rest of the game. */

import { InputError } from "../common/errors.js";
import { range, sum, wholeNumber } from "../common/numbers.js";
import { unknownName } from "../common/suggest.js";
import { listWithRanges, quote } from "../common/text.js";
import { boxesIn, firstBox, hasBox, type RuleTables, reachableTotals, YAHTZEE_SCORED } from "../engine/rule-tables.js";
import { Scorecard } from "../engine/scorecard.js";
import { findBox } from "../notation/box-names.js";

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
      "--yahtzee-scored needs a filled box for five alike. Leave out the flag, or take that box out of --open.",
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

function checkUpper(tables: RuleTables, sheet: number, upper: number): void {
  const filled = sheet & tables.upperBoxes;
  const possible = [...(reachableTotals(tables).get(filled) as Set<number>)].sort((a, b) => a - b);
  if (possible.includes(upper)) return;
  const boxes = filled === 0 ? "No upper box is filled, so the upper total is" : `The filled upper boxes can add up to`;
  throw new InputError(
    `--upper cannot be ${quote(upper)}. ${boxes} ${listWithRanges(possible)}. Give it without the bonus.`,
  );
}

function checkTotal({ tables, sheet, upperTotal }: Scorecard, total: number): void {
  const filled = boxesIn(sheet);
  const lower = filled.filter((box) => !tables.isUpper(box));
  const scored = sheet & YAHTZEE_SCORED;
  const upper = upperTotal + tables.upperBonus(upperTotal);
  const least = upper + (scored ? tables.possiblePoints(tables.yahtzeeBox)[1] : 0);
  const most =
    upper +
    sum(lower.map((box) => tables.mostPoints[box])) +
    (scored ? (filled.length - 1) * tables.rules.yahtzeeBonus : 0);
  wholeNumber(total, "With these boxes and this upper total, --total (bonuses included)", least, most);
}

/** Its boxes hold no points. Without a total, it counts from 0, and so gives the points to come. */
export function parseShortCard(tables: RuleTables, { open, upper = 0, total, yahtzeeScored }: ShortCard): Scorecard {
  const card = new Scorecard(tables);
  card.sheet = sheetOf(tables, boxesNamed(tables, open), yahtzeeScored);
  card.turns = boxesIn(card.sheet).length;
  checkUpper(tables, card.sheet, upper);
  card.upperTotal = upper;
  if (total !== undefined) checkTotal(card, total);
  card.total = total ?? 0;
  return card;
}
