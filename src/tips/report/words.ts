/** Tips in words, for the terminal and the page alike. */

import type { Rules } from "../../engine/rules.js";
import { fixed, margin, moveWords, plural, signed } from "../../report/format.js";
import { positionText } from "../../report/leaks.js";
import type { ProvedTip, TipExample, TipsRecord } from "../record.js";

export const HOW_TO_FOLLOW =
  "After each roll, follow the first rule that applies. Skip one whose move you cannot make, such as a hold with no " +
  "rolls left, or a score in a box that is filled. To keep all five dice is a move too, and uses up a roll.";

export const isSheet = ({ start }: TipsRecord): boolean => start.name === null;
export const inPlaceOrder = ({ tips }: TipsRecord): ProvedTip[] => tips.toSorted((a, b) => a.place - b.place);

export function headline(record: TipsRecord): string {
  const { start, tips, failure } = record;
  const [before, after] = [start.mean, tips.at(-1)?.mean ?? start.mean].map((mean) => fixed(mean, 1));
  const these = tips.length === 1 ? "this tip" : `these ${tips.length} tips`;
  if (failure) return `${start.name} failed, so there are no tips.`;
  if (isSheet(record))
    return `Follow ${tips.length > 0 ? these : "the fallbacks"}, and you will average ${after} points.`;
  if (tips.length === 0) return `${start.name} averages ${before}, and no tip surely adds to that.`;
  return `${start.name} averages ${before}, and ${after} with ${these}.`;
}

export const methodText = ({ games }: TipsRecord): string =>
  `Each gain is on top of the tips before it. It was measured in ${plural(games, "game")} that the search never saw, ` +
  "with the luck of the dice taken out.";

export const gainText = ({ gain, ci95, mean }: ProvedTip): string =>
  `${signed(gain)}${margin(ci95)} points a game, for a mean of ${fixed(mean, 1)}.`;

/** Nothing if it is the order in which they are listed. */
export function orderText(record: TipsRecord): string | undefined {
  const numbers = inPlaceOrder(record).map((tip) => record.tips.indexOf(tip) + 1);
  if (numbers.every((number, at) => number === at + 1)) return undefined;
  return `Where several apply, the first in this order wins: ${numbers.join(", ")}.`;
}

export function exampleText(example: TipExample, rules: Rules): string {
  const { action, points, instead, insteadPoints } = example;
  return `${positionText(example, rules)}: ${moveWords(action, points)}. Do not ${moveWords(instead, insteadPoints)}.`;
}
