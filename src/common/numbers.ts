import { badInput } from "./errors.js";
import type { Phrase } from "./phrase.js";
import { quote } from "./text.js";

/** The number that text reads as in decimal, such as `-2.5` or `1e6`; else undefined. */
export const decimalOf = (text: string): number | undefined =>
  /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) && Number.isFinite(Number(text)) ? Number(text) : undefined;

/** With commas. `toLocaleString` would first load the locale's data, which takes longer than many commands. */
export const count = (value: number): string => String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");

export function wholeNumber(value: unknown, what: string | Phrase, least: number, most: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value;
  const range = `${least} to ${count(most)}`;
  throw badInput`${what} must be a whole number from ${range}, not ${quote(value)}.`;
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
export const roundDown = (value: number, step: number): number => Math.floor(value / step) * step;
