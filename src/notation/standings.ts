/** Cards between turns, in the forms that programs have them in. */

import { badInput, InputError, inContext } from "../common/errors.js";
import { wholeNumber } from "../common/numbers.js";
import { option } from "../common/phrase.js";
import { describeValue, quote } from "../common/text.js";
import type { Standing } from "../engine/agent.js";
import type { Category } from "../engine/boxes.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { MOST_BOXES } from "../engine/rules.js";
import type { CardState } from "../engine/scorecard.js";
import { checkedCard, knownBox, whyNoUpperTotal } from "./card-check.js";
import type { CardOption } from "./cards.js";
import { parseAnyCard } from "./cards.js";
import { isShortText, parseShortText } from "./short-card.js";

/** All that a planner's `end` says of the card that it leaves. */
export interface OpenCard<Box extends string = Category> {
  open: readonly Box[];
  upperTotal: number;
  total: number;
  yahtzeeScored: boolean;
}

/** A view, one of its opponents, or the `end` that a planner's valuation is given. */
export type StandingOption<Box extends string = Category> =
  (Pick<Standing<Box>, "card"> & Partial<Pick<Standing<Box>, "yahtzeeBonus">>) | OpenCard<Box>;

/** A number is the final score of someone who has finished. */
export type OpponentOption<Box extends string = Category> = StandingOption<Box> | CardOption<Box> | number;

const isOpenCard = (given: unknown): given is OpenCard =>
  Array.isArray((given as OpenCard | undefined)?.open) && (given as Standing).card === undefined;

function stateOfOpenCard(tables: RuleTables, { open, upperTotal, total, yahtzeeScored }: OpenCard): CardState {
  let boxes = 0;
  for (const name of open) {
    boxes |= 1 << knownBox(tables, name);
  }
  const sheet = tables.sheetWithOpen(boxes, yahtzeeScored);
  if (sheet === undefined)
    throw new InputError(`No game has just ${quote(open)} open, with yahtzeeScored ${yahtzeeScored}.`);
  const why = whyNoUpperTotal(tables, sheet, upperTotal);
  if (why) throw new InputError(`"upperTotal" cannot be ${quote(upperTotal)}. ${why}`);
  return { sheet, upperTotal, total: wholeNumber(total, '"total"', 0, MOST_BOXES * 1000) };
}

/** Only its card counts, so sums that were changed without it would be ignored. */
export function cardOfStanding(tables: RuleTables, given: Standing): CardState {
  const card = checkedCard(tables, given);
  for (const sum of ["total", "upperTotal"] as const) {
    if ((given[sum] ?? card[sum]) === card[sum]) continue;
    throw new InputError(
      `Its "${sum}" is ${quote(given[sum])}, but its "card" makes ${card[sum]}. Change both, or give { open, upperTotal, total, yahtzeeScored } with no card.`,
    );
  }
  return card;
}

export const stateOfStanding = (tables: RuleTables, given: StandingOption): CardState =>
  isOpenCard(given) ? stateOfOpenCard(tables, given) : cardOfStanding(tables, given as Standing);

function stateOfOpponent(tables: RuleTables, given: OpponentOption, place: number): CardState {
  if (typeof given === "number" || (typeof given === "string" && /^\s*\d+\s*$/.test(given))) {
    const total = wholeNumber(Number(given), "An opponent's final score", 0, tables.highestScore);
    return { sheet: tables.unfilled(0), upperTotal: 0, total };
  }
  if (typeof given === "string" && isShortText(tables, given))
    return inContext(`Opponent ${place + 1}`, () => parseShortText(tables, given));
  const isStanding = isOpenCard(given) || (given as Standing | undefined)?.card !== undefined;
  return inContext(`Opponent ${place + 1}`, () =>
    isStanding ? stateOfStanding(tables, given as StandingOption) : parseAnyCard(tables, (given ?? null) as CardOption),
  );
}

export function parseOpponents(tables: RuleTables, opponents: readonly OpponentOption[] | undefined): CardState[] {
  if (Array.isArray(opponents)) return opponents.map((given, place) => stateOfOpponent(tables, given, place));
  throw badInput`To play to win, give ${option("opponents")}: a list of cards, standings or final scores; not ${describeValue(opponents)}.`;
}
