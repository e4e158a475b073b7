/** Cards as people type them. */

import { InputError } from "../common/errors.js";
import { unknownName } from "../common/suggest.js";
import { describeValue, isRecord, quote, squeeze } from "../common/text.js";
import type { Card, Standing } from "../engine/agent.js";
import type { Category } from "../engine/boxes.js";
import type { RuleTables } from "../engine/rule-tables.js";
import type { Scorecard } from "../engine/scorecard.js";
import { findBox } from "./box-names.js";
import { checkedCard, YAHTZEE_BONUS } from "./card-check.js";
import { type CardLine, cardLinesIn } from "./card-text.js";

/** Points by filled box, with any Yahtzee bonus; or text such as `ones=3,yahtzee=50,yahtzee-bonus=100`. */
export type CardOption<Box extends string = Category> = (Card<Box> & { "yahtzee-bonus"?: number }) | string;

type Sums = (card: Scorecard) => number[];

const upperBonusOf = ({ tables, upperTotal }: Scorecard): number => tables.upperBonus(upperTotal);
const upperSums: Sums = (card) => [card.upperTotal, card.upperTotal + upperBonusOf(card)];
const lowerSums: Sums = (card) =>
  [0, card.yahtzeeBonus].map((less) => card.total - card.upperTotal - upperBonusOf(card) - less);

/** The lines of a printed card that follow from its boxes, and what each may say. Cards differ in where bonuses go. */
const SUM_LINES: [name: RegExp, sums: Sums][] = [
  [/^(upper(section)?)?bonus(\d+at\d+)?$/, (card) => [upperBonusOf(card)]],
  [/^((total(of)?)?upper(section)?(total|sum|subtotal)?|subtotal)$/, upperSums],
  [/^(total(of)?)?lower(section)?(total|sum|subtotal)?$/, lowerSums],
  [/^(grandtotal|finalscore)$/, (card) => [card.total]],
  [/^(total|sum|score|totalscore)$/, (card) => [card.total, ...upperSums(card), ...lowerSums(card)]],
];

const sumsFor = (name: string): Sums | undefined => SUM_LINES.find(([pattern]) => pattern.test(squeeze(name)))?.[1];
const isYahtzeeBonus = (name: string): boolean => /^(yahtzeebonus|yb)$/.test(squeeze(name));

function checkSum(scorecard: Scorecard, name: string, points: unknown): void {
  const right = (sumsFor(name) as Sums)(scorecard);
  if (right.includes(points as number)) return;
  throw new InputError(
    `The card gives ${quote(name)} as ${quote(points)}, but its boxes make that ${right[0]}. Mend one, or leave the line out.`,
  );
}

function linesOfCard(tables: RuleTables, card: CardOption): CardLine[] {
  const isName = (name: string): boolean =>
    findBox(tables, name) >= 0 || isYahtzeeBonus(name) || sumsFor(name) !== undefined;
  if (typeof card === "string") return cardLinesIn(card, isName);
  if (isRecord(card)) return Object.entries(card);
  throw new InputError(
    `A card is an object such as { ones: 3 }, or text such as "ones=3"; not ${describeValue(card)}.`,
  );
}

/** Reads a card, which may be full, and refuses an impossible one. */
export function parseAnyCard(tables: RuleTables, card: CardOption = {}, yahtzeeBonus = 0): Scorecard {
  const points = new Map<string, unknown>();
  const sums: CardLine[] = [];
  let filled = 0;
  for (const [typed, given] of linesOfCard(tables, card).filter(([, each]) => each != null)) {
    const box = findBox(tables, typed, filled);
    if (box < 0 && sumsFor(typed)) {
      sums.push([typed, given]);
      continue;
    }
    if (box < 0 && !isYahtzeeBonus(typed)) throw unknownName("box", typed, tables.names);
    const name = box < 0 ? YAHTZEE_BONUS : tables.names[box];
    if (points.has(name)) {
      throw new InputError(`The card gives ${name} twice. Give ${box < 0 ? "its total" : "each box"} once.`);
    }
    points.set(name, given);
    if (box >= 0) filled |= 1 << box;
  }
  const scorecard = checkedCard(tables, { card: Object.fromEntries(points), yahtzeeBonus });
  for (const [name, given] of sums) checkSum(scorecard, name, given);
  return scorecard;
}

/** Reads a card that still has a box to fill. */
export function parseCard(tables: RuleTables, card?: CardOption, yahtzeeBonus?: number): Scorecard {
  const scorecard = parseAnyCard(tables, card, yahtzeeBonus);
  if (scorecard.full) {
    throw new InputError(
      `Every box is filled, for a final total of ${scorecard.total}. Leave out the boxes still open.`,
    );
  }
  return scorecard;
}

/** A card as `parseCard` reads it. */
export function cardText({ card, yahtzeeBonus }: Pick<Standing, "card" | "yahtzeeBonus">): string {
  const items = Object.entries(card).map(([name, points]) => `${name}=${points}`);
  return [...items, ...(yahtzeeBonus > 0 ? [`yahtzee-bonus=${yahtzeeBonus}`] : [])].join(",");
}
