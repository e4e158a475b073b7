import type { Colors } from "picocolors/types.js";
import stringWidth from "string-width";

export type { Colors };

export const COLUMNS = 80;
const GAP = "  ";

/** Latin letters, and the punctuation, signs and blocks that we print. Each takes one column. */
const NARROW = /^[ -~\xa0-\xac\xae-\u024f–—…→−≡─-▟]*$/;
const COLOR_CODE = new RegExp(`${String.fromCharCode(27)}\\[\\d+m`, "g");

/** The columns that text takes in a terminal. The library is slow to load, so it is asked only about other characters. */
export function widthOf(text: string): number {
  const plain = text.replace(COLOR_CODE, "");
  return NARROW.test(plain) ? plain.length : stringWidth(text);
}

export const padEnd = (text: string, width: number): string => text + " ".repeat(Math.max(0, width - widthOf(text)));
export const padStart = (text: string, width: number): string => " ".repeat(Math.max(0, width - widthOf(text))) + text;

/**
 * Lines up rows in columns. `align` has an `l` or `r` for each, and its last letter serves for the rest.
 * The last cell of a short row runs on across the columns that it lacks.
 */
export function columns(rows: readonly (readonly string[])[], align: string): string[] {
  const full = Math.max(...rows.map((row) => row.length));
  const sized = (row: readonly string[]): readonly string[] => (row.length < full ? row.slice(0, -1) : row);
  const widths = Array.from({ length: full }, (_, at) => Math.max(...rows.map((row) => widthOf(sized(row)[at] ?? ""))));
  return rows.map((row) => {
    const cells = sized(row).map((cell, at) =>
      ((align[at] ?? align.at(-1)) === "l" ? padEnd : padStart)(cell, widths[at]),
    );
    return [...cells, ...row.slice(cells.length)].join(GAP).trimEnd();
  });
}

/** As `columns`, under a heading row. */
export function table(rows: readonly (readonly string[])[], align: string, colors: Colors): string[] {
  const [heading, ...body] = columns(rows, align);
  return [colors.bold(heading), ...body];
}

/** Breaks text between words to fit the terminal. Later lines start with `hang`. */
export function wrap(text: string, indent = "", hang = indent): string[] {
  const lines: string[] = [];
  let line = "";
  for (const word of text.split(" ")) {
    if (line !== "" && widthOf(`${line} ${word}`) > COLUMNS) {
      lines.push(line);
      line = "";
    }
    line = line === "" ? (lines.length === 0 ? indent : hang) + word : `${line} ${word}`;
  }
  return [...lines, line];
}

/** A list with commas, which breaks only between its items. */
export const wrapItems = (items: readonly string[]): string[] =>
  wrap(items.map((item) => item.replaceAll(" ", "\u00a0")).join(", ")).map((line) => line.replaceAll("\u00a0", " "));

/** Groups of lines as text, with an empty line between those that have any. */
export const paragraphs = (...groups: readonly (readonly string[])[]): string =>
  `${groups
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
