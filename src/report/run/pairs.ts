/** The verdict on every pair, and in a match its record. */

import type { Comparison, MatchResult, Pair, Result, Share } from "../../analysis/record.js";
import { bestShare, botsFirst, ranked, sideShare } from "../../analysis/record.js";
import { count } from "../../common/numbers.js";
import {
  type Block,
  type Blocks,
  inTerminal,
  note,
  onPage,
  type Section,
  section,
  sentence,
  table,
} from "../blocks.js";
import { margin, percent, plural, signed } from "../format.js";
import {
  crossCell,
  differenceText,
  markedName,
  pairSentence,
  pairTable,
  shareText,
  shownInterval,
  UNSURE_NOTE,
  verdictText,
} from "./tables.js";

/** More pairs than this are left to the CSV, and folded on the page. */
const MOST_PAIRS_SHOWN = 10;
/** Beyond this many agents, a pair is listed under its better agent only. */
const MOST_LISTED_TWICE = 64;

const OUTSCORES = "Outscores: how often the first ends higher, each on dice of its own";

type Judged = Comparison | Pair;

/** The columns that follow a pair's names, with each figure from the side of the agent that is named first. */
interface Columns<Of extends Judged> {
  headings: string[];
  cells(pair: Of, name: string): string[];
}

function differenceColumns(all: readonly Comparison[], rates?: string): Columns<Comparison> {
  return {
    headings: [
      rates ?? (all[0].method === "luck-free" ? "Luck-free" : "Difference"),
      ...(all[0].outscores === undefined ? [] : ["Outscores"]),
    ],
    cells: ({ a, difference, outscores, ...verdict }, name) => [
      differenceText(rates !== undefined, a === name ? difference : -difference, shownInterval(verdict)),
      ...(outscores === undefined ? [] : [percent(a === name ? outscores : 1 - outscores, 2)]),
    ],
  };
}

const shareCell = (pair: Pair, name: string, of: Share): string =>
  shareText(sideShare(pair, name, { ...of, ci95: shownInterval({ ...pair, ...of }) }));

const shareColumn = ({ pairs }: MatchResult): Columns<Pair> => ({
  headings: [pairs[0].review ? "Luck-free" : "Share ± 95%"],
  cells: (pair, name) => [shareCell(pair, name, bestShare(pair))],
});

const recordColumns = ({ pairs }: MatchResult): Columns<Pair> => ({
  headings: [...(pairs[0].review ? ["Luck-free"] : []), "Share ± 95%", "W–T–L", "Seat 1", "Seat 2", "Margin"],
  cells(pair, name) {
    const own = pair.a === name;
    const record = [pair.wins, pair.ties, pair.losses].map(count);
    return [
      ...(pair.review ? [shareCell(pair, name, pair.review)] : []),
      shareCell(pair, name, pair),
      (own ? record : record.reverse()).join("–"),
      ...(own ? pair.seats : pair.seats.toReversed()).map((seat) => shareText(sideShare(pair, name, seat))),
      signed(own ? pair.margin : -pair.margin) + margin(shownInterval({ ...pair, ci95: pair.marginCi95 })),
    ];
  },
});

class PairList<Of extends Judged> {
  private readonly order: string[];

  constructor(
    private readonly result: Result,
    private readonly all: readonly Of[],
    private readonly columns: Columns<Of>,
  ) {
    this.order = ranked(result).map(({ name }) => name);
  }

  /** Each pair once, with its better agent first. */
  whole(): Block {
    return this.table(this.order.flatMap((name) => this.rows(name, this.against(name, false))));
  }

  byAgent(): Block[] {
    return botsFirst(this.result).map(({ name }, at) => {
      const pairs = this.against(name, this.order.length <= MOST_LISTED_TWICE);
      const better = pairs.filter(([, pair]) => pair.better === name).length;
      const worse = pairs.filter(([other, pair]) => pair.better === other).length;
      const summary = `${name}: better than ${better}, worse than ${worse}`;
      return { kind: "fold", summary, open: false, blocks: [this.table(this.rows(name, pairs), at > 0)] };
    });
  }

