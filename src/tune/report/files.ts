import { describeRules } from "../../engine/rules.js";
import { plural } from "../../report/format.js";
import { toCsv } from "../../report/games-csv.js";
import { trendChart } from "../../report/html/charts.js";
import { documentOf, reproduction } from "../../report/html/document.js";
import type { Section } from "../../report/html/markup.js";
import { html, note, section } from "../../report/html/markup.js";
import { failureMarkup } from "../../report/html/page.js";
import { htmlTable } from "../../report/html/table.js";
import type { Tuning } from "../record.js";
import { confirmationText, parameterRows, pasteText } from "./words.js";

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

function charts({ history, parameters, start, against }: Tuning): Section[] {
  if (history.every(({ mean }) => mean === null)) return [];
  const values = history.map(({ mean }) => mean && (against ? 100 * mean : mean));
  const means = trendChart(
    against ? "Percentage of games that the tries win" : "Mean of the tries",
    [null, ...values],
    200,
  );
  const about =
    "The luck-free mean of each round's tries. They scatter about the best guess, which tends to score more.";
  const paths = parameters.map(({ key }) => {
    const values = [start, ...history].map(({ params }) => params[key] as number);
    return html`<div>${trendChart(key, values, 90)}</div>`;
  });
  return [
    section("search", "Score by round", html`${note(about)}${means}`),
    section(
      "paths",
      "Parameters by round",
      html`${note("Every value is in history.csv.")}<div class="pair">${paths}</div>`,
    ),
  ];
}

function tuningPage(tuning: Tuning): string {
  const { rules, games, seed, warnings, failure, failedTry } = tuning;
  const [headings, ...rows] = parameterRows(tuning);
  const outcome = html`<p><b>${confirmationText(tuning)}</b></p><pre>${pasteText(tuning)}</pre>
${warnings.map((warning) => html`<p><b>Warning:</b> ${warning}</p>`)}${htmlTable(headings, rows, "never")}`;
  const failed = failure ?? failedTry;
  return documentOf(
    "Tuning",
    [`${describeRules(rules)} · ${plural(games, "game")} · seed ${seed}`],
    [
      section("outcome", "Outcome", outcome),
      ...(failed ? [section("failures", "Failure", failureMarkup(failed.agent, failed))] : []),
      ...charts(tuning),
      reproduction(tuning),
    ],
  );
}

export const tuningFiles = (tuning: Tuning): Record<string, string> => ({
  "history.csv": historyCsv(tuning),
  "result.json": `${JSON.stringify(tuning)}\n`,
  "report.html": tuningPage(tuning),
});
