/** A tuning's report and files. */

import { IDENTICAL } from "../analysis/verdicts.js";
import { shellWord } from "../common/command-line.js";
import { count } from "../common/numbers.js";
import { printable } from "../common/text.js";
import { describeRules } from "../engine/rules.js";
import {
  type Block,
  command,
  inDocuments,
  note,
  onPage,
  type Report,
  type Section,
  section,
  sentence,
  table,
  warningBlocks,
} from "../report/blocks.js";
import { failureBlock } from "../report/failure.js";
import { duration, fixed, margin, percent, plural, signed } from "../report/format.js";
import { toCsv } from "../report/games-csv.js";
import { recordFiles } from "../report/html/print.js";
import type { Tuning } from "./record.js";

function parameterRows({ parameters, start, best }: Tuning): string[][] {
  const rows = parameters.map(({ key }) => [
    printable(key),
    ...[start.given.includes(key) ? start.params[key] : undefined, best.params[key]].map((value) =>
      String(value ?? "not given"),
    ),
  ]);
  return [["Parameter", "Start", "Best"], ...rows];
}

function confirmationText({ confirmation, complete, failure, history, against, seats = 2 }: Tuning): string {
  if (failure) return "A bot failed, so nothing is confirmed.";
  if (!complete)
    return `Stopped after ${plural(history.length, "round")}. The best so far is not tested on fresh dice.`;
  if (!confirmation) return "No parameter changes the games, so there is nothing to tune.";
  const { games, means, difference, ci95, better, a } = confirmation;
  if (confirmation.verdict === IDENTICAL.verdict)
    return `On ${plural(games, "fresh game")}, the best and the start played identically. The search found nothing better.`;
  const verdict =
    better === null
      ? "too close to call; try more --games"
      : better === a
        ? "the best is better"
        : "the start is better, so keep it";
  const [best, start] = means.map((mean) => (against ? percent(mean, 2) : fixed(mean)));
  const gain = against
    ? `${signed(100 * difference)}${margin(ci95, 100)} percentage points`
    : `${signed(difference)}${margin(ci95)} points a game`;
  const figures = against
    ? `against ${printable(against)}${seats > 2 ? ` at a table of ${seats}` : ""}, the best takes ${best} and the start ${start}`
    : `, the best averages ${best} and the start ${start}`;
  return `On ${plural(games, "fresh game")}${against ? " " : ""}${figures}, with the luck taken out. That is ${gain}: ${verdict}.`;
}

function charts({ history, parameters, start, against }: Tuning): Section[] {
  if (history.every(({ mean }) => mean === null)) return [];
  const byRound = (up: string, values: (number | null)[], small = false): Block => ({
    kind: "trend",
    up,
    along: "Round",
    first: 0,
    lines: [{ values }],
    small,
  });
  const means = byRound(against ? "Percentage of games that the tries win" : "Mean of the tries", [
    null,
    ...history.map(({ mean }) => mean && (against ? 100 * mean : mean)),
  ]);
  const about =
    "The luck-free mean of each round's tries. They scatter about the best guess, which tends to score more.";
  const paths = parameters.map(({ key }) =>
    byRound(
      key,
      [start, ...history].map(({ params }) => params[key] as number),
      true,
    ),
  );
  return [
    section("search", "Score by round", onPage(note(about)), means),
    section("paths", "Parameters by round", onPage(note("Every value is in history.csv.")), {
      kind: "beside",
      blocks: paths,
    }),
  ];
}

export function tuningReport(tuning: Tuning): Report {
  const { rules, seed, games, seconds, history, best, warnings } = tuning;
  const failed = tuning.failure ?? tuning.failedTry;
  return {
    title: "Tuning",
    facts: [
      ["Rules", describeRules(rules)],
      ["Seed", seed],
      ["Games", `${count(games)} in ${duration(seconds)}, over ${plural(history.length, "round")}`],
    ],
    sections: [
      section(
        "outcome",
        "Outcome",
        ...warningBlocks(warnings),
        table(parameterRows(tuning), "lr", { grid: true }),
        sentence(confirmationText(tuning), "strong"),
        history.length > 0 && command(`--agent ${shellWord(best.agent)}`),
      ),
      failed && section("failures", "Failure", inDocuments(failureBlock(failed.agent, failed))),
      ...charts(tuning),
    ],
    origin: tuning,
  };
}

function historyCsv({ history, parameters }: Tuning): string {
  const rows = history.map(({ round, games, mean, failures, params }) => [
    round,
    games,
    mean,
    failures,
    ...parameters.map(({ key }) => params[key]),
  ]);
  return toCsv([["round", "games", "mean", "failures", ...parameters.map(({ key }) => `param_${key}`)], ...rows]);
}

export const tuningFiles = (tuning: Tuning): Record<string, string> => ({
  "history.csv": historyCsv(tuning),
  ...recordFiles(tuning, tuningReport(tuning)),
});
