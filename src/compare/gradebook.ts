/** The files of `compare --out`: each agent's figures in each run, as a table and a chart. */

import { describeRules } from "../engine/rules.js";
import { MISSING, meanText, plural } from "../report/format.js";
import { toCsv } from "../report/games-csv.js";
import { runsChart } from "../report/html/charts.js";
import { documentOf, reproduction } from "../report/html/document.js";
import { html, note, section } from "../report/html/markup.js";
import { htmlTable } from "../report/html/table.js";
import type { ComparedRuns, RunComparison, RunFigures } from "./record.js";
import { sinceFirst } from "./record.js";
import { changeCells } from "./text.js";

/** An agent that met several opponents has no one change. */
function changeOf(changes: readonly RunComparison[], name: string): RunComparison | undefined {
  const own = changes.filter(({ agents }) => agents[1] === name);
  return own.length === 1 ? own[0] : undefined;
}

function runsCsv({ runs, comparisons }: ComparedRuns): string {
  const headings =
    "agent run path games status mean ci95_low ci95_high luck_free_mean luck_free_ci95_low luck_free_ci95_high change verdict share share_ci95_low share_ci95_high";
  const rows = runs.flatMap(({ path, games, complete, agents }, run) => {
    const changes = sinceFirst(comparisons, run);
    return agents.map(({ name, failure, mean, ci95, luckFree, share }) => {
      const change = changeOf(changes, name);
      const status = failure ? "failed" : complete ? "complete" : "incomplete";
      const figures = [mean, ci95?.[0], ci95?.[1], luckFree?.mean, luckFree?.ci95?.[0], luckFree?.ci95?.[1]];
      return [
        name,
        run + 1,
        path,
        games,
        status,
        ...figures,
        change && 0 - change.difference,
        change && changeCells(change)[1],
        ...[share?.share, share?.ci95?.[0], share?.ci95?.[1]],
      ];
    });
  });
  return toCsv([headings.split(" "), ...rows]);
}

/** The luck-free figures where there are any. A share is in percent. */
function bestFigures({ mean, ci95, luckFree, share }: RunFigures): { mean: number; ci95: number[] | null } | undefined {
  if (share) return { mean: 100 * share.share, ci95: share.ci95?.map((end) => 100 * end) ?? null };
  return luckFree ?? (mean === null ? undefined : { mean, ci95 });
}

function gradebookPage(compared: ComparedRuns): string {
  const { rules, runs, comparisons } = compared;
  const names = [...new Set(runs.flatMap(({ agents }) => agents.map(({ name }) => name)))];
  const figuresOf = (name: string): (RunFigures | undefined)[] =>
    runs.map(({ agents }) => agents.find((each) => each.name === name));
  const cell = (found: RunFigures | undefined): string => {
    const figures = found && bestFigures(found);
    return figures ? meanText(figures) : found?.failure ? "failed" : MISSING;
  };
  const changes = sinceFirst(comparisons, runs.length - 1);
  const rows = names.map((name) => {
    const change = changeOf(changes, name);
    return [name, ...figuresOf(name).map(cell), ...(change ? changeCells(change).slice(0, 2) : [MISSING, MISSING])];
  });
  const series = names.map((name) => ({
    name,
    values: figuresOf(name).map((found) => (found && bestFigures(found)?.mean) ?? null),
  }));
  const table = htmlTable(
    ["Agent", ...runs.map((_, run) => `Run ${run + 1}`), "Change", "Verdict"],
    rows,
    runs.length > 5 ? "always" : "narrow",
  );
  const what = runs[0].kind === "match" ? "Percentage of games won" : "Mean score";
  const about = `${what}, luck-free where a run was reviewed. The change is from an agent's first run to the last.`;
  return documentOf(
    `Comparison of ${plural(runs.length, "run")}`,
    [describeRules(rules), ...runs.map(({ path }, run) => `Run ${run + 1}: ${path}`), ...compared.warnings],
    [
      section("figures", "Run by run", html`${note(about)}${table}`),
      section("chart", `${what} by run`, runsChart(what, series)),
      reproduction(compared),
    ],
  );
}

export const gradebookFiles = (compared: ComparedRuns): Record<string, string> => ({
  "runs.csv": runsCsv(compared),
  "result.json": `${JSON.stringify(compared)}\n`,
  "report.html": gradebookPage(compared),
});
