/**
 * Whether a game can have a card. Every card that comes from outside is checked here, in whatever form it came: the
 * solver numbers only the cards that can arise, and would take any other for one of those.
 */

import { InputError } from "../common/errors.js";
import { unknownName } from "../common/suggest.js";
import { isRecord, listWithRanges, quote } from "../common/text.js";
import { type RuleTables, reachableTotals } from "../engine/rule-tables.js";
import { type CardState, Scorecard } from "../engine/scorecard.js";

export const YAHTZEE_BONUS = "yahtzee-bonus";

export function knownBox(tables: RuleTables, name: string): number {
  const box = tables.boxNamed.get(name);
  if (box === undefined) throw unknownName("box", String(name), tables.names);
  return box;
}

/** Why a box cannot hold these points, if it cannot. */
export function whyNotPoints(tables: RuleTables, box: number, points: unknown): string | undefined {
  const possible = tables.possiblePoints(box);
  if (possible.includes(points as number)) return undefined;
  return `The ${tables.names[box]} box cannot hold ${quote(points)}. It can hold ${listWithRanges(possible)}.`;
}

function writeBox(scorecard: Scorecard, name: string, points: unknown): void {
  const { tables } = scorecard;
  const box = knownBox(tables, name);
  const why = whyNotPoints(tables, box, points);
  if (why) {
    const most = tables.mostPoints[box];
    const withBonus = box === tables.yahtzeeBox && tables.rules.yahtzeeBonus > 0 && (points as number) > most;
    const fix = withBonus ? ` Give the rest apart: ${name}=${most},yahtzee-bonus=${(points as number) - most}.` : "";
    throw new InputError(why + fix);
  }
  scorecard.write(box, points as number);
}

/** The filled boxes whose points could have come from five alike, rolled after the Yahtzee box was filled. */
function possibleExtraYahtzees({ tables, sheet, points }: Scorecard): number {
  const others = tables.filled(sheet).filter((box) => box !== tables.yahtzeeBox);
  return others.filter((box) => tables.fiveAlikePoints(box).includes(points[box])).length;
}

function addYahtzeeBonus(scorecard: Scorecard, points: unknown): void {
  if (points === 0) return;
  const { tables } = scorecard;
  const { yahtzeeBonus, name } = tables.rules;
  if (yahtzeeBonus === 0) throw new InputError(`The ${name} rules have no Yahtzee bonus. Leave out yahtzee-bonus.`);
  const { mostPoints, yahtzeeBox } = tables;
  if (!tables.hasScored(scorecard.sheet))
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

/** Reads a card whose boxes have their exact names. A `yahtzee-bonus` among them counts in place of `yahtzeeBonus`. */
export function checkedCard(tables: RuleTables, standing: { card: object; yahtzeeBonus?: unknown }): Scorecard {
  if (!isRecord(standing?.card)) {
    throw new InputError(`Give a view, or a standing such as { card: { ones: 3 } }; not ${quote(standing)}.`);
  }
  const { card } = standing;
  const scorecard = new Scorecard(tables);
  for (const name in card) {
    if (name !== YAHTZEE_BONUS && card[name] != null) writeBox(scorecard, name, card[name]);
  }
  const why = tables.whyUnreachable(scorecard.sheet);
  if (why) throw new InputError(why);
  addYahtzeeBonus(scorecard, card[YAHTZEE_BONUS] ?? standing.yahtzeeBonus ?? 0);
  return scorecard;
}

const upperTotalsOf = (tables: RuleTables, sheet: number): ReadonlySet<number> =>
  reachableTotals(tables.rules).get(sheet & tables.upperBoxes) as ReadonlySet<number>;

/**
 * For a card that is given without the points in its boxes: why it cannot have this upper total, if it cannot. If that
 * is `capped`, the threshold of the upper bonus also stands for every total above it.
 */
export function whyNoUpperTotal(
  tables: RuleTables,
  sheet: number,
  upperTotal: number,
  capped = false,
): string | undefined {
  const possible = upperTotalsOf(tables, sheet);
  if (possible.has(upperTotal)) return undefined;
  const most = tables.mostUpperToCome(0) - tables.mostUpperToCome(sheet);
  if (capped && upperTotal === tables.rules.upperThreshold && upperTotal <= most) return undefined;
  const boxes = most === 0 ? "No upper box is filled, so the upper total is" : "The filled upper boxes can add up to";
  return `${boxes} ${listWithRanges([...possible].sort((a, b) => a - b))}.`;
}

/** Bounds on the total of such a card. `capped` is as above. */
export function totalsOf(
  tables: RuleTables,
  { sheet, upperTotal }: Omit<CardState, "total">,
  capped = false,
): [least: number, most: number] {
  const filled = tables.filled(sheet);
  const scored = tables.hasScored(sheet);
  const upperIsOpenEnded = capped && upperTotal === tables.rules.upperThreshold;
  const upperBonus = tables.upperBonus(upperTotal);
  let most = upperBonus + (upperIsOpenEnded ? 0 : upperTotal);
  for (const box of filled) if (upperIsOpenEnded || !tables.isUpper(box)) most += tables.mostPoints[box];
  if (scored) most += (filled.length - 1) * tables.rules.yahtzeeBonus;
  return [upperTotal + upperBonus + (scored ? tables.possiblePoints(tables.yahtzeeBox)[1] : 0), most];
}
