/** Charts whose widths are percentages and whose text is not scaled, so they read on a screen of any size. */

import { type ScaleLinear, scaleLinear } from "d3-scale";
import { curveLinear, curveMonotoneX, line } from "d3-shape";
import type { ScoredAgent } from "../../analysis/record.js";
import { bandsFor, sharesIn } from "../bands.js";
import type { Dot, ScoreAxis, Series, Trend } from "../blocks.js";
import { fixed } from "../format.js";
import { html, type Markup, prose } from "./markup.js";
import { COLORS, seriesClass } from "./style.js";

type Scale = ScaleLinear<number, number>;
const HEIGHT = 240;
const SMALL_HEIGHT = 90;
const ROW_HEIGHT = 20;
/** The characters of tick labels, with a gap for each, that fit across a phone. */
const ACROSS = 34;

/** As many ticks as can be labelled without touching, and their labels. */
function ticksOf(scale: Scale): [tick: number, label: string][] {
  for (let count = 7; ; count--) {
    const ticks = scale.ticks(count).map((tick): [number, string] => [tick, scale.tickFormat(count, "~f")(tick)]);
    if (count === 1 || ticks.length * (2 + Math.max(...ticks.map(([, label]) => label.length))) <= ACROSS) return ticks;
  }
}

function axes(x: Scale, y: Scale, format = "%", ticks = 5): Markup {
  const share = y.tickFormat(ticks, format);
  const height = y.range()[0];
  const across = y
    .ticks(ticks)
    .map(
      (tick) =>
        html`<line class="rule" x2="100%" y1="${y(tick)}" y2="${y(tick)}"/><text x="-6" y="${y(tick) + 4}" text-anchor="end">${share(tick)}</text>`,
    );
  const along = ticksOf(x)
    .filter(([tick]) => Number.isInteger(tick))
    .map(
      ([tick, label]) =>
        html`<line class="rule" x1="${x(tick)}%" x2="${x(tick)}%" y2="${height + 4}"/><text x="${x(tick)}%" y="${height + 20}" text-anchor="middle">${label}</text>`,
    );
  return html`${across}${along}`;
}

/** Each entry picks out its line when pressed, and shows its value at the cursor. */
function legend(series: readonly Series[]): Markup {
  const entry = ({ name, agent, shares }: Series): Markup => {
    const values = shares.map((share) => (share * 100).toFixed(share < 0.01 ? 2 : 1)).join(" ");
    return html`<li><button type="button" aria-pressed="false" data-agent="${agent}" data-values="${values}"><svg aria-hidden="true" width="36" height="10"><path class="${seriesClass(agent)}" d="M0 5H36"/></svg><span>${prose(name)}</span><b></b></button></li>\n`;
  };
  return html`<ul class="legend">${series.map(entry)}</ul>`;
}

/** Shares of games against the final score. The first series is drawn on top. */
export function lineChart(label: string, { first, step, bands }: ScoreAxis, series: readonly Series[]): Markup {
  const last = series[0].shares.length - 1;
  const scoreAt = (at: number): number => first + at * step + (bands ? (step - 1) / 2 : 0);
  const x = scaleLinear([scoreAt(0), scoreAt(last)], [0, 100]);
  const y = scaleLinear([0, Math.max(...series.map(({ shares }) => Math.max(...shares)))], [HEIGHT, 0]).nice(5);
  const path = line<number>((_, at) => x(scoreAt(at)), y)
    .curve(bands ? curveMonotoneX : curveLinear)
    .digits(2);
  const middle = scoreAt(last >> 1);
  const [round = middle] = bands ? [] : x.ticks(7).sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle));
  const opening = bands ? last >> 1 : Math.round((round - first) / step);
  const lines = series.map(
    ({ agent, shares }) => html`<path class="${seriesClass(agent)}" data-agent="${agent}" d="${path(shares)}"/>\n`,
  );
  return html`<figure data-axis="${first} ${step} ${Number(bands)}"><div class="frame"><div class="plot"><svg role="img" aria-label="${label}" width="100%" height="${HEIGHT}">
${axes(x, y)}<svg viewBox="0 0 100 ${HEIGHT}" preserveAspectRatio="none">${lines.reverse()}</svg></svg><div class="cursor"></div></div>
<input type="range" aria-label="Final score" autocomplete="off" max="${last}" value="${opening}"></div><output>Final score</output>${legend(series)}
<p class="note hint">Point at the chart or move the slider to read it. Press a name to pick out its line.</p></figure>`;
}

