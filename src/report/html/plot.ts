/** Where a chart's parts lie. A page draws them to any width, and `svg.ts` draws them as a file. `x` runs from 0 to 100. */

import { type ScaleLinear, scaleLinear } from "d3-scale";
import { curveLinear, curveMonotoneX, line } from "d3-shape";
import type { Dot, ScoreAxis, Series, Trend } from "../blocks.js";
import { fixed } from "../format.js";

export type Scale = ScaleLinear<number, number>;
export type Tick = [place: number, label: string];

const HEIGHT = 240;
const SMALL_HEIGHT = 90;
/** The characters of tick labels, with a gap for each, that fit across a phone. */
const ACROSS = 34;

export interface Plot {
  up: string;
  along: string;
  height: number;
  xTicks: Tick[];
  yTicks: Tick[];
  /** `path` draws a line for a plot of that width. */
  lines: { name?: string; agent: number; marks: [x: number, y: number][]; path(width: number): string | null }[];
  level?: Tick;
}

/** As many ticks as can be labelled without touching. */
export function ticksOf(scale: Scale, wanted: (tick: number) => boolean = () => true): Tick[] {
  for (let count = 7; ; count--) {
    const labels = scale.ticks(count).map((tick): Tick => [tick, scale.tickFormat(count, "~f")(tick)]);
    if (count === 1 || labels.length * (2 + Math.max(...labels.map(([, label]) => label.length))) <= ACROSS)
      return labels.filter(([tick]) => wanted(tick)).map(([tick, label]) => [scale(tick), label]);
  }
}

const axesOf = (x: Scale, y: Scale, format: string, count: number): Pick<Plot, "height" | "xTicks" | "yTicks"> => ({
  height: y.range()[0],
  xTicks: ticksOf(x, Number.isInteger),
  yTicks: y.ticks(count).map((tick) => [y(tick), y.tickFormat(count, format)(tick)]),
});

/** Shares of games against the final score. `opening` is the step at which a page's cursor starts. */
export function scorePlot(
  up: string,
  { first, step, bands }: ScoreAxis,
  series: readonly Series[],
): Plot & { opening: number } {
  const last = series[0].shares.length - 1;
  const scoreAt = (at: number): number => first + at * step + (bands ? (step - 1) / 2 : 0);
  const x = scaleLinear([scoreAt(0), scoreAt(last)], [0, 100]);
  const y = scaleLinear([0, Math.max(...series.map(({ shares }) => Math.max(...shares)))], [HEIGHT, 0]).nice(5);
  const lines = series.map(({ name, agent, shares }) => ({
    name,
    agent,
    marks: [],
    path: (width: number) =>
      line<number>((_, at) => (x(scoreAt(at)) * width) / 100, y)
        .curve(bands ? curveMonotoneX : curveLinear)
        .digits(width > 100 ? 1 : 2)(shares),
  }));
  const middle = scoreAt(last >> 1);
  const [round = middle] = x.ticks(7).sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle));
  const opening = bands ? last >> 1 : Math.round((round - first) / step);
  return { up, along: "Final score", ...axesOf(x, y, "%", 5), lines, opening };
}

/** A level that is far from the lines would flatten them, so it is then only named. */
export function trendPlot({ up, along, first, level, small, lines: named }: Trend): Plot {
  const known = named.flatMap(({ values }) => values).filter((value) => value !== null);
  const [least, most] = known.length > 0 ? [Math.min(...known), Math.max(...known)] : [0, 0];
  const near = level && Math.max(level.value - most, least - level.value) <= (most - least) / 2 ? level : undefined;
  const [low, high] = [Math.min(least, near?.value ?? least), Math.max(most, near?.value ?? most)];
  const x = scaleLinear([first, first + Math.max(1, named[0].values.length - 1)], [0, 100]);
  const y = scaleLinear(low < high ? [low, high] : [low - 1, high + 1], [small ? SMALL_HEIGHT : HEIGHT, 0]).nice(3);
  const lines = named.map(({ name, values }, agent): Plot["lines"][number] => ({
    name,
    agent,
    marks: values.flatMap((value, at) => (name === undefined || value === null ? [] : [[x(first + at), y(value)]])),
    path: (width) =>
      line<number | null>(
        (_, at) => (x(first + at) * width) / 100,
        (value) => y(value as number),
      )
        .defined((value) => value !== null)
        .digits(2)(values),
  }));
  const label = level ? `${level.name} ${fixed(level.value)}` : "";
  return {
    up: level && !near ? `${up} (${label} is off the chart)` : up,
    along,
    ...axesOf(x, y, "~f", 3),
    lines,
    level: near && [y(near.value), label],
  };
}

/** The axis of a row of dots stops where their values must. */
export function dotScale(dots: readonly Dot[], [least, most] = [0, Number.POSITIVE_INFINITY]): Scale {
  const ends = dots.flatMap(({ value, interval, samples = [] }) => [
    ...(interval ?? [value - 1, value + 1]),
    ...samples,
  ]);
  const x = scaleLinear([Math.min(...ends) - 0.001, Math.max(...ends) + 0.001], [0, 100]).nice(3);
  return x.domain(x.domain().map((end) => Math.max(least, Math.min(end, most)))).clamp(true);
}
