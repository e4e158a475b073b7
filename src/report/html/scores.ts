/** The sections of the page that show how the agents score. `agents` are in the page's order. */

import type { ScoredAgent } from "../../analysis/record.js";
import { chanceOfReaching } from "../../analysis/target-rates.js";
import { range } from "../../common/numbers.js";
import { bandsFor, scoreSpan, sharesIn } from "../bands.js";
import { fixed, meanText, percent } from "../format.js";
import { type Dot, dotChart, lineChart } from "./charts.js";
import { html, type Markup, note, type Section, section } from "./markup.js";
import { bar, htmlTable } from "./table.js";

/** With more agents than this, the table of boxes has a row for each agent. */
const MOST_AGENT_COLUMNS = 2;
const MOST_ROUND_SCORES = 8;
export const HOW_TO_READ = "Point at the chart or move the slider to read it. Press a name to pick out its line.";

export function distributions(agents: readonly ScoredAgent[]): Section {
  const bands = bandsFor(agents, 100);
  const low = Math.max(0, bands.low - bands.width);
  const wider = { ...bands, low, count: bands.count + 2 };
  const series = agents.map((each, agent) => ({ name: each.name, agent, shares: sharesIn(wider, each) }));
  const chart = lineChart("Share of games by final score", { first: low, step: bands.width, bands: true }, series);
  const about = `The share of games in each band of ${bands.width} points. The rarest scores lie off the chart. ${HOW_TO_READ}`;
  return section("distributions", "Score distributions", html`${note(about)}${chart}`);
}

/** Over the usual scores and a little beyond, since the rare high ones would make the steps too wide. */
function roundScores(agents: readonly ScoredAgent[]): Markup {
  const least = Math.min(...agents.map(({ p5 }) => p5));
  const most = Math.max(...agents.map(({ p95 }) => p95));
  const low = Math.max(0, least - 1 - (most - least) / 6);
  const high = most + (most - least) / 4;
  const step =
    [1, 2, 5, 10, 25, 50, 100, 200, 500].find((each) => (high - low) / each <= MOST_ROUND_SCORES + 1) ?? 1000;
  const first = Math.floor(low / step) + 1;
  const scores = range(Math.min(MOST_ROUND_SCORES, Math.floor(high / step) + 1 - first)).map(
    (at) => (first + at) * step,
  );
  const chance = (share: number): string =>
    share > 0 && share < 0.00005 ? "<0.01%" : percent(share, share < 0.01 ? 2 : 1);
  const rows = agents.map((agent) => [agent.name, ...scores.map((score) => chance(chanceOfReaching(agent, score)))]);
  return html`${htmlTable(["Agent", ...scores.map((score) => `${score}+`)], rows, "narrow")}
${note("Each column is the chance of ending on that score or higher.")}`;
}

export function reaching(agents: readonly ScoredAgent[]): Section {
  const [least, most] = scoreSpan(agents);
  const low = Math.max(0, least - 1);
  const high = most + 1;
  const series = agents.map((each, agent) => ({
    name: each.name,
    agent,
    shares: range(high - low + 1).map((at) => chanceOfReaching(each, low + at)),
  }));
  const chart = lineChart("Chance of reaching each score", { first: low, step: 1, bands: false }, series);
  const about = `The share of games that end on this score or higher. ${HOW_TO_READ}`;
  return section("reaching", "Chance of reaching each score", html`${note(about)}${chart}${roundScores(agents)}`);
}

/** `agents` are best first. */
export function means(agents: readonly ScoredAgent[]): Section {
  const dots = agents.map(({ name, review, ...plain }): Dot => {
    const of = review ?? plain;
    return { name, value: of.mean, interval: of.ci95, text: meanText(of) };
  });
  const about = [
    agents[0].review && "With the luck of the dice taken out.",
    agents[0].ci95 && "The lines are 95% intervals, which may be narrower than the dots.",
  ];
  return section("means", "Mean score", html`${note(about.filter(Boolean).join(" "))}${dotChart(dots)}`);
}

export function boxes(agents: readonly ScoredAgent[]): Section {
  const optimal = agents[0].review?.optimal;
  const shown = [...agents, ...(optimal ? [{ ...optimal, name: "Perfect play" }] : [])];
  const most = Math.max(1, ...shown.flatMap(({ categories }) => categories.map(({ mean }) => mean)));
  const names = agents[0].categories.map(({ category }) => category);
  const bars = shown.map(({ categories }) => categories.map(({ mean }) => bar(fixed(mean, 1), mean / most)));
  const table =
    shown.length > MOST_AGENT_COLUMNS
      ? htmlTable(
          ["Agent", ...names],
          shown.map(({ name }, at) => [name, ...bars[at]]),
          "always",
        )
      : htmlTable(
          ["Box", ...shown.map(({ name }) => name)],
          names.map((name, box) => [name, ...bars.map((each) => each[box])]),
          "never",
        );
  const about = `The mean points written in each box, without bonuses. A full bar is ${fixed(most, 1)} points.`;
  return section("boxes", "Points per box", html`${note(about)}${table}`);
}
