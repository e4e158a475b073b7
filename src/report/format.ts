/** Numbers and commands as people read them. */

import type { Rivalry } from "../analysis/odds.js";
import type { Forgiven, JudgedMove } from "../analysis/record.js";
import { count } from "../common/numbers.js";
import type { Action, Choice } from "../engine/agent.js";
import { describeAction } from "../engine/moves.js";

import { titleOf } from "../notation/box-names.js";

export const MISSING = "–";

export const plural = (value: number, noun: string): string => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

export function fixed(value: number | null | undefined, digits = 2): string {
  return typeof value === "number" ? value.toFixed(digits).replace(/^-(?=0\.?0*$)/, "") : MISSING;
}

export const signed = (value: number, digits = 2): string => fixed(value, digits).replace(/^(?!-)/, "+");
export const percent = (share: number, digits = 1): string => `${fixed(share * 100, digits)}%`;

/** A chance that shows as none or all only if it is. */
export function chanceText(chance: number, digits = 4): string {
  const text = percent(chance, digits);
  const least = 10 ** -digits / 100;
  if (chance > 0 && text === percent(0, digits)) return `<${percent(least, digits)}`;
  return chance < 1 && text === percent(1, digits) ? `>${percent(1 - least, digits)}` : text;
}

/** Half an interval, as ` ± 0.08`, or nothing if there is none. It never rounds down to a false 0. */
export function margin(ci95: readonly number[] | null, scale = 1): string {
  if (!ci95) return "";
  const half = ((ci95[1] - ci95[0]) / 2) * scale;
  return ` ± ${fixed(half > 0 ? Math.max(half, 0.01) : 0)}`;
}

/** A mean and its interval. One that is cut off at the optimal mean is lopsided, and is given by its ends. */
export function meanText({ mean, ci95 }: { mean: number; ci95: readonly number[] | null }): string {
  const isLopsided = ci95 && mean - ci95[0] - (ci95[1] - mean) > 0.01;
  return fixed(mean) + (isLopsided ? ` (${fixed(ci95[0])}–${fixed(ci95[1])})` : margin(ci95));
}

export function compact(value: number): string {
  const [size, unit] = value >= 999_500 ? [1e6, "M"] : value >= 999.5 ? [1e3, "k"] : [1, ""];
  return `${Number((value / size).toPrecision(3))}${unit}`;
}

const TIME_UNITS = [
  [86_400, "d"],
  [3600, "h"],
  [60, "min"],
  [1, "s"],
  [1e-3, "ms"],
  [1e-6, "µs"],
  [1e-9, "ns"],
] as const;

export function duration(seconds: number): string {
  const [size, unit] = TIME_UNITS.find(([each]) => seconds >= each) ?? TIME_UNITS[TIME_UNITS.length - 1];
  return `${Number((seconds / size).toPrecision(2))} ${unit}`;
}

export const rollsLeftText = (rollsLeft: number): string =>
  rollsLeft === 0 ? "no rolls left" : `${plural(rollsLeft, "roll")} left`;

export function mistakeText({ round, dice, action, points, best, bestPoints }: JudgedMove): string {
  return `turn ${round}, ${dice.join(" ")}: ${describeAction(action, points)}; best: ${describeAction(best, bestPoints)}`;
}

/** A smaller loss would print as 0.00. */
export const VISIBLE_LOSS = 0.005;

/** An action, with what it pays if it scores. */
export function moveText(action: Action, choices: readonly Choice[]): string {
  const choice = choices.find(({ category }) => "score" in action && category === action.score);
  const bonus = choice?.yahtzeeBonus ? ` + ${choice.yahtzeeBonus}` : "";
  return describeAction(action, choice?.points ?? null) + bonus;
}

/** A move as a leak, a tip or the coach would say it. */
export const moveWords = (action: Action, points: number | null): string =>
  "score" in action
    ? `${points === 0 ? "write" : "score"} ${points} in ${titleOf(action.score)}`
    : describeAction(action, points);

/** Whom a chance of winning is against, and what it takes for granted. */
export function rivalryText({ opponents, exact }: Rivalry): string {
  const totals = opponents.map(({ total, finished }) => `${total}${finished ? "" : " so far"}`).join(", ");
  const against = opponents.length > 1 ? `${opponents.length} opponents, on ${totals}` : totals;
  const how = exact
    ? "The chance is exact, for perfect play."
    : "The chance is not exact: it assumes that everyone plays for the mean after this turn.";
  return `Win against ${against}, a tie being shared. ${how}`;
}

export const forgivenText = ({ moves, badAnswers, randomMoves }: Forgiven): string =>
  `${plural(badAnswers, "bad answer")} in ${plural(moves, "move")}, and ${count(randomMoves)} made at random`;
