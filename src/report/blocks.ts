/**
 * What a report is made of. A record becomes blocks once, and `text/print.ts`, `html/print.ts` and `markdown.ts` each
 * print them. The terminal and Markdown show less than the page, so a block can say that it is `only` for some of them.
 */

import type { ScoredAgent } from "../analysis/record.js";

export type Surface = "terminal" | "page" | "markdown";

/** `bar` draws a bar of that length, from 0 to 1. A `tone` marks good or bad news. */
export type Cell = string | { text: string; bar?: number; tone?: "good" | "bad" };

export interface Table {
  kind: "table";
  headings: string[];
  /** The last cell of a short row runs on across the rest. */
  rows: Cell[][];
  /** An `l` or `r` for each column. The last letter serves for the rest. */
  align: string;
  /** The rows stay rows on a narrow page, where otherwise each becomes a card. */
  grid?: boolean;
  /** A terminal may drop the columns after this many, to make room for long names. */
  leastColumns?: number;
  /** A page leaves out the meanings of its columns, which stand elsewhere. */
  unexplained?: boolean;
}

/** A line of shares of games, one for each step along the axis. `agent` picks its colour. */
export interface Series {
  name: string;
  agent: number;
  shares: number[];
}

/** The scores at which a chart has values. With `bands`, each stands for the scores up to the next. */
export interface ScoreAxis {
  first: number;
  step: number;
  bands: boolean;
}

export interface Dot {
  name: string;
  value: number;
  interval: readonly number[] | null;
  /** The figures that it is the mean of. */
  samples?: number[];
  text: string;
}

/** A quantity against a count from `first`. A null leaves a gap, and `level` is a line to measure against. */
export interface Trend {
  up: string;
  along: string;
  first: number;
  lines: { name?: string; values: (number | null)[] }[];
  level?: { name: string; value: number };
  small?: boolean;
}

/** A terminal and Markdown can show only `scores` and `turns`, and leave out the others. */
export type Chart =
  | { kind: "scores"; agents: readonly ScoredAgent[] }
  | { kind: "turns"; what: string; values: number[]; fullBar: number }
  | { kind: "lines"; label: string; axis: ScoreAxis; series: Series[] }
  | { kind: "dots"; along: string; dots: Dot[]; within?: [number, number] }
  | ({ kind: "trend" } & Trend);

/** A `note` is small print, and a `position` is a note whose dice are drawn. Both belong to the block before them. */
export type Tone = "plain" | "strong" | "advice" | "note" | "position";

export type Block = { only?: readonly Surface[] } & (
  | { kind: "sentence"; text: string; tone: Tone; bar?: number }
  | { kind: "command"; text: string }
  | { kind: "facts"; rows: Fact[] }
  | { kind: "list"; items: Blocks[]; numbers?: number[] }
  /** A paragraph of blocks under a title. */
  | { kind: "group"; title?: string; blocks: Blocks; tone?: "good" | "bad" }
  /** Paragraphs that a page can fold away under their summary. */
  | { kind: "fold"; summary: string; blocks: Blocks; open: boolean }
  /** Blocks that a wide page sets side by side. */
  | { kind: "beside"; blocks: Blocks }
  | Table
  | Chart
);

/** What is `verbatim`, such as a command or a log, keeps its lines. */
export type Fact = [label: string, text: string, verbatim?: boolean];

/** So that a block can be made conditional with `&&`. */
type Absent = false | undefined | null | "" | 0;
export type Blocks = readonly (Block | Absent)[];

/** A page lists its sections by heading. A terminal prints only their blocks. */
export interface Section {
  id: string;
  heading: string;
  blocks: Blocks;
}

export interface Report {
  /** These two open the page. */
  title: string;
  lead?: string;
  facts: Fact[];
  sections: readonly (Section | Absent)[];
  /** The record's command and release, with which the page ends. */
  origin: { command: string; release: string };
}

export const sentence = (text: string, tone: Tone = "plain"): Block => ({ kind: "sentence", text, tone });
export const note = (text: string): Block => sentence(text, "note");
export const position = (text: string): Block => sentence(text, "position");
export const command = (text: string): Block => ({ kind: "command", text });
export const group = (title: string | undefined, ...blocks: Blocks): Block => ({ kind: "group", title, blocks });
export const section = (id: string, heading: string, ...blocks: Blocks): Section => ({ id, heading, blocks });

export const table = (
  [headings, ...rows]: readonly Cell[][],
  align: string,
  more: Pick<Table, "grid" | "leastColumns" | "unexplained"> = {},
): Block => ({ kind: "table", headings: headings.map(textOf), rows, align, ...more });

const onlyOn =
  (...only: Surface[]) =>
  (block: Block | Absent): Block | Absent =>
    block && { ...block, only };

export const onPage = onlyOn("page");
export const inTerminal = onlyOn("terminal", "markdown");
/** For what a terminal has no room for, or prints on stderr. */
export const inDocuments = onlyOn("page", "markdown");

export const textOf = (cell: Cell): string => (typeof cell === "string" ? cell : cell.text);

export const shownOn = (surface: Surface, blocks: Blocks): Block[] =>
  blocks.filter((block): block is Block => Boolean(block) && ((block as Block).only?.includes(surface) ?? true));

/** A command prints its warnings on stderr, so a terminal's report leaves them out. */
export const warningBlocks = (warnings: readonly string[] = []): Blocks =>
  warnings.map((warning) => inDocuments(sentence(`Warning: ${warning}`, "strong")));
