/** Users' text, made safe to show. */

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

/** Unlike `crypto.randomUUID`, this also works in a page served over plain HTTP. */
export const randomHex = (digits: number): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(digits)), (byte) => (byte % 16).toString(16)).join("");

/** Whether a value is an object of named fields, and no list, `Map` or the like. */
export const isRecord = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === "[object Object]" ||
  Object.prototype.toString.call(value) === "[object Module]";

/** As `quote`, and names the kind of object where that would show nothing. */
export function describeValue(value: unknown): string {
  const opaque =
    typeof value === "function" ||
    (typeof value === "object" && value !== null && !isRecord(value) && !Array.isArray(value));
  return opaque ? `a ${value.constructor.name}` : quote(value);
}

/** A name without its case, spaces and punctuation, in which people differ. */
export const squeeze = (name: string): string => name.toLowerCase().replace(/[\s_.'’"()-]/g, "");

/** Ascending numbers, with a run of three or more as `5 to 30`. */
export function listWithRanges(values: readonly number[]): string {
  const inRun = (at: number): boolean => values[at - 1] === values[at] - 1 && values[at + 1] === values[at] + 1;
  return values
    .map((value, at) => (inRun(at) ? "…" : value))
    .join(", ")
    .replace(/(, …)+, /g, " to ");
}

/** Such as "a, b and c". */
export const listed = (items: readonly (string | number)[], last: "and" | "or"): string =>
  items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${last} ${items.at(-1)}`;

export const capitalized = (text: string): string => text[0].toUpperCase() + text.slice(1);
