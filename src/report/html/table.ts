/** Tables that never scroll: where the columns do not fit, each row becomes a block with its figures under its name. */
import { TARGET_GAP } from "../tables.js";
import { html, type Markup } from "./markup.js";

type Cell = string | Markup;

/** What each column means. A table lists the meanings of those that it has. */
const MEANINGS: Record<string, string> = {
  Agent: "its rank and name",
  "Mean ± 95%": "the mean score, and how far off it may be",
  Mean: "the mean score",
  "Luck-free": "with the luck of the dice taken out, which is more precise",
  SD: "the standard deviation of a game's score",
  "5%": "one game in 20 ends on this or less",
  "50%": "the median score",
  "95%": "one game in 20 ends above this",
  Bonus: "games with the upper bonus",
  "Y bonus": "games with a Yahtzee bonus",
  "A move": "its time for one decision",
  "Games/s": "games a second on one thread",
  "Share ± 95%": "games won, a tie counting half, and how far off that may be",
  Pair: "the two agents. The figures are those of the first",
  Yahtzee: "games with points in the box for five alike",
  Difference: "how many more points a game the first scores on the same dice, with its 95% interval",
  [TARGET_GAP]: "how much more often the first reaches the target on the same dice, in percentage points",
  "W–T–L": "wins, ties and losses",
  "Seat 1": "its share when it moves first",
  "Seat 2": "its share when it moves second",
  Margin: "how many more points a game it scores, with its 95% interval",
  Verdict: "which is better, at 95% confidence over all the pairs together",
  Box: "a box or bonus of the card",
  Its: "this agent's mean points there",
  Optimal: "those of perfect play, to within a few tenths",
  Gap: "the first minus the second",
  Turn: "the turn of the game",
  "Points lost": "a game, against perfect play",
};

export function columnKey(headings: readonly string[]): Markup {
  const items = headings.filter((heading) => Object.hasOwn(MEANINGS, heading));
  return html`<dl class="key">${items.map((heading) => html`<div><dt>${heading}</dt> <dd>${MEANINGS[heading]}</dd></div>`)}</dl>`;
}

/** `blocks` says on which screens the rows become blocks. */
export function htmlTable(
  headings: readonly string[],
  rows: readonly (readonly Cell[])[],
  blocks: "never" | "narrow" | "always",
): Markup {
  const cell = (row: readonly Cell[], at: number): Markup => {
    if (at === 0) return html`<th scope="row">${row[0]}</th>`;
    if (row.length < headings.length) return html`<td class="words" colspan="${headings.length - 1}">${row[at]}</td>`;
    return html`<td${headings[at] === "Verdict" && html` class="words"`} data-label="${headings[at]}">${row[at]}</td>`;
  };
  return html`<table class="${blocks}"><thead><tr>${headings.map(
    (heading) => html`<th scope="col"${heading === "Verdict" && html` class="words"`}>${heading}</th>`,
  )}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row.map((_, at) => cell(row, at))}</tr>\n`)}</tbody></table>`;
}

/** A figure over a bar. Every bar has a track of the same length, so bars on one scale can be compared anywhere. */
export const bar = (text: string, share: number): Markup =>
  html`<span class="bar" style="--fill:${share * 100}%">${text}</span>`;
