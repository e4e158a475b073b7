/** Prints a report's blocks as one self-contained page. */

import {
  type Block,
  type Blocks,
  command,
  type Fact,
  note,
  type Report,
  section,
  shownOn,
  type Tone,
  table,
} from "../blocks.js";
import { fixed } from "../format.js";
import { dotChart, lineChart, scoresChart, trendChart } from "./charts.js";
import { html, Markup, prose, verbatim, withDice } from "./markup.js";
import { pageScript } from "./script.js";
import { STYLE } from "./style.js";
import { bar, htmlTable } from "./table.js";

function sentence(text: string, tone: Tone, share?: number): Markup {
  if (tone === "position") return html`<p class="note">${withDice(text)}</p>`;
  if (tone === "note") return html`<p class="note">${prose(text)}</p>`;
  if (tone === "plain") return html`<p>${prose(text)}</p>`;
  return html`<p>${share !== undefined && html`${bar("", share)} `}<b>${prose(text)}</b></p>`;
}

const facts = (rows: readonly Fact[]): Markup =>
  html`<dl class="facts">${rows.map(
    ([label, text, exact]) => html`<dt>${label}</dt><dd>${exact ? verbatim(text) : prose(text)}</dd>`,
  )}</dl>`;

function markupOf(block: Block): Markup {
  switch (block.kind) {
    case "sentence":
      return sentence(block.text, block.tone, block.bar);
    case "command":
      return verbatim(block.text);
    case "facts":
      return facts(block.rows);
    case "list": {
      const { items, numbers } = block;
      if (!numbers) return html`<ul>${items.map((item) => html`<li>${all(item)}</li>\n`)}</ul>`;
      return html`<ol>${items.map((item, at) => html`<li value="${numbers[at]}">${all(item)}</li>\n`)}</ol>`;
    }
    case "group":
      return html`<div>${block.title && html`<h3>${prose(block.title)}</h3>`}${all(block.blocks)}</div>`;
    case "fold":
      return html`<details ${block.open && "open"}><summary>${prose(block.summary)}</summary>${all(block.blocks)}</details>\n`;
    case "beside":
      return html`<div class="beside">${shownOn("page", block.blocks).map((each) => html`<div>${markupOf(each)}</div>`)}</div>`;
    case "table":
      return htmlTable(block);
    case "turns": {
      const rows = block.values.map((value, at) => [
        String(at + 1),
        { text: fixed(value), bar: value / block.fullBar },
      ]);
      return markupOf(table([["Turn", block.what], ...rows], "lr", { grid: true }));
    }
    case "scores":
      return scoresChart(block.agents);
    case "lines":
      return lineChart(block.label, block.axis, block.series);
    case "dots":
      return dotChart(block);
    case "trend":
      return trendChart(block);
  }
}

const all = (blocks: Blocks): Markup => html`${shownOn("page", blocks).map(markupOf)}`;

/** The page's policy forbids the network. Without its script it lacks only the charts' readings. */
export function reportPage(report: Report): string {
  const { title, lead, origin } = report;
  const reproduction = section(
    "reproduce",
    "Reproduce this run",
    command(origin.command),
    note(`yahtzee-sim ${origin.release}`),
  );
  const sections = [...report.sections, reproduction].flatMap((each) =>
    each && shownOn("page", each.blocks).length > 0 ? [each] : [],
  );
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>${title}</title><style>${STYLE}</style></head>
<body><main id="top"><h1>${prose(title)}</h1>${lead && html`<p class="lead">${prose(lead)}</p>`}${facts(report.facts)}
<nav aria-label="Sections">${sections.map(({ id, heading }) => html`<a href="#${id}">${heading}</a>`)}</nav>
${sections.map(({ id, heading, blocks }) => html`<section id="${id}"><h2>${prose(heading)}</h2><a class="top" href="#top">Top</a>\n${all(blocks)}</section>\n`)}
</main><script>(${new Markup(String(pageScript))})()</script></body></html>
`.text;
}

/** The two files that every saved record has. */
export const recordFiles = (record: object, report: Report): Record<string, string> => ({
  "result.json": `${JSON.stringify(record)}\n`,
  "report.html": reportPage(report),
});
