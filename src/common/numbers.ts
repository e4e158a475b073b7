import { badInput } from "./errors.js";
import type { Phrase } from "./phrase.js";
import { quote } from "./text.js";

/** The number that text reads as in decimal, such as `-2.5` or `1e6`; else undefined. */
export const decimalOf = (text: string): number | undefined =>
  /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) && Number.isFinite(Number(text)) ? Number(text) : undefined;

export function wholeNumber(value: unknown, what: string | Phrase, least: number, most: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value;
  const range = `${least} to ${most.toLocaleString("en-US")}`;
  throw badInput`${what} must be a whole number from ${range}, not ${quote(value)}.`;
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
export const roundDown = (value: number, step: number): number => Math.floor(value / step) * step;
