import { type CausedLeak, isBot, type Review, type ScoredAgent } from "../../analysis/record.js";
import { sum } from "../../common/numbers.js";
import type { Rules } from "../../engine/rules.js";
import { fixed, mistakeText, plural, signed } from "../format.js";
import { besideOptimal, exampleText, leakNotes, lossHeadline, ratesText, TIPS_NOTE } from "../leaks.js";
import { html, type Markup, note, type Section, section, withDice } from "./markup.js";
import { bar, columnKey, htmlTable } from "./table.js";

const LEAKS_SHOWN = 8;
const WORST_SHOWN = 3;
const MOST_UNFOLDED = 2;

/** The points a game that fill a bar. */
type BarScale = number;

function leakItem(leak: CausedLeak, rules: Rules, scale: BarScale): Markup {
  return html`<li><p>${bar(fixed(leak.pointsPerGame), leak.pointsPerGame / scale)} <b>${leak.text}</b></p>
${note(withDice(exampleText(leak, rules)))}<pre>${leak.example.advise}</pre></li>\n`;
}

function besideTable(agent: ScoredAgent, { optimal }: Review, rules: Rules): Markup {
  const beside = besideOptimal(agent, optimal, rules);
  const rows = beside.map(({ name, own, optimal: best }) => [
    name,
    fixed(own, 1),
    fixed(best, 1),
    signed(own - best, 1),
  ]);
  const headings = ["Box", "Its", "Optimal", "Gap"];
  const rates = beside.flatMap((row) => (row.rates ? [html`<p>The ${row.name} is ${ratesText(row)}.</p>`] : []));
  return html`<h3>Beside perfect play</h3>${rates}${htmlTable(headings, rows, "never")}${columnKey(headings)}`;
}

function agentLeaks(agent: ScoredAgent, review: Review, rules: Rules, scale: BarScale, unfolded: boolean): Markup {
  const { leaks, turns, worst } = review;
  if (leaks.length === 0) return html`<p>${lossHeadline(agent.name, review)}</p>`;
  const rest = leaks.slice(LEAKS_SHOWN);
  const byTurn = turns.map(({ turn, pointsPerGame }) => [
    String(turn),
    bar(fixed(pointsPerGame), pointsPerGame / scale),
  ]);
  const headings = ["Turn", "Points lost"];
  return html`<details ${unfolded && "open"}><summary>${lossHeadline(agent.name, review)}</summary>
<ol class="leaks">${leaks.slice(0, LEAKS_SHOWN).map((leak) => leakItem(leak, rules, scale))}</ol>
${rest.length > 0 && note(`The other ${plural(rest.length, "leak")} cost ${fixed(sum(rest.map((leak) => leak.pointsPerGame)))} together.`)}
${leakNotes(leaks.slice(0, LEAKS_SHOWN)).map(note)}
<div class="pair"><div>${besideTable(agent, review, rules)}</div>
<div><h3>By turn</h3>${htmlTable(headings, byTurn, "never")}${columnKey(headings)}</div></div>
<h3>Costliest decisions</h3>
${worst.slice(0, WORST_SHOWN).map((each) => html`<p>${fixed(each.loss, 1)} points in ${withDice(mistakeText(each))}</p><pre>${each.replay}</pre>`)}
${review.tips && html`<h3>What to change</h3><p>${TIPS_NOTE}</p><pre>${review.tips}</pre>`}
</details>`;
}

/** `agents` has the users' bots first. */
export function leaks(agents: readonly ScoredAgent[], rules: Rules): Section | undefined {
  const reviewed = agents.flatMap((agent) => (agent.review ? [{ agent, review: agent.review }] : []));
  if (reviewed.length === 0) return undefined;
  const scale = Math.max(
    0.01,
    ...reviewed.flatMap(({ review }) => [...review.leaks, ...review.turns].map((leak) => leak.pointsPerGame)),
  );
  const unfolded = agents.filter(isBot).length || agents.length;
  const parts = reviewed.map(({ agent, review }, at) =>
    agentLeaks(agent, review, rules, scale, at < unfolded && unfolded <= MOST_UNFOLDED),
  );
  const about = `A loss is what a move gives up in expected final score, against the best move. A full bar is ${fixed(scale, 1)} points a game.`;
  return section("leaks", "Where the points are lost", html`${note(about)}${parts}`);
}