  private against(name: string, betterToo: boolean): [other: string, pair: Of][] {
    const place = (of: string): number => this.order.indexOf(of);
    return this.all
      .filter(({ a, b }) => a === name || b === name)
      .map((pair): [string, Of] => [pair.a === name ? pair.b : pair.a, pair])
      .filter(([other]) => betterToo || place(other) > place(name))
      .sort(([a], [b]) => place(a) - place(b));
  }

  private rows(name: string, pairs: [string, Of][]): string[][] {
    const { result, columns } = this;
    const sign = "share" in this.all[0] ? "against" : "−";
    return pairs.map(([other, pair]) => [
      `${name} ${sign} ${other}`,
      ...columns.cells(pair, name),
      verdictText(result, pair),
    ]);
  }

  private table(rows: string[][], unexplained = false): Block {
    const { headings } = this.columns;
    return table([["Pair", ...headings, "Verdict"], ...rows], `l${"r".repeat(headings.length)}l`, { unexplained });
  }
}

function listing<Of extends Judged>(result: Result, all: readonly Of[], columns: Columns<Of>, brief = columns): Blocks {
  const list = new PairList(result, all, columns);
  if (all.length <= MOST_PAIRS_SHOWN)
    return [onPage(list.whole()), inTerminal(new PairList(result, all, brief).whole())];
  const file = "share" in all[0] ? "matches.csv" : "comparisons.csv";
  const pointer = `The verdicts on all ${plural(all.length, "pair")} are in ${file} and report.html.`;
  return [inTerminal(sentence(pointer)), ...list.byAgent().map(onPage)];
}

function pairBlocks(result: Result): Blocks {
  const { comparisons } = result;
  if (comparisons) {
    const rates = result.kind === "match" ? "Gap in share" : result.target === undefined ? undefined : "Gap in rate";
    if (comparisons.length === 0) return [];
    const blocks = listing(result, comparisons, differenceColumns(comparisons, rates));
    return [
      ...blocks,
      result.kind === "exact" && comparisons.length <= MOST_PAIRS_SHOWN && inTerminal(note(OUTSCORES)),
    ];
  }
  if (result.kind !== "match") return [];
  const [first, second] = result.pairs;
  if (!first) return [];
  if (second) return listing(result, result.pairs, recordColumns(result), shareColumn(result));
  return [
    inTerminal(table(pairTable(first), "lr")),
    onPage(table(pairTable(first, true), "lr")),
    sentence(pairSentence(result, first)),
  ];
}

export const pairs = (result: Result): Section => section("pairs", "Pair by pair", ...pairBlocks(result));

export function shares({ ranking }: MatchResult): Section {
  const dots = ranking.map((row) => {
    const { share, ci95 } = bestShare(row);
    const interval = ci95?.map((end) => end * 100) ?? null;
    return { name: markedName(row), value: share * 100, interval, text: shareText({ share, ci95 }) };
  });
  const about = `In percent, with 95% intervals${ranking[0]?.review ? ", and with the luck of the dice taken out" : ""}.`;
  return section("shares", "Share of games won", onPage(note(about)), {
    kind: "dots",
    along: "Share of games won, in percent",
    dots,
    within: [0, 100],
  });
}

/** A terminal has room for this many agents. With fewer, it lists the pairs. */
const CROSS_IN_TERMINAL = { least: 6, most: 10 };

export function crossTable(result: MatchResult): Section | false {
  const names = result.ranking.map(({ name }) => name);
  if (result.pairs.length < 3) return false;
  const rows = names.map((name, at) => [String(at + 1), name, ...names.map((other) => crossCell(result, name, other))]);
  const unsure = rows.some((row) => row.slice(2).some((cell) => cell.endsWith("?")));
  const blocks = [
    table([["#", "Agent", ...names.map((_, at) => `vs ${at + 1}`)], ...rows], "llr", { grid: true }),
    note("The percentage of games that each row takes from the agent with each number."),
    unsure && note(UNSURE_NOTE),
  ];
  const fits = names.length >= CROSS_IN_TERMINAL.least && names.length <= CROSS_IN_TERMINAL.most;
  return section("cross", "Who beats whom", ...(fits ? blocks : blocks.map(onPage)));
}
