/** A table on a page. On a narrow screen each row becomes a card, unless it is a grid, which scrolls in its own frame. */

import { sum } from "../../common/numbers.js";
import { type Cell, type Table, textOf } from "../blocks.js";
import { html, type Markup, prose } from "./markup.js";

/** About the characters that fit across a phone, and across paper in small type. */
const ACROSS = { phone: 40, paper: 135 };

/** What each column means. A table lists the meanings of those that it has. */
const MEANINGS: Record<string, string> = {
  "Mean ± 95%": "the mean score, and how far off it may be",
  Mean: "the mean score",
  "Luck-free": "with the luck of the dice taken out",
  SD: "the standard deviation of a game's score",
  "5%": "one game in 20 ends on this or less",
  "50%": "the median score",
  "95%": "one game in 20 ends above this",
  Bonus: "games with the upper bonus",
  "Y bonus": "games with a Yahtzee bonus",
  "A move": "its time for one decision",
  "Games/s": "games a second on one thread",
  "Share ± 95%": "games won, a tie being shared, and how far off that may be",
  Pair: "the two agents. The figures are those of the first",
  Yahtzee: "games with points in the box for five alike",
  "All alike": "games with points in the box for dice that are all alike",
  Difference: "how many more points a game the first scores on the same dice, with its 95% interval",
  Outscores: "how often the first ends higher, each on dice of its own, a tie counting half",
  "Gap in rate": "how much more often the first reaches the target on the same dice, in percentage points",
  "Gap in share": "how much more of the games the first wins in one seat, in percentage points",
  "W–T–L": "wins, ties and losses",
  "Seat 1": "its share when it moves first",
  "Seat 2": "its share when it moves second",
  Margin: "how many more points a game it scores, with its 95% interval",
  Verdict: "which is better, at 95% confidence over all the pairs together",
  Its: "this agent's mean points there",
  Optimal: "those of perfect play, to within a few tenths",
  Gap: "the first minus the second",
  "Points lost": "a game, against perfect play",
};

function columnKey(headings: readonly string[]): Markup | false {
  const items = headings.filter((heading) => Object.hasOwn(MEANINGS, heading));
  const entries = items.map(
    (heading) => html`<div><dt>${prose(heading)}</dt> <dd>${prose(MEANINGS[heading])}</dd></div>`,
  );
  return items.length > 0 && html`<dl class="key">${entries}</dl>`;
}

const BAR_LENGTH = 7;
const lengthOf = (cell: Cell): number =>
  typeof cell === "object" && cell.bar !== undefined ? BAR_LENGTH : textOf(cell).length;

function cellMarkup(cell: Cell): Markup {
  if (typeof cell === "string") return prose(cell);
  if (cell.bar !== undefined) return bar(cell.text, cell.bar);
  return html`<b class="${cell.tone}">${prose(cell.text)}</b>`;
}

export function htmlTable({ headings, rows, align, grid, unexplained }: Table): Markup {
  // A rank shares the cell of its name.
  const first = headings[0] === "#" ? 1 : 0;
  const isWords = (at: number): Markup | false => (align[at] ?? align.at(-1)) === "l" && html` class="words"`;
  const cell = (row: readonly Cell[], at: number): Markup | false => {
    const text = cellMarkup(row[at]);
    if (at < first) return false;
    if (at === first)
      return html`<th scope="row">${first > 0 && html`<span class="rank">${cellMarkup(row[0])}</span> `}${text}</th>`;
    const runsOn = at === row.length - 1 && row.length < headings.length;
    if (runsOn) return html`<td class="words" colspan="${headings.length - at}">${text}</td>`;
    return html`<td${isWords(at)} data-label="${headings[at]}">${text}</td>`;
  };
  const widthOf = (at: number): number => Math.max(...rows.map((row) => lengthOf(row[at] ?? "")), 3) + 2;
  const width = sum(headings.map((_, at) => widthOf(at)));
  const classes = [
    grid ? "grid" : "cards",
    width < ACROSS.phone && "slim",
    width > ACROSS.paper && "wide",
    // A name that stayed in view would cover the figures.
    widthOf(first) > ACROSS.phone / 2 && "long",
  ];
  const head = headings.map((heading, at) => at >= first && html`<th scope="col"${isWords(at)}>${prose(heading)}</th>`);
  const body = rows.map((row) => html`<tr>${row.map((_, at) => cell(row, at))}</tr>\n`);
  return html`<div class="scroll" tabindex="0"><table class="${classes.filter(Boolean).join(" ")}"><thead><tr>${head}</tr></thead>
<tbody>${body}</tbody></table></div>${!unexplained && columnKey(headings)}`;
}

/** A figure over a bar. Every bar has a track of the same length, so bars on one scale can be compared anywhere. */
export const bar = (text: string, share: number): Markup =>
  html`<span class="bar" style="--fill:${share * 100}%">${text}</span>`;
