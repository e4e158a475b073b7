/** The report of `compare --pool`, and its files. */

import { verdictOn } from "../../analysis/record.js";
import { describeRules } from "../../engine/rules.js";
import {
  type Dot,
  inTerminal,
  note,
  onPage,
  type Report,
  section,
  sentence,
  table,
  warningBlocks,
} from "../../report/blocks.js";
import { fixed, MISSING, margin, plural } from "../../report/format.js";
import { toCsv } from "../../report/games-csv.js";
import { recordFiles } from "../../report/html/print.js";
import { comparisonsCsv } from "../../report/run/csv.js";
import { differenceText, shownInterval } from "../../report/run/tables.js";
import { sampleText } from "../origin.js";
import type { Pooled, PooledRuns } from "./pool.js";

const scaleOf = ({ figure }: PooledRuns): number => (figure === "share" ? 100 : 1);

const figureName = ({ figure, luckFree }: PooledRuns): string =>
  `${luckFree ? "Luck-free " : ""}${figure === "share" ? "percentage of games won" : "mean score"}`.replace(
    /^./,
    (first) => first.toUpperCase(),
  );

const pooledText = (record: PooledRuns, { mean, ci95 }: Pooled): string =>
  fixed(scaleOf(record) * mean) + (record.figure === "share" ? "%" : "") + margin(ci95, scaleOf(record));

function headline(record: PooledRuns): string {
  // A yardstick that was run once is not what the study is about.
  const [first, second] = record.pooled.filter(({ runs }) => runs > 1);
  const figure = `${first.name} averages ${pooledText(record, first)} over ${plural(first.runs, "run")}`;
  const pair = second && verdictOn(record.comparisons, first.name, second.name);
  if (!pair) return `${figure}.`;
  const gap = `${fixed(scaleOf(record) * pair.difference)}${margin(shownInterval(pair), scaleOf(record))}`;
  const sure = pair.better ? "That is sure." : "That is not sure: more runs may tell.";
  return `${figure}, which is ${gap} ahead of ${second.name}. ${sure}`;
}

export function pooledReport(record: PooledRuns): Report {
  const { runs, pooled, comparisons, optimalMean } = record;
  const scale = scaleOf(record);
  const shown = (value: number | null): string => (value === null ? MISSING : fixed(scale * value));
  const gap = (mean: number): string[] => (optimalMean === undefined ? [] : [fixed(optimalMean - mean)]);
  const headings = ["Agent", "Runs", record.figure === "share" ? "Share ± 95%" : "Mean ± 95%", "SD", "Least", "Most"];
  const rows = pooled.map((each) => [
    each.name,
    String(each.runs),
    pooledText(record, each),
    ...[each.sd, each.least, each.most].map(shown),
    ...gap(each.mean),
  ]);
  const pairs = comparisons.map((pair) => [
    `${pair.a} − ${pair.b}`,
    differenceText(scale > 1, pair.difference, shownInterval(pair)),
    pair.verdict,
  ]);
  const dots = pooled.map(
    (each): Dot => ({
      name: each.name,
      value: scale * each.mean,
      interval: each.ci95?.map((end) => scale * end) ?? null,
      text: pooledText(record, each),
      samples: each.values.flatMap((value) => (value === null ? [] : scale * value)),
    }),
  );
  const byRun = runs.map((run, at) => [run.path, sampleText(run), ...pooled.map(({ values }) => shown(values[at]))]);
  const samples = [...new Set(runs.map(({ games }) => (games === null ? "exact" : plural(games, "game"))))];
  const plain = { unexplained: true };
  return {
    title: `${plural(runs.length, "run")}, pooled`,
    lead: headline(record),
    facts: [
      ["Rules", describeRules(record.rules)],
      ["Runs", `${runs.length} (${samples.join("; ")})`],
    ],
    sections: [
      section(
        "pooled",
        "Over all runs",
        ...warningBlocks(record.warnings),
        inTerminal(sentence(headline(record), "strong")),
        table([[...headings, ...gap(0).map(() => "To optimum")], ...rows], "lr", plain),
        note(`${figureName(record)}. Each run is one sample, and SD is their standard deviation.`),
      ),
      section(
        "pairs",
        "Pair by pair",
        pairs.length > 0 && table([["Pair", "Difference", "Verdict"], ...pairs], "lrl", plain),
      ),
      section("chart", figureName(record), onPage(note("Each ring is a run, and each line a 95% interval.")), {
        kind: "dots",
        along: figureName(record),
        dots,
        ...(scale > 1 && { within: [0, 100] }),
      }),
      section(
        "runs",
        "Run by run",
        onPage(table([["Run", "Games", ...pooled.map(({ name }) => name)], ...byRun], "llr", plain)),
      ),
    ],
    origin: record,
  };
}

export const pooledFiles = (record: PooledRuns): Record<string, string> => ({
  "pooled.csv": toCsv([
    ["agent", "runs", "mean", "ci95_low", "ci95_high", "sd", "least", "most"],
    ...record.pooled.map(({ name, runs, mean, ci95, sd, least, most }) => [
      name,
      runs,
      mean,
      ci95?.[0],
      ci95?.[1],
      sd,
      least,
      most,
    ]),
  ]),
  "comparisons.csv": comparisonsCsv(record.comparisons),
  ...recordFiles(record, pooledReport(record)),
});
