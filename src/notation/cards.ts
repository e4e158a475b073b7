/** Cards as people type them. */

import { InputError } from "../common/errors.js";
import { wholeNumber } from "../common/numbers.js";
import { unknownName } from "../common/suggest.js";
import { describeValue, isRecord, listWithRanges, quote, squeeze } from "../common/text.js";
import type { Card, Standing } from "../engine/agent.js";
import type { Category } from "../engine/boxes.js";
import { boxesIn, hasBox, type RuleTables, YAHTZEE_SCORED } from "../engine/rule-tables.js";
import { Scorecard } from "../engine/scorecard.js";
import { findBox } from "./box-names.js";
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

function writeBox(scorecard: Scorecard, typed: string, points: unknown): void {
  const { tables } = scorecard;
  const box = findBox(tables, typed, scorecard.sheet);
  if (box < 0) throw unknownName("box", typed, tables.names);
  const name = tables.names[box];
  if (hasBox(scorecard.sheet, box)) throw new InputError(`The card gives ${name} twice. Give each box once.`);
  const possible = tables.possiblePoints(box);
  if (!possible.includes(points as number)) {
    const [most, { yahtzeeBonus }] = [tables.mostPoints[box], tables.rules];
    const withBonus = box === tables.yahtzeeBox && yahtzeeBonus > 0 && (points as number) > most;
    const fix = withBonus ? ` Give the rest apart: ${name}=${most},yahtzee-bonus=${(points as number) - most}.` : "";
    throw new InputError(
      `The ${name} box cannot hold ${quote(points)}. It can hold ${listWithRanges(possible)}.${fix}`,
    );
  }
  scorecard.write(box, points as number);
}

function checkReachable({ tables, sheet }: Scorecard): void {
  const why = tables.whyUnreachable(sheet);
  if (why) throw new InputError(why);
}

/** The filled boxes whose points could have come from five alike, rolled after the Yahtzee box was filled. */
function possibleExtraYahtzees({ tables, sheet, points }: Scorecard): number {
  const others = boxesIn(sheet).filter((box) => box !== tables.yahtzeeBox);
  return others.filter((box) => tables.fiveAlikePoints(box).includes(points[box])).length;
}

function addYahtzeeBonus(scorecard: Scorecard, points: unknown): void {
  if (points === 0) return;
  const { yahtzeeBonus, name } = scorecard.tables.rules;
  if (yahtzeeBonus === 0) throw new InputError(`The ${name} rules have no Yahtzee bonus. Leave out yahtzee-bonus.`);
  const { mostPoints, yahtzeeBox } = scorecard.tables;
  if (!(scorecard.sheet & YAHTZEE_SCORED))
    throw new InputError(`A yahtzee-bonus needs yahtzee=${mostPoints[yahtzeeBox]} on the card.`);
  if (typeof points !== "number" || points < 0 || points % yahtzeeBonus !== 0) {
    throw new InputError(`The yahtzee-bonus must be a multiple of ${yahtzeeBonus}, not ${quote(points)}.`);
  }
  const most = possibleExtraYahtzees(scorecard) * yahtzeeBonus;
  if (points > most) {
    throw new InputError(
      `This card allows a yahtzee-bonus of at most ${most}: each extra Yahtzee also fills a box. List those boxes too.`,
    );
  }
  scorecard.addYahtzeeBonus(points);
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

/** Reads a card that a bot has made up. Its points may be placeholders, up to the most that each box pays. */
export function checkedCard(tables: RuleTables, standing: Pick<Standing, "card" | "yahtzeeBonus">): Scorecard {
  if (!isRecord(standing?.card))
    throw new InputError(`Give a view, or a standing such as { card: { ones: 3 } }; not ${quote(standing)}.`);
  const { card, yahtzeeBonus = 0 } = standing;
  for (const [name, points = 0] of Object.entries(card)) {
    const box = tables.boxNamed.get(name);
    if (box === undefined && name !== "yahtzee-bonus") throw unknownName("box", name, tables.names);
    if (box !== undefined) wholeNumber(points ?? 0, `The points in ${name}`, 0, tables.mostPoints[box]);
  }
  const scorecard = Scorecard.from(tables, { card, yahtzeeBonus });
  checkReachable(scorecard);
  return scorecard;
}

/** Reads a card, which may be full, and refuses an impossible one. */
export function parseAnyCard(tables: RuleTables, card: CardOption = {}, yahtzeeBonus = 0): Scorecard {
  const scorecard = new Scorecard(tables);
  const bonuses: unknown[] = [];
  const sums: CardLine[] = [];
  for (const [name, points] of linesOfCard(tables, card).filter(([, points]) => points != null)) {
    const isBox = findBox(tables, name) >= 0;
    if (!isBox && isYahtzeeBonus(name)) bonuses.push(points);
    else if (!isBox && sumsFor(name)) sums.push([name, points]);
    else writeBox(scorecard, name, points);
  }
  if (bonuses.length > 1) throw new InputError("The card gives yahtzee-bonus twice. Give its total once.");
  checkReachable(scorecard);
  addYahtzeeBonus(scorecard, bonuses[0] ?? yahtzeeBonus);
  for (const [name, points] of sums) checkSum(scorecard, name, points);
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