export function scoresChart(agents: readonly ScoredAgent[]): Markup {
  const bands = bandsFor(agents, 100);
  const low = Math.max(0, bands.low - bands.width);
  const wider = { ...bands, low, count: bands.count + 2 };
  const series = agents.map((each, agent) => ({ name: each.name, agent, shares: sharesIn(wider, each) }));
  const about = `The share of games in each band of ${bands.width} points. The rarest scores lie off the chart.`;
  const chart = lineChart("Share of games by final score", { first: low, step: bands.width, bands: true }, series);
  return html`<p class="note">${about}</p>${chart}`;
}

export function trendChart({ up, along, first, level, small, lines: named }: Trend): Markup {
  const height = small ? SMALL_HEIGHT : HEIGHT;
  const lines = named.map(({ values }) => values);
  const names = named.flatMap(({ name }, agent) => (name === undefined ? [] : [{ name, agent, shares: [] }]));
  const known = [...lines.flat(), level?.value ?? null].filter((value) => value !== null);
  const [low, high] = known.length > 0 ? [Math.min(...known), Math.max(...known)] : [0, 0];
  const x = scaleLinear([first, first + Math.max(1, lines[0].length - 1)], [0, 100]);
  const y = scaleLinear(low < high ? [low, high] : [low - 1, high + 1], [height, 0]).nice(3);
  const path = line<number | null>(
    (_, at) => x(first + at),
    (value) => y(value as number),
  )
    .defined((value) => value !== null)
    .digits(2);
  const paths = lines.map(
    (values, agent) => html`<path class="${seriesClass(agent)}" data-agent="${agent}" d="${path(values)}"/>`,
  );
  const marks = lines.map((values, agent) =>
    values.map(
      (value, at) =>
        names.length > 0 &&
        value !== null &&
        html`<circle class="series c${agent % COLORS}" data-agent="${agent}" cx="${x(first + at)}%" cy="${y(value)}" r="2"/>`,
    ),
  );
  const across =
    level &&
    html`<line class="level" x2="100%" y1="${y(level.value)}" y2="${y(level.value)}"/><text x="4" y="${y(level.value) - 4}">${level.name} ${fixed(level.value)}</text>`;
  return html`<div class="chart"><p class="axis">↑ ${prose(up)}</p><div class="frame trend"><svg class="plot" role="img" aria-label="${up}, by ${along.toLowerCase()}" width="100%" height="${height}">
${axes(x, y, "~f", 3)}${across}<svg viewBox="0 0 100 ${height}" preserveAspectRatio="none">${paths}</svg>${marks}</svg></div><p class="axis along">${along} →</p></div>${names.length > 0 && legend(names)}`;
}

/** A row for each value, with its interval, on one axis. */
export function dotChart(dots: readonly Dot[], [least, most] = [0, Number.POSITIVE_INFINITY]): Markup {
  const ends = dots.flatMap(({ value, interval }) => interval ?? [value - 1, value + 1]);
  const x = scaleLinear([Math.min(...ends) - 0.001, Math.max(...ends) + 0.001], [0, 100]).nice(3);
  // The axis stops where values must.
  x.domain(x.domain().map((end) => Math.max(least, Math.min(end, most)))).clamp(true);
  const ticks = ticksOf(x);
  const middle = ROW_HEIGHT / 2;
  const grid = ticks.map(([tick]) => html`<line class="rule" x1="${x(tick)}%" x2="${x(tick)}%" y2="${ROW_HEIGHT}"/>`);
  const rows = dots.map(({ name, value, interval, text }) => {
    const whisker =
      interval &&
      html`<line class="mark" x1="${x(interval[0])}%" x2="${x(interval[1])}%" y1="${middle}" y2="${middle}"/>`;
    const dot = html`<circle class="mark" cx="${x(value)}%" cy="${middle}" r="3"/>`;
    return html`<div><span>${prose(name)}</span><b>${text}</b><p><svg aria-hidden="true" width="100%" height="${ROW_HEIGHT}">${grid}${whisker}${dot}</svg></p></div>\n`;
  });
  const labels = ticks.map(([tick, label]) => html`<text x="${x(tick)}%" y="14" text-anchor="middle">${label}</text>`);
  return html`<div class="dots">${rows}<div><p><svg aria-hidden="true" width="100%" height="20">${labels}</svg></p></div></div>`;
}
