/** Charts whose widths are percentages and whose text is not scaled, so they read on a screen of any size. */

import { type ScaleLinear, scaleLinear } from "d3-scale";
import { curveLinear, curveMonotoneX, line } from "d3-shape";
import { html, type Markup } from "./markup.js";
import { COLORS, seriesClass } from "./style.js";

type Scale = ScaleLinear<number, number>;
const HEIGHT = 240;
const ROW_HEIGHT = 20;
/** The characters of tick labels, with a gap for each, that fit across a phone. */
const ACROSS = 34;

/** A line of shares of games, one for each step along the axis. `agent` is its place in the page's order. */
export interface Series {
  name: string;
  agent: number;
  shares: number[];
}

/** The scores at which a chart has values. With `bands`, each stands for the scores up to the next. */
export interface ScoreAxis {
  first: number;
  step: number;
  bands: boolean;
}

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
        html`<line class="grid" x2="100%" y1="${y(tick)}" y2="${y(tick)}"/><text x="-6" y="${y(tick) + 4}" text-anchor="end">${share(tick)}</text>`,
    );
  const along = ticksOf(x)
    .filter(([tick]) => Number.isInteger(tick))
    .map(
      ([tick, label]) =>
        html`<line class="grid" x1="${x(tick)}%" x2="${x(tick)}%" y2="${height + 4}"/><text x="${x(tick)}%" y="${height + 20}" text-anchor="middle">${label}</text>`,
    );
  return html`${across}${along}`;
}

/** Each entry picks out its line when pressed, and shows its value at the cursor. */
function legend(series: readonly Series[]): Markup {
  const entry = ({ name, agent, shares }: Series): Markup => {
    const values = shares.map((share) => (share * 100).toFixed(share < 0.01 ? 2 : 1)).join(" ");
    return html`<li><button type="button" aria-pressed="false" data-agent="${agent}" data-values="${values}"><svg aria-hidden="true" width="36" height="10"><path class="${seriesClass(agent)}" d="M0 5H36"/></svg><span>${name}</span><b></b></button></li>\n`;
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
<input type="range" aria-label="Final score" autocomplete="off" max="${last}" value="${opening}"></div><output>Final score</output>${legend(series)}</figure>`;
}

type Values = readonly (number | null)[];

/** Lines of any quantity, against a count from `first`. A value that is missing leaves a gap. */
function countChart(
  titles: { up: string; along: string },
  first: number,
  lines: readonly Values[],
  height: number,
  dots = false,
): Markup {
  const known = lines.flat().filter((value) => value !== null);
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
        dots &&
        value !== null &&
        html`<circle class="series c${agent % COLORS}" data-agent="${agent}" cx="${x(first + at)}%" cy="${y(value)}" r="2"/>`,
    ),
  );
  return html`<p class="axis">↑ ${titles.up}</p><div class="frame trend"><svg class="plot" role="img" aria-label="${titles.up}, by ${titles.along.toLowerCase()}" width="100%" height="${height}">
${axes(x, y, "~f", 3)}<svg viewBox="0 0 100 ${height}" preserveAspectRatio="none">${paths}</svg>${marks}</svg></div><p class="axis along">${titles.along} →</p>`;
}

export const trendChart = (up: string, values: Values, height: number): Markup =>
  countChart({ up, along: "Round" }, 0, [values], height);

/** A line for each agent, over runs. */
export const runsChart = (up: string, series: readonly { name: string; values: Values }[]): Markup =>
  html`${countChart(
    { up, along: "Run" },
    1,
    series.map(({ values }) => values),
    HEIGHT,
    true,
  )}${legend(series.map(({ name }, agent) => ({ name, agent, shares: [] })))}`;

export interface Dot {
  name: string;
  value: number;
  interval: readonly number[] | null;
  text: string;
}

/** A row for each value, with its interval, on one axis. */
export function dotChart(dots: readonly Dot[], [least, most] = [0, Number.POSITIVE_INFINITY]): Markup {
  const ends = dots.flatMap(({ value, interval }) => interval ?? [value - 1, value + 1]);
  const x = scaleLinear([Math.min(...ends) - 0.001, Math.max(...ends) + 0.001], [0, 100]).nice(3);
  // The axis stops where values must.
  x.domain(x.domain().map((end) => Math.max(least, Math.min(end, most)))).clamp(true);
  const ticks = ticksOf(x);
  const middle = ROW_HEIGHT / 2;
  const grid = ticks.map(([tick]) => html`<line class="grid" x1="${x(tick)}%" x2="${x(tick)}%" y2="${ROW_HEIGHT}"/>`);
  const rows = dots.map(({ name, value, interval, text }) => {
    const whisker =
      interval &&
      html`<line class="mark" x1="${x(interval[0])}%" x2="${x(interval[1])}%" y1="${middle}" y2="${middle}"/>`;
    const dot = html`<circle class="mark" cx="${x(value)}%" cy="${middle}" r="3"/>`;
    return html`<div><span>${name}</span><b>${text}</b><p><svg aria-hidden="true" width="100%" height="${ROW_HEIGHT}">${grid}${whisker}${dot}</svg></p></div>\n`;
  });
  const labels = ticks.map(([tick, label]) => html`<text x="${x(tick)}%" y="14" text-anchor="middle">${label}</text>`);
  return html`<div class="dots">${rows}<div><p><svg aria-hidden="true" width="100%" height="20">${labels}</svg></p></div></div>`;
}
