import { printable } from "../common/text.js";
import type { Colors } from "../report/text/layout.js";
import { wrap } from "../report/text/layout.js";
import { failuresText, resultText } from "../report/text/result.js";
import type { Outcome } from "../runner/run.js";
import type { Saved } from "../store/folder.js";

import { colorsFor, EXIT, note, show } from "./terminal.js";

export const savedLines = ({ path, files, spared }: Saved): string[] =>
  spared
    ? [`This run has no figures to save, so the earlier result in ${printable(path)} stays.`]
    : [`Saved in ${printable(path)}`, ...wrap(files.join(", "), "  ")];

/** Shows a record and where it is saved, and then its warnings. */
export function showSaved(
  json: boolean,
  record: { warnings?: string[] },
  saved: Saved | undefined,
  text: (colors: Colors) => string,
): void {
  const where = saved && savedLines(saved);
  show(json, record, (colors) => text(colors) + (where ? `\n${where.join("\n")}\n` : ""));
  if (json && where) note(where[0]);
  for (const warning of record.warnings ?? []) note(`\n${wrap(`Warning: ${printable(warning)}`).join("\n")}`);
}

/** Shows a run's result, where it is saved, and its failures. */
export function announce({ result, played, saved }: Outcome, json: boolean): void {
  const { earlier } = saved as Saved;
  showSaved(json, result, saved, (colors) => resultText(result, played, colors));
  if (result.agents.some(({ failure }) => failure)) {
    process.stderr.write(`\n${failuresText(result, colorsFor(process.stderr))}`);
    process.exitCode ||= EXIT.failed;
  }
  if (earlier) note(`\nThe run as it stood before this resume is kept in ${printable(earlier)}`);
}
