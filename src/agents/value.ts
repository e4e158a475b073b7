/** A value bot: one function that says what a card is worth. */

import { describeValue } from "../common/text.js";
import type { Category } from "../engine/boxes.js";
import type { RuleTables } from "../engine/rule-tables.js";
import type { States } from "../solver/states.js";
import { sheetsByTurn } from "../solver/states.js";
import type { Strategy } from "../solver/strategy.js";
import type { AgentSetup } from "./setup.js";

/** A card between turns, with all that the points to come depend on. */
export interface ValueCard<Box extends string = Category> {
  /** The boxes still to fill, in card order. There is at least one. */
  open: Box[];
  /** The points short of the upper bonus; 0 once that is earned or out of reach. */
  upperNeeded: number;
  /** Whether the Yahtzee box holds points, under rules where that changes later turns. */
  yahtzeeScored: boolean;
}

export type ValueSetup<Box extends string = Category> = Pick<AgentSetup<Box>, "rules" | "params">;

/** A value bot's export `value`. It returns the points still to come. */
export type ValueBot = (card: ValueCard, setup: ValueSetup) => number;

export function valueCard(tables: RuleTables, sheet: number, upperTotal: number): ValueCard {
  const boxes = tables.listed(tables.unfilled(sheet));
  const open = new Array<Category>(boxes.length);
  for (let at = 0; at < boxes.length; at++) open[at] = tables.names[boxes[at]];
  // A state whose bonus is settled has the threshold for its upper total.
  return { open, upperNeeded: tables.rules.upperThreshold - upperTotal, yahtzeeScored: tables.hasScored(sheet) };
}

/** Single precision must have room to add six of these. */
const LARGEST = 1e30;
/** Tables hold single precision. */
export const isValue = (answer: unknown): answer is number =>
  typeof answer === "number" && Number.isFinite(Math.fround(answer));

export const noValue = (answer: unknown): string =>
  Number.isFinite(answer)
    ? `value must return a number between -3e38 and 3e38, not ${answer}.`
    : `value must return a finite number, not ${describeValue(answer)}.`;

/** From here on, single precision no longer tells tenths of a point apart. */
const COARSE = 2 ** 20;

/** Whether, in some turn, even the best card has such a value. One that is meant to be avoided may have any. */
function isCoarse(states: States, values: Float32Array): boolean {
  if (!values.some((value) => Math.abs(value) > COARSE)) return false;
  return sheetsByTurn(states.tables)
    .slice(1)
    .some((sheets) => {
      let best = Number.NEGATIVE_INFINITY;
      states.eachReachable(sheets, (state) => {
        best = Math.max(best, values[state]);
      });
      return Math.abs(best) > COARSE;
    });
}

const TOO_LARGE =
  "Its values are so large that points would be lost in rounding. Keep those of the cards that it should choose within a million of 0.";

/** Why a whole table of values cannot be played by, if it cannot. */
export const whyUnplayable = (states: States, values: Float32Array): string | undefined =>
  isCoarse(states, values) ? TOO_LARGE : undefined;

export const tableValue = (value: number): number => Math.max(-LARGEST, Math.min(value, LARGEST));

/** Plays for the points of the turn, bonuses included, plus the value in this table of the card that is left. */
export const tableStrategy = (key: string, values: Float32Array): Strategy => ({
  key,
  tracksUpper: true,
  valueFunction: (states) => ({ states, values, countsBonuses: true }),
});
