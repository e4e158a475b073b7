/** Charts whose widths are percentages and whose text is not scaled, so they read on a screen of any size. */

import type { ScoredAgent } from "../../analysis/record.js";
import { bandsFor, sharesIn } from "../bands.js";
import type { Chart, ScoreAxis, Series, Trend } from "../blocks.js";
import { html, type Markup, prose } from "./markup.js";
import { dotScale, type Plot, scorePlot, ticksOf, trendPlot } from "./plot.js";
import { SERIES_COLORS, seriesClass } from "./style.js";
import { dotsFile, plotFile, saveLink } from "./svg.js";

const ROW_HEIGHT = 20;

/** The first line is drawn on top. */
function drawn({ height, xTicks, yTicks, lines, level }: Plot): Markup {
  const across = yTicks.map(
    ([y, label]) =>
      html`<line class="rule" x2="100%" y1="${y}" y2="${y}"/><text x="-6" y="${y + 4}" text-anchor="end">${label}</text>`,
  );
  const along = xTicks.map(
    ([x, label]) =>
      html`<line class="rule" x1="${x}%" x2="${x}%" y2="${height + 4}"/><text x="${x}%" y="${height + 20}" text-anchor="middle">${label}</text>`,
  );
  const yardstick =
    level &&
    html`<line class="level" x2="100%" y1="${level[0]}" y2="${level[0]}"/><text x="4" y="${level[0] - 4}">${level[1]}</text>`;
  const paths = lines.map(
    ({ agent, path }) => html`<path class="${seriesClass(agent)}" data-agent="${agent}" d="${path(100)}"/>\n`,
  );
  const dots = lines.map(({ agent, marks }) =>
    marks.map(
      ([x, y]) =>
        html`<circle class="series c${agent % SERIES_COLORS.length}" data-agent="${agent}" cx="${x}%" cy="${y}" r="2"/>`,
    ),
  );
  return html`${across}${along}${yardstick}<svg viewBox="0 0 100 ${height}" preserveAspectRatio="none">${paths.reverse()}</svg>${dots}`;
}

/** Each entry picks out its line when pressed, and shows its value at the cursor. */
function legend(series: readonly Series[]): Markup {
  const entry = ({ name, agent, shares }: Series): Markup => {
    const values = shares.map((share) => (share * 100).toFixed(share < 0.01 ? 2 : 1)).join(" ");
    return html`<li><button type="button" aria-pressed="false" data-agent="${agent}" data-values="${values}"><svg aria-hidden="true" width="36" height="10"><path class="${seriesClass(agent)}" d="M0 5H36"/></svg><span>${prose(name)}</span><b></b></button></li>\n`;
  };
  return html`<ul class="legend">${series.map(entry)}</ul>`;
}

/** Shares of games against the final score. */
export function lineChart(label: string, axis: ScoreAxis, series: readonly Series[]): Markup {
  const plot = scorePlot(label, axis, series);
  return html`<figure data-axis="${axis.first} ${axis.step} ${Number(axis.bands)}"><div class="frame"><div class="plot"><svg role="img" aria-label="${label}" width="100%" height="${plot.height}">
${drawn(plot)}</svg><div class="cursor"></div></div>
<input type="range" aria-label="Final score" autocomplete="off" max="${series[0].shares.length - 1}" value="${plot.opening}"></div><output>Final score</output>${legend(series)}
<p class="note hint">Point at the chart or move the slider to read it. Press a name to pick out its line.</p>${saveLink(label, plotFile(plot))}</figure>`;
}

export function scoresChart(agents: readonly ScoredAgent[]): Markup {
  const bands = bandsFor(agents, 100);
  const low = Math.max(0, bands.low - bands.width);
  const wider = { ...bands, low, count: bands.count + 2 };
  const series = agents.map((each, agent) => ({ name: each.name, agent, shares: sharesIn(wider, each) }));
  const about = `The share of games in each band of ${bands.width} points. The rarest scores lie off the chart.`;
  const chart = lineChart(
    `Share of games in each band of ${bands.width} points`,
    { first: low, step: bands.width, bands: true },
    series,
  );
  return html`<p class="note">${about}</p>${chart}`;
}

export function trendChart(trend: Trend): Markup {
  const plot = trendPlot(trend);
  const { up, along, height, lines } = plot;
  const names = lines.flatMap(({ name, agent }) => (name === undefined ? [] : [{ name, agent, shares: [] }]));
  return html`<div class="chart"><p class="axis">↑ ${prose(up)}</p><div class="frame trend"><svg class="plot" role="img" aria-label="${trend.up}, by ${along.toLowerCase()}" width="100%" height="${height}">
${drawn(plot)}</svg></div><p class="axis along">${along} →</p></div>${names.length > 0 && legend(names)}${saveLink(trend.up, plotFile(plot))}`;
}

/** A row for each value, with its interval, on one axis. */
export function dotChart({ along, dots, within }: Chart & { kind: "dots" }): Markup {
  const x = dotScale(dots, within);
  const ticks = ticksOf(x);
  const middle = ROW_HEIGHT / 2;
  const grid = ticks.map(([at]) => html`<line class="rule" x1="${at}%" x2="${at}%" y2="${ROW_HEIGHT}"/>`);
  const rows = dots.map(({ name, value, interval, samples = [], text }) => {
    const rings = samples.map((each) => html`<circle class="ring" cx="${x(each)}%" cy="${middle}" r="4"/>`);
    const whisker =
      interval &&
      html`<line class="mark" x1="${x(interval[0])}%" x2="${x(interval[1])}%" y1="${middle}" y2="${middle}"/>`;
    const dot = html`<circle class="mark" cx="${x(value)}%" cy="${middle}" r="3"/>`;
    return html`<div><span>${prose(name)}</span><b>${text}</b><p><svg aria-hidden="true" width="100%" height="${ROW_HEIGHT}">${grid}${rings}${whisker}${dot}</svg></p></div>\n`;
  });
  const labels = ticks.map(([at, label]) => html`<text x="${at}%" y="14" text-anchor="middle">${label}</text>`);
  return html`<div class="dots">${rows}<div><p><svg aria-hidden="true" width="100%" height="20">${labels}</svg></p></div></div>${saveLink(along, dotsFile(along, dots, x))}`;
}
