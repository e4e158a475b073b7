/** Prints a report's blocks for a terminal of 80 columns. */

import { printable } from "../../common/text.js";
import {
  type Block,
  type Blocks,
  type Cell,
  type Fact,
  type Report,
  shownOn,
  type Table,
  type Tone,
} from "../blocks.js";
import { splitAtDice } from "../dice.js";
import { fixed } from "../format.js";
import { bar, histogram } from "./histogram.js";
import { COLUMNS, type Colors, columns, paragraphs, table, widthOf, wrap } from "./layout.js";

const LONGEST_BAR = 24;
const GLUE = "\u00a0";

const belongsToLast = (block: Block): boolean =>
  block.kind === "command" || (block.kind === "sentence" && (block.tone === "note" || block.tone === "position"));

/** Dice, and a figure with its margin, stay on one line. */
function wrapSentence(text: string, indent: string): string[] {
  const parts = splitAtDice(text).map((part) => (typeof part === "string" ? part : part.join(GLUE)));
  const glued = parts.join("").replaceAll(" ± ", `${GLUE}±${GLUE}`);
  return wrap(glued, indent).map((line) => line.replaceAll(GLUE, " "));
}

class Printer {
  private readonly tones: Record<Tone, (text: string) => string>;

  constructor(private readonly colors: Colors) {
    const { bold, yellow, dim } = colors;
    this.tones = { plain: String, strong: bold, advice: yellow, note: dim, position: dim };
  }

  /** Each block is a paragraph, but for those that belong to the one before. */
  spaced(blocks: Blocks): string[] {
    const lines: string[] = [];
    for (const block of shownOn("terminal", blocks)) {
      const more = this.block(block, "");
      if (more.length > 0 && lines.length > 0 && !belongsToLast(block)) lines.push("");
      lines.push(...more);
    }
    return lines;
  }

  facts(rows: readonly Fact[], indent: string): string[] {
    const width = Math.max(5, ...rows.map(([label]) => label.length)) + (indent ? 1 : 2);
    const hang = indent + " ".repeat(width);
    return rows.flatMap(([label, text, verbatim]) => {
      const start = indent + label.padEnd(width);
      if (!verbatim) return wrap(printable(text), start, hang);
      return printable(text)
        .split("\n")
        .map((line, at) => (at === 0 ? start : hang) + line);
    });
  }

  private tight(blocks: Blocks, indent: string): string[] {
    return shownOn("terminal", blocks).flatMap((block) => this.block(block, indent));
  }

  private block(block: Block, indent: string): string[] {
    const { colors } = this;
    switch (block.kind) {
      case "sentence":
        return wrapSentence(printable(block.text), indent).map(this.tones[block.tone]);
      case "command":
        return [(indent || "  ") + printable(block.text)];
      case "facts":
        return this.facts(block.rows, indent);
      case "list":
        return this.list(block.items, block.numbers, indent);
      case "group": {
        if (block.title === undefined) return this.tight(block.blocks, indent);
        const title = wrap(printable(block.title), indent).map(colors.bold);
        return [
          ...title.map((text) => this.cell({ text, tone: block.tone })),
          ...this.tight(block.blocks, `${indent}  `),
        ];
      }
      case "fold":
        return [...wrap(printable(block.summary)).map(colors.bold), ...this.spaced(block.blocks)];
      case "beside":
        return this.spaced(block.blocks);
      case "table":
        return this.table(block, indent);
      case "scores":
        return histogram(block.agents, colors);
      case "turns": {
        const rows = [block.values.map((_, at) => String(at + 1)), block.values.map((value) => fixed(value, 1))];
        return columns(rows, "r").map((line) => indent + line);
      }
      default:
        return [];
    }
  }

  private list(items: readonly Blocks[], numbers: number[] | undefined, indent: string): string[] {
    const labels = items.map((_, at) => (numbers ? `${numbers[at]}. ` : "- "));
    const hang = indent + " ".repeat(Math.max(0, ...labels.map(({ length }) => length)));
    return items.flatMap((blocks, at) => {
      const [first, ...rest] = this.tight(blocks, hang);
      return [first.replace(hang, labels[at].padStart(hang.length)), ...rest];
    });
  }

  private cell(cell: Cell): string {
    const { colors } = this;
    if (typeof cell === "string") return printable(cell);
    if (cell.text === "") return colors.cyan(bar((cell.bar ?? 0) * LONGEST_BAR));
    return cell.tone ? colors[cell.tone === "good" ? "green" : "red"](cell.text) : cell.text;
  }

  /** A table that is too wide first loses the columns that it can spare. Then its names get lines of their own. */
  private table({ headings, rows, align, leastColumns = headings.length }: Table, indent: string): string[] {
    const all = [headings, ...rows].map((row) => row.map((cell) => this.cell(cell)));
    const lined = (cells: string[][]): string[] => table(cells, align, this.colors).map((line) => indent + line);
    const fits = (lines: string[]): boolean => lines.every((line) => widthOf(line) <= COLUMNS);
    const firstColumns = (count: number): string[][] => all.map((row) => row.slice(0, count));
    for (let count = headings.length; count >= leastColumns; count--) {
      const lines = lined(firstColumns(count));
      if (fits(lines)) return lines;
    }
    const names = headings[0] === "#" ? 2 : 1;
    const [heading, ...figures] = lined(firstColumns(leastColumns).map((row) => row.fill("", 0, names)));
    return [heading, ...figures.flatMap((line, at) => [...wrap(all[at + 1].slice(0, names).join("  "), indent), line])];
  }
}

export const blockLines = (blocks: Blocks, colors: Colors): string[] => new Printer(colors).spaced(blocks);

export function reportText({ facts, sections }: Report, colors: Colors): string {
  const printer = new Printer(colors);
  return paragraphs(printer.facts(facts, ""), ...sections.map((each) => (each ? printer.spaced(each.blocks) : [])));
}
