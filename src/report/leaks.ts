/** A review in words, for the terminal and the page alike. */

import { pointsByBox } from "../analysis/figures.js";
import type { CardFigures, CausedLeak, Review } from "../analysis/record.js";
import { OPEN_FACE } from "../analysis/vocabulary/conditions.js";
import { listed } from "../analysis/vocabulary/terms.js";

import { hasUpperBonus, type Rules } from "../engine/rules.js";
import { titleOf } from "../notation/box-names.js";
import { fixed, moveWords, percent, rollsLeftText } from "./format.js";

export const pointsLost = ({ holds, boxes }: Review): number => holds.pointsPerGame + boxes.pointsPerGame;

export function lossHeadline(name: string, review: Review): string {
  if (review.leaks.length === 0) return `${name} lost nothing against perfect play in these games.`;
  const split = `${fixed(review.holds.pointsPerGame, 1)} on holds, ${fixed(review.boxes.pointsPerGame, 1)} on box choices`;
  return `${name} loses ${fixed(pointsLost(review), 1)} points a game: ${split}`;
}

/** The one term in these leaks that needs explaining, if they use it. */
export const leakNotes = (leaks: readonly CausedLeak[]): string[] =>
  leaks.some(({ text }) => OPEN_FACE[0].test(text)) ? [OPEN_FACE[1]] : [];

export const TIPS_NOTE = "A leak does not say what to do instead. For rules that are proved to gain:";

/** The card is given by its filled boxes or by its open ones, whichever are fewer. */
export function positionText(
  { dice, rollsLeft, open, upperTotal }: Pick<CausedLeak["example"], "dice" | "rollsLeft" | "open" | "upperTotal">,
  rules: Rules,
): string {
  const filled = rules.boxes.filter((box) => !open.includes(box));
  const [boxes, state] = filled.length < open.length ? [filled, "filled"] : [open, "open"];
  const upper = hasUpperBonus(rules) && upperTotal > 0 ? `, and ${upperTotal} in the upper boxes` : "";
  const card = filled.length === 0 ? "an empty card" : `only ${listed(boxes.map(titleOf), "and")} ${state}${upper}`;
  return `With ${dice.join(" ")}, ${rollsLeftText(rollsLeft)} and ${card}`;
}

export function exampleText({ example }: CausedLeak, rules: Rules): string {
  const { action, points, best, bestPoints, loss } = example;
  const better = `To ${moveWords(best, bestPoints)} is ${fixed(loss, 1)} points better.`;
  return `${positionText(example, rules)}, it chose to ${moveWords(action, points)}. ${better}`;
}

export interface Beside {
  name: string;
  own: number;
  optimal: number;
  /** How often each earns it, for a bonus. */
  rates?: [own: number, optimal: number];
}

/** An agent's mean points in each box and bonus, beside those of perfect play. */
export function besideOptimal(agent: CardFigures, optimal: CardFigures, rules: Rules): Beside[] {
  const best = pointsByBox(optimal, rules);
  return pointsByBox(agent, rules).map(({ name, points, rate }, at) => ({
    name,
    own: points,
    optimal: best[at].points,
    rates: rate === undefined ? undefined : [rate, best[at].rate as number],
  }));
}

export const ratesText = ({ rates }: Beside): string =>
  rates ? `earned in ${percent(rates[0])} of games, against ${percent(rates[1], 0)}` : "";
