/** A chart as a file that stands alone. It has a fixed size and no style sheet, so that any program draws it alike. */

import type { Dot } from "../blocks.js";
import { html, type Markup } from "./markup.js";
import { type Plot, type Scale, ticksOf } from "./plot.js";
import { DASHES, LIGHT, SERIES_COLORS } from "./style.js";

const WIDTH = 560;
const MARGIN = 16;
const ROW = 22;
/** Room for a character of our type. Those beyond the alphabets may be twice as wide. */
const CHARACTER = 7.5;

const roomFor = (texts: readonly string[]): number =>
  CHARACTER * Math.max(0, ...texts.map((text) => text.replace(/[^ -\u2e7f]|[MW@]/g, "  ").length));

const text = (x: number, y: number, anchor: string, words: string): Markup =>
  html`<text x="${x}" y="${y}" text-anchor="${anchor}">${words}</text>`;

const rule = (x1: number, y1: number, x2: number, y2: number): Markup =>
  html`<path d="M${x1} ${y1}L${x2} ${y2}" stroke="${LIGHT.line}"/>`;

const colorOf = (agent: number): string => SERIES_COLORS[agent % SERIES_COLORS.length];

const stroke = (agent: number, path: string | null): Markup =>
  html`<path d="${path}" fill="none" stroke="${colorOf(agent)}" stroke-width="2" stroke-linejoin="round" stroke-dasharray="${DASHES[agent % DASHES.length]}"/>`;

function file(title: string, [left, top]: number[], [right, bottom]: number[], body: Markup): Markup {
  const [width, height] = [left + right + 2 * MARGIN, top + bottom + 2 * MARGIN].map(Math.ceil);
  return html`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="${LIGHT.ink}"><title>${title}</title><rect width="${width}" height="${height}" fill="#fff"/><g transform="translate(${MARGIN + left} ${MARGIN + top})">${body}</g></svg>`;
}

const across = (place: number): number => (place * WIDTH) / 100;

export function plotFile({ up, along, height, xTicks, yTicks, lines, level }: Plot): Markup {
  const left = 6 + roomFor(yTicks.map(([, label]) => label));
  const named = lines.filter(({ name }) => name !== undefined);
  const rowAt = (at: number): number => height + 64 + at * ROW;
  const body = [
    text(-left, -18, "start", up),
    yTicks.map(([y, label]) => [rule(0, y, WIDTH, y), text(-6, y + 4, "end", label)]),
    xTicks.map(([x, label]) => [
      rule(across(x), 0, across(x), height + 4),
      text(across(x), height + 20, "middle", label),
    ]),
    text(WIDTH / 2, height + 40, "middle", along),
    level &&
      html`<path d="M0 ${level[0]}H${WIDTH}" stroke="${LIGHT.soft}" stroke-dasharray="4 4"/>${text(4, level[0] - 4, "start", level[1])}`,
    lines
      .toReversed()
      .map(({ agent, path, marks }) => [
        stroke(agent, path(WIDTH)),
        marks.map(([x, y]) => html`<circle cx="${across(x)}" cy="${y}" r="3" fill="${colorOf(agent)}"/>`),
      ]),
    named.map(({ name = "", agent }, at) => [
      stroke(agent, `M0 ${rowAt(at) - 4}h36`),
      text(44, rowAt(at), "start", name),
    ]),
  ];
  const right = Math.max(WIDTH + MARGIN, 44 + roomFor(named.map(({ name = "" }) => name)), roomFor([up]) - left);
  return file(up, [left, 30], [right, rowAt(named.length - 1)], html`${body}`);
}

export function dotsFile(along: string, dots: readonly Dot[], x: Scale): Markup {
  const height = dots.length * ROW;
  const [color] = SERIES_COLORS;
  const rows = dots.map(({ name, value, interval, samples = [], text: figure }, at) => {
    const y = (at + 0.5) * ROW;
    return [
      text(-MARGIN, y + 4, "end", name),
      samples.map((each) => html`<circle cx="${across(x(each))}" cy="${y}" r="4" fill="none" stroke="${LIGHT.soft}"/>`),
      interval &&
        html`<path d="M${across(x(interval[0]))} ${y}H${across(x(interval[1]))}" stroke="${color}" stroke-width="2"/>`,
      html`<circle cx="${across(x(value))}" cy="${y}" r="4" fill="${color}"/>`,
      text(WIDTH + MARGIN, y + 4, "start", figure),
    ];
  });
  const ticks = ticksOf(x).map(([at, label]) => [
    rule(across(at), 0, across(at), height),
    text(across(at), height + 16, "middle", label),
  ]);
  const [left, right] = [dots.map(({ name }) => name), dots.map((dot) => dot.text)].map(
    (texts) => MARGIN + roomFor(texts),
  );
  return file(
    along,
    [left, 0],
    [WIDTH + right, height + 38],
    html`${ticks}${rows}${text(WIDTH / 2, height + 36, "middle", along)}`,
  );
}

/** A link that saves the file, and needs no script. XML has no place for the two characters that end Unicode's first plane. */
export function saveLink(title: string, svg: Markup): Markup {
  const name = (title.toLowerCase().match(/[a-z]+/g) ?? ["chart"]).slice(0, 6).join("-");
  const data = svg.text.replace(/[\ufffe\uffff]/g, "\ufffd").replace(/[%#?\t\n]/g, encodeURIComponent);
  return html`<a class="save" download="${name}.svg" href="data:image/svg+xml;charset=utf-8,${data}">Save as SVG</a>`;
}
