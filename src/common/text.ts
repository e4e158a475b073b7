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
