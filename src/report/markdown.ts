/** Prints a report's blocks as GitHub's Markdown, for a pull request or the summary of a CI job. */

import picocolors from "picocolors";
import { printable } from "../common/text.js";
import { type Block, type Blocks, type Fact, type Report, shownOn, type Table, type Tone, textOf } from "./blocks.js";
import { fixed } from "./format.js";
import { histogram } from "./text/histogram.js";

/** Words that GitHub turns into a link, a mention or an emoji, however they are escaped. */
const ACTIVE = /@|:\/\/|www\.|#\d|GH-\d|:[\w+-]+:/i;
const MARKS = /[\\`*_[\]<>|~&$#]/g;

/** More backticks than the text has in a row. */
const fenceFor = (text: string, least: number): string =>
  "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));

const codeSpan = (word: string): string => `${fenceFor(word, 1)} ${word} ${fenceFor(word, 1)}`;

/** Text on one line, in which nothing is markup. A bar ends a table's cell even within code, so it stays outside. */
const plain = (text: string): string =>
  printable(text)
    .trim()
    .replace(/\s+/g, " ")
    .replace(/[^ |]+|\|/g, (word) => (ACTIVE.test(word) ? codeSpan(word) : word.replace(MARKS, "\\$&")));

/** At the start of a line, more signs are markup. */
const line = (text: string): string =>
  plain(text)
    .replace(/^[-+=]/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");

const fenced = (text: string, language: string): string =>
  `${fenceFor(text, 3)}${language}\n${printable(text)}\n${fenceFor(text, 3)}`;

const item = (label: string, text: string): string => label + text.replace(/\n(?=.)/g, `\n${" ".repeat(label.length)}`);

const facts = (rows: readonly Fact[]): string =>
  rows
    .map(([label, text, verbatim]) => {
      const start = label && `**${plain(label)}:**`;
      // A fact with no label goes on from the one before.
      return item(
        label ? "- " : "  - ",
        verbatim ? `${start}\n${fenced(text, "text")}` : `${start} ${line(text)}`.trim(),
      );
    })
    .join("\n");

function table({ headings, rows, align }: Pick<Table, "headings" | "rows" | "align">): string {
  const row = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const rule = headings.map((_, at) => ((align[at] ?? align.at(-1)) === "l" ? ":--" : "--:"));
  const [head, ...body] = [headings, ...rows].map((cells) =>
    row(headings.map((_, at) => plain(textOf(cells[at] ?? "")))),
  );
  return [head, row(rule), ...body].join("\n");
}

const sentence = (text: string, tone: Tone): string => (tone === "strong" ? `**${plain(text)}**` : line(text));

function markdownOf(block: Block): string {
  switch (block.kind) {
    case "sentence":
      return sentence(block.text, block.tone);
    case "command":
      return fenced(block.text, "sh");
    case "facts":
      return facts(block.rows);
    case "list":
      return block.items.map((each, at) => item(block.numbers ? `${block.numbers[at]}. ` : "- ", all(each))).join("\n");
    case "group":
      return paragraphs([block.title && sentence(block.title, "strong"), all(block.blocks)]);
    case "fold":
      return paragraphs([sentence(block.summary, "strong"), all(block.blocks)]);
    case "beside":
      return all(block.blocks);
    case "table":
      return table(block);
    case "turns":
      return table({
        headings: ["Turn", ...block.values.map((_, at) => String(at + 1))],
        rows: [[block.what, ...block.values.map((value) => fixed(value, 1))]],
        align: "lr",
      });
    case "scores":
      return fenced(histogram(block.agents, picocolors.createColors(false)).join("\n"), "text");
    default:
      return "";
  }
}

const paragraphs = (texts: readonly (string | false | undefined)[]): string => texts.filter(Boolean).join("\n\n");

const all = (blocks: Blocks): string => paragraphs(shownOn("markdown", blocks).map(markdownOf));

export function reportMarkdown({ title, lead, facts: rows, sections, origin }: Report): string {
  // A terminal has no lead, so some reports repeat it in a block.
  const isNew = (block: Block): boolean => block.kind !== "sentence" || block.text !== lead;
  const parts = sections.map((each) => {
    const body = each ? all(shownOn("markdown", each.blocks).filter(isNew)) : "";
    return each && body ? `### ${plain(each.heading)}\n\n${body}` : "";
  });
  const reproduction = [`Made by yahtzee-sim ${origin.release}, with:`, fenced(origin.command, "sh")];
  return `${paragraphs([`## ${plain(title)}`, lead && line(lead), facts(rows), ...parts, ...reproduction])}\n`;
}
