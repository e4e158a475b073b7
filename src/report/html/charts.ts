/** Charts whose widths are percentages and whose text is not scaled, so they read on a screen of any size. */
import { type ScaleLinear, scaleLinear } from "d3-scale";
import { curveLinear, curveMonotoneX, line } from "d3-shape";
import { html, type Markup } from "./markup.js";
import { SERIES } from "./style.js";

type Scale = ScaleLinear<number, number>;
type Point = [x: number, y: number];
const HEIGHT = 240;
const ROW_HEIGHT = 26;

export interface Series {
  name: string;
  points: Point[];
}

const seriesClass = (place: number): string => (place < SERIES ? `series s${place}` : "series");

function legend(series: readonly Series[]): Markup {
  const names = series.slice(0, SERIES).map(({ name }) => name);
  if (series.length > SERIES) names.push(`the other ${series.length - SERIES}`);
  const key = (place: number): Markup =>
    html`<svg width="32" height="10"><path class="${seriesClass(place)}" d="M0 5H32"/></svg>`;
  return html`<ul class="legend">${names.map((name, place) => html`<li>${key(place)}${name}</li>`)}</ul>`;
}

function axes(x: Scale, y: Scale): Markup {
  const share = y.tickFormat(5, "%");
  const across = y
    .ticks(5)
    .map(
      (tick) =>
        html`<line class="grid" x2="100%" y1="${y(tick)}" y2="${y(tick)}"/><text x="-6" y="${y(tick) + 4}" text-anchor="end">${share(tick)}</text>`,
    );
  const along = x
    .ticks(6)
    .map(
      (tick) =>
        html`<line class="grid" x1="${x(tick)}%" x2="${x(tick)}%" y2="${HEIGHT + 4}"/><text x="${x(tick)}%" y="${HEIGHT + 18}" text-anchor="middle">${tick}</text>`,
    );
  return html`${across}${along}<text x="50%" y="${HEIGHT + 36}" text-anchor="middle">Final score</text>`;
}

/** Shares of games against the final score. The best agent comes first, and is drawn on top. */
export function lineChart(label: string, series: readonly Series[], smooth: boolean): Markup {
  const points = series.flatMap((each) => each.points);
  const highest = (axis: number): number => points.reduce((most, point) => Math.max(most, point[axis]), 0);
  const x = scaleLinear([series[0].points[0][0], highest(0)], [0, 100]);
  const y = scaleLinear([0, highest(1)], [HEIGHT, 0]).nice(5);
  const path = line<Point>(
    ([score]) => x(score),
    ([, share]) => y(share),
  )
    .curve(smooth ? curveMonotoneX : curveLinear)
    .digits(2);
  const lines = series.map(
    (each, place) =>
      html`<path class="${seriesClass(place)}" d="${path(each.points)}"><title>${each.name}</title></path>\n`,
  );
  return html`<figure>${legend(series)}<div class="plot"><svg role="img" aria-label="${label}" width="100%" height="${HEIGHT}">
${axes(x, y)}<svg viewBox="0 0 100 ${HEIGHT}" preserveAspectRatio="none">${lines.reverse()}</svg></svg></div></figure>`;
}

export interface Dot {
  name: string;
  value: number;
  interval: readonly number[] | null;
  text: string;
}

/** A row for each value, with its interval, on one axis. */
export function dotChart(dots: readonly Dot[]): Markup {
  const ends = dots.flatMap(({ value, interval }) => interval ?? [value - 1, value + 1]);
  const x = scaleLinear([Math.min(...ends) - 0.001, Math.max(...ends) + 0.001], [0, 100]).nice(3);
  const ticks = x.ticks(3);
  const middle = ROW_HEIGHT / 2;
  const grid = ticks.map((tick) => html`<line class="grid" x1="${x(tick)}%" x2="${x(tick)}%" y2="${ROW_HEIGHT}"/>`);
  const rows = dots.map(({ name, value, interval, text }) => {
    const whisker =
      interval &&
      html`<line class="mark" x1="${x(interval[0])}%" x2="${x(interval[1])}%" y1="${middle}" y2="${middle}"/>`;
    const dot = html`<circle class="mark" cx="${x(value)}%" cy="${middle}" r="3"/>`;
    return html`<span>${name}</span><svg aria-hidden="true" width="100%" height="${ROW_HEIGHT}">${grid}${whisker}${dot}</svg><span>${text}</span>\n`;
  });
  const labels = ticks.map(
    (tick) => html`<text x="${x(tick)}%" y="14" text-anchor="middle">${x.tickFormat(3, "~f")(tick)}</text>`,
  );
  return html`<div class="dots">${rows}<span></span><svg aria-hidden="true" width="100%" height="20">${labels}</svg><span></span></div>`;
}
