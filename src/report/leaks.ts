/** A review in words, for the terminal and the page alike. */
import { pointsByBox } from "../analysis/figures.js";
import type { CardFigures, CausedLeak, Review } from "../analysis/record.js";
import { describeAction } from "../engine/moves.js";
import { hasUpperBonus, type Rules } from "../engine/rules.js";
import { fixed, percent, rollsLeftText } from "./format.js";

export const pointsLost = ({ holds, boxes }: Review): number => holds.pointsPerGame + boxes.pointsPerGame;

export function lossHeadline(name: string, review: Review): string {
  if (review.leaks.length === 0) return `${name} lost nothing against perfect play in these games.`;
  const split = `${fixed(review.holds.pointsPerGame, 1)} on holds, ${fixed(review.boxes.pointsPerGame, 1)} on box choices`;
  return `${name} loses ${fixed(pointsLost(review), 1)} points a game: ${split}`;
}

export function whenText({ when, covers, wrongRate }: CausedLeak): string {
  const rate = wrongRate < 0.005 ? "under 1%" : percent(wrongRate, 0);
  const part = covers < 0.995 ? `, which is ${percent(covers, 0)} of this loss` : "";
  return `${when} (it goes wrong in ${rate} of such positions${part})`;
}

export function exampleText({ example }: CausedLeak, rules: Rules): string {
  const { round, dice, rollsLeft, open, upperTotal, action, points, best, bestPoints, loss } = example;
  const upper = hasUpperBonus(rules) ? `, upper total ${upperTotal}` : "";
  const card = round === 1 ? "an empty card" : `${open.join(", ")} open${upper}`;
  const moves = `It chose to ${describeAction(action, points)}; to ${describeAction(best, bestPoints)} is ${fixed(loss, 1)} better.`;
  return `${dice.join(" ")}, ${rollsLeftText(rollsLeft)}, with ${card}. ${moves}`;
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
