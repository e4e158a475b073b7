/** The sections of the page that show how the agents score. */
import type { ScoredAgent } from "../../analysis/record.js";
import { bandsFor, scoreSpan, sharesIn } from "../bands.js";
import { fixed, meanText } from "../format.js";
import { type Dot, dotChart, lineChart, type Series } from "./charts.js";
import { barCell, html, htmlTable, type Markup } from "./markup.js";

/** With more agents than this, the table of boxes has a row for each agent. */
const MOST_AGENT_COLUMNS = 5;

export function distributions(agents: readonly ScoredAgent[]): Markup {
  const bands = bandsFor(agents, 100);
  const series = agents.map((agent): Series => {
    const shares = [0, ...sharesIn(bands, agent), 0];
    return {
      name: agent.name,
      points: shares.map((share, band) => [bands.low + (band - 0.5) * bands.width - 0.5, share]),
    };
  });
  return html`<section id="distributions"><h2>Score distributions</h2>
<p class="note">The share of games in each band of ${bands.width} points. The rarest scores lie off the chart.</p>
${lineChart("Share of games by final score", series, true)}</section>`;
}

export function reaching(agents: readonly ScoredAgent[]): Markup {
  const [low, high] = scoreSpan(agents);
  const series = agents.map(({ name, distribution }): Series => {
    const points: Series["points"] = [];
    for (let score = low - 1, below = 0; score <= high + 1; score++) {
      while (below < distribution.length && distribution[below].score < score) below++;
      points.push([score, 1 - (distribution[below - 1]?.cumulative ?? 0)]);
    }
    return { name, points };
  });
  return html`<section><h2>Chance of reaching each score</h2>
<p class="note">The share of games that end on this score or higher.</p>
${lineChart("Chance of reaching each score", series, false)}</section>`;
}

export function means(agents: readonly ScoredAgent[]): Markup {
  const dot = (name: string, of: Pick<ScoredAgent, "mean" | "ci95">): Dot => ({
    name,
    value: of.mean,
    interval: of.ci95,
    text: meanText(of),
  });
  const luckFree = agents.flatMap(({ name, review }) => (review ? [dot(name, review)] : []));
  return html`<section><h2>Mean score</h2>
${agents[0].ci95 && html`<p class="note">With 95% intervals, which may be narrower than the dots.</p>`}
${dotChart(agents.map((agent) => dot(agent.name, agent)))}
${luckFree.length > 0 && html`<h3>With the luck of the dice taken out</h3>${dotChart(luckFree)}`}</section>`;
}

export function boxes(agents: readonly ScoredAgent[]): Markup {
  const most = Math.max(1, ...agents.flatMap(({ categories }) => categories.map(({ mean }) => mean)));
  const byAgent = [
    ["", ...agents[0].categories.map(({ category }) => category)],
    ...agents.map(({ name, categories }) => [
      name,
      ...categories.map(({ mean }) => barCell(fixed(mean, 1), mean / most)),
    ]),
  ];
  const byBox = byAgent[0].map((_, box) => byAgent.map((row) => row[box]));
  return html`<section><h2>Points per box</h2><p class="note">The mean points written in each box, without bonuses.</p>
${htmlTable(agents.length > MOST_AGENT_COLUMNS ? byAgent : byBox, 1)}</section>`;
}
