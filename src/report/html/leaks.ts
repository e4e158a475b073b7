import type { Leak, Review, ScoredAgent } from "../../analysis/record.js";
import { fixed, mistakeText } from "../format.js";
import { barCell, html, htmlTable, type Markup } from "./markup.js";

const PATTERNS_SHOWN = 10;
const WORST_SHOWN = 5;
const MOST_UNFOLDED = 3;

function leakTable(heading: string, leaks: readonly [string, Leak][]): Markup {
  const most = Math.max(...leaks.map(([, leak]) => leak.pointsPerGame));
  const rows = leaks.map(([name, { pointsPerGame }]) => [name, barCell(fixed(pointsPerGame), pointsPerGame / most)]);
  return html`<div class="prose">${htmlTable([[heading, "Points a game"], ...rows], 1)}</div>`;
}

function agentLeaks(name: string, { holds, boxes, patterns, turns, worst }: Review, unfolded: boolean): Markup {
  if (patterns.length === 0) return html`<p><b>${name}</b> lost nothing in these games.</p>`;
  const lost = fixed(holds.pointsPerGame + boxes.pointsPerGame, 1);
  return html`<details ${unfolded && "open"}><summary>${name} loses ${lost} points a game</summary>
${leakTable(
  "Pattern",
  patterns.slice(0, PATTERNS_SHOWN).map((leak) => [leak.pattern, leak]),
)}
${leakTable("Decision", [
  ["holds", holds],
  ["box choices", boxes],
])}
${leakTable(
  "Turn",
  turns.map((leak) => [`turn ${leak.turn}`, leak]),
)}
<h3>Costliest decisions</h3>
${worst.slice(0, WORST_SHOWN).map((each) => html`<p>${fixed(each.loss, 1)} points in ${mistakeText(each)}</p><pre>${each.replay}</pre>`)}
</details>`;
}

export function leaks(agents: readonly ScoredAgent[]): Markup | false {
  const parts = agents.flatMap(({ name, review }) =>
    review ? [agentLeaks(name, review, agents.length <= MOST_UNFOLDED)] : [],
  );
  return (
    parts.length > 0 &&
    html`<section><h2>Where the points are lost</h2>
<p class="note">Each loss is what a move gives up in expected final score, against the best move.</p>${parts}</section>`
  );
}
