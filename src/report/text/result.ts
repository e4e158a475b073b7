import { type BenchResult, type MatchResult, type Result, ranked } from "../../analysis/record.js";
import { describeRules } from "../../engine/rules.js";
import { compact, count, duration, plural } from "../format.js";
import {
  agentTable,
  comparisonTable,
  decisionText,
  MOST_IN_CROSS_TABLE,
  MOST_PAIRS_SHOWN,
  notesOn,
  pairSentence,
  pairTable,
  type Rows,
  rankingTable,
} from "../tables.js";
import { failureLines } from "./failure.js";
import { histogram } from "./histogram.js";
import { COLUMNS, type Colors, paragraphs, table, widthOf, wrap } from "./layout.js";
import { reviewParagraphs } from "./leaks.js";
import { winParagraphs } from "./wins.js";

/** `played` is how many games this process added, which a resumed run tells apart from the whole. */
function heading(result: Result, played: number, colors: Colors): string[] {
  const { kind, rules, seed, games, seconds, complete } = result;
  const lines = [`Rules  ${describeRules(rules)}`];
  if (games === null) return [...lines, `Exact  no sampling; worked out in ${duration(seconds)}`];
  if (result.saved) {
    const { games: saved, command } = result.saved;
    return [
      ...lines,
      `Seed   ${seed}`,
      `Games  ${count(saved)} saved from before the failure. To see their figures:`,
      `  ${command}`,
    ];
  }
  const entries = result.kind === "match" ? result.pairs.length : ranked(result).length;
  const each = entries > 1 ? ` for each ${kind === "match" ? "pair" : "agent"}` : "";
  const resumed = played < games ? `, ${count(played)} of them` : "";
  const speed =
    played > 0 ? `${resumed} in ${duration(seconds)} (${compact((played * entries) / seconds)} a second)` : "";
  const stopped = complete ? "" : colors.yellow("; incomplete");
  return [
    ...lines,
    `Seed   ${seed}`,
    `Games  ${count(games)}${each}${speed}${stopped}`,
    ...wrap(decisionText(result) ?? "", "       ").filter((line) => line.trim()),
  ];
}

/** The rank, the name and the first two figures. */
const LEAST_COLUMNS = 4;

/** Long names take the room of the last columns, which the page and the CSV still have. */
function fittedTable(rows: Rows, colors: Colors, shown: number = rows[0].length): string[] {
  const alone = rows.length === 2;
  const lines = table(
    rows.map((row) => row.slice(alone ? 1 : 0, shown)),
    alone ? "lr" : "llr",
    colors,
  );
  return shown > LEAST_COLUMNS && widthOf(lines[0]) > COLUMNS ? fittedTable(rows, colors, shown - 1) : lines;
}

function rankedLines(rows: Rows, colors: Colors): string[] {
  if (rows.length === 1) return [];
  const lines = fittedTable(rows, colors);
  return [...lines, ...notesOn(rows).map(colors.dim)];
}

function benchParagraphs(result: BenchResult, colors: Colors): string[][] {
  const pairs = result.comparisons.length;
  const shown = pairs > 0 && pairs <= MOST_PAIRS_SHOWN;
  return [
    rankedLines(agentTable(result), colors),
    histogram(ranked(result), colors),
    shown ? table(comparisonTable(result), "lrl", colors) : [],
    pairs > MOST_PAIRS_SHOWN
      ? [`The verdicts on all ${plural(pairs, "pair")} are in comparisons.csv and report.html.`]
      : [],
    ...reviewParagraphs(result, colors),
  ];
}

function matchParagraphs(result: MatchResult, colors: Colors): string[][] {
  const { pairs, ranking } = result;
  const sentences = pairs.map(
    (pair) => (pairs.length === 1 ? "" : `${pair.a} against ${pair.b}: `) + pairSentence(result, pair),
  );
  return [
    rankedLines(rankingTable(result, ranking.length <= MOST_IN_CROSS_TABLE), colors),
    pairs.length === 1 ? table(pairTable(pairs[0]), "lr", colors) : [],
    pairs.length <= MOST_PAIRS_SHOWN
      ? sentences.flatMap((sentence) => wrap(sentence, "", pairs.length === 1 ? "" : "  "))
      : [`The records of all ${plural(pairs.length, "pair")} are in matches.csv and report.html.`],
    ...winParagraphs(result, colors),
  ];
}

export function resultText(result: Result, played: number, colors: Colors): string {
  const body = result.kind === "match" ? matchParagraphs(result, colors) : benchParagraphs(result, colors);
  return paragraphs(heading(result, played, colors), ...body);
}

export const failuresText = ({ agents }: Result, colors: Colors): string =>
  paragraphs(...agents.map(({ name, failure }) => (failure ? failureLines(name, failure, colors) : [])));
