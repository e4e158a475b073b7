/** The verdict on every pair, and in a match its record. */

import type { BenchResult, Share } from "../../analysis/record.js";
import { botsFirst, type Comparison, type Pair, type Result, ranked, sideShare } from "../../analysis/record.js";
import { count, margin, signed } from "../format.js";
import { differenceText, MOST_PAIRS_SHOWN, shareText, shownInterval, TARGET_GAP, verdictText } from "../tables.js";
import { html, type Markup, note, type Section, section } from "./markup.js";
import { columnKey, htmlTable } from "./table.js";

/** Beyond this many agents, a pair is listed under its better agent only. */
const MOST_LISTED_TWICE = 64;
const RECORD_HEADINGS = ["Share ± 95%", "W–T–L", "Seat 1", "Seat 2", "Margin", "Verdict"];

const comparisonCells =
  (result: BenchResult) =>
  (pair: Comparison, name: string): string[] => [
    differenceText(result, pair.a === name ? pair.difference : -pair.difference, shownInterval(pair)),
    verdictText(result, pair),
  ];

function recordCells(result: Result, pair: Pair, name: string): string[] {
  const own = pair.a === name;
  const shown = (of: Share): string =>
    shareText(sideShare(pair, name, { ...of, ci95: shownInterval({ ...pair, ...of }) }));
  const record = [pair.wins, pair.ties, pair.losses].map(count);
  return [
    ...(pair.review ? [shown(pair.review)] : []),
    shown(pair),
    (own ? record : record.reverse()).join("–"),
    ...(own ? pair.seats : pair.seats.toReversed()).map((seat) => shareText(sideShare(pair, name, seat))),
    signed(own ? pair.margin : -pair.margin) + margin(shownInterval({ ...pair, ci95: pair.marginCi95 })),
    verdictText(result, pair),
  ];
}

function listing<Judged extends Comparison | Pair>(
  result: Result,
  all: readonly Judged[],
  headings: string[],
  cells: (pair: Judged, name: string) => string[],
): Markup {
  const rank = new Map(ranked(result).map(({ name }, place) => [name, place]));
  const place = (name: string): number => rank.get(name) as number;
  const against = (name: string, both: boolean): [string, Judged][] =>
    all
      .flatMap((pair): [string, Judged][] =>
        pair.a === name ? [[pair.b, pair]] : pair.b === name ? [[pair.a, pair]] : [],
      )
      .filter(([other]) => both || place(other) > place(name))
      .sort(([a], [b]) => place(a) - place(b));
  if (all.length <= MOST_PAIRS_SHOWN) {
    const rows = [...rank.keys()].flatMap((name) =>
      against(name, false).map(([other, pair]) => [`${name} against ${other}`, ...cells(pair, name)]),
    );
    return html`${htmlTable(["Pair", ...headings], rows, "narrow")}${columnKey(["Pair", ...headings])}`;
  }
  const folded = botsFirst(result).map(({ name }) => {
    const pairs = against(name, rank.size <= MOST_LISTED_TWICE);
    const [better, worse] = [true, false].map(
      (own) => pairs.filter(([other, pair]) => pair.better === (own ? name : other)).length,
    );
    const table = htmlTable(
      ["Pair", ...headings],
      pairs.map(([other, pair]) => [`${name} against ${other}`, ...cells(pair, name)]),
      "narrow",
    );
    return html`<details><summary>${name} <span class="note">better than ${better}, worse than ${worse}</span></summary>${table}</details>\n`;
  });
  return html`${columnKey(["Pair", ...headings])}${folded}`;
}

export function pairs(result: Result): Section | undefined {
  if ((result.kind === "match" ? result.pairs : result.comparisons).length === 0) return undefined;
  if (result.kind === "match")
    return section(
      "pairs",
      "Pair by pair",
      listing(
        result,
        result.pairs,
        [...(result.pairs[0].review ? ["Luck-free"] : []), ...RECORD_HEADINGS],
        (pair, name) => recordCells(result, pair, name),
      ),
    );
  const about =
    result.comparisons[0].method === "luck-free" && note("The differences have the luck of the dice taken out.");
  return section(
    "pairs",
    "Pair by pair",
    html`${about}${listing(result, result.comparisons, [result.target === undefined ? "Difference" : TARGET_GAP, "Verdict"], comparisonCells(result))}`,
  );
}
