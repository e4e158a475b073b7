import { printable } from "../common/text.js";
import type { Failure } from "../job/fault.js";
import type { Report } from "../report/blocks.js";
import { failureLines } from "../report/failure.js";
import { reportMarkdown } from "../report/markdown.js";
import { runReport } from "../report/run/report.js";
import { wrap } from "../report/text/layout.js";
import { reportText } from "../report/text/print.js";
import type { Outcome } from "../runner/run.js";
import type { Saved } from "../store/folder.js";

import { colorsFor, EXIT, note, print, show } from "./terminal.js";

const savedLines = ({ path, files, spared }: Saved): string[] =>
  spared
    ? [`This run has no figures to save, so the earlier result in ${printable(path)} stays.`]
    : [`Saved in ${printable(path)}`, ...wrap(files.join(", "), "  ")];

export interface Format {
  json: boolean;
  markdown: boolean;
}

/** Shows a record and where it is saved, and then its warnings. */
export function showSaved(
  { json, markdown }: Format,
  record: { warnings?: string[] },
  saved: Saved | undefined,
  report: Report,
): void {
  const where = saved && savedLines(saved);
  if (markdown) print(reportMarkdown(report));
  else show(json, record, (colors) => reportText(report, colors) + (where ? `\n${where.join("\n")}\n` : ""));
  if ((json || markdown) && where) note(where[0]);
  for (const warning of record.warnings ?? []) note(`\n${wrap(`Warning: ${printable(warning)}`).join("\n")}`);
}

export function showFailure(name: string, failure: Failure): void {
  note(`\n${failureLines(name, failure, colorsFor(process.stderr)).join("\n")}`);
  process.exitCode ||= EXIT.failed;
}

/** Shows a run's result, where it is saved, and its failures. */
export function announce({ result, played, saved }: Outcome, format: Format): void {
  const { earlier } = saved as Saved;
  showSaved(format, result, saved, runReport(result, played));
  for (const { name, failure } of result.agents) if (failure) showFailure(name, failure);
  if (earlier) note(`\nThe run as it stood before this resume is kept in ${printable(earlier)}`);
}
