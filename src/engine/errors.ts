import { distance } from "fastest-levenshtein";

/** Something a user typed or stored cannot be used. The message names the cause and the fix. */
export class InputError extends Error {
  override name = "InputError";
}

/** An action that the rules do not allow in this position. The message gives the reason. */
export class IllegalMoveError extends Error {
  override name = "IllegalMoveError";
}

/** The input was fine, but the work could not be finished. The message names the cause and the fix. */
export class RunError extends Error {
  override name = "RunError";
}

const LONGEST_QUOTE = 200;

/** Any value as short, one-line text that is safe to put in a message. */
export function quote(value: unknown): string {
  let text: string;
  try {
    text = typeof value === "number" ? String(value) : (JSON.stringify(value) ?? String(value));
  } catch {
    text = "a value that is not plain data";
  }
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

/** Users' text without the characters that would steer a terminal. Lines and tabs stay. */
export const printable = (text: string): string =>
  text.replaceAll("\r\n", "\n").replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, "\ufffd");

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : quote(error);
}

/** `Did you mean "x"? ` if one of the names is near enough to be a slip, else nothing. */
export function suggestion(typed: string, names: readonly string[]): string {
  const word = typed.slice(0, 60).toLowerCase();
  const gap = (name: string): number =>
    word.length > 1 && name.toLowerCase().startsWith(word) ? 1 : distance(word, name.toLowerCase());
  const [nearest] = names.toSorted((a, b) => gap(a) - gap(b));
  return nearest && gap(nearest) <= Math.max(2, nearest.length / 2) ? `Did you mean "${nearest}"? ` : "";
}

export function unknownName(kind: string, typed: string, names: readonly string[], more = ""): InputError {
  return new InputError(
    `Unknown ${kind} ${quote(typed)}. ${suggestion(typed, names)}Choose from ${names.join(", ")}${more}.`,
  );
}

/** The number that text reads as in decimal, such as `-2.5` or `1e6`; else undefined. */
export const decimalOf = (text: string): number | undefined =>
  /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) && Number.isFinite(Number(text)) ? Number(text) : undefined;

export function wholeNumber(value: unknown, what: string, least: number, most: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value;
  const range = `${least} to ${most.toLocaleString("en-US")}`;
  throw new InputError(`${what} must be a whole number from ${range}, not ${quote(value)}.`);
}
