import { printable } from "../common/text.js";
import { wrap } from "../report/text/layout.js";
import { failuresText, resultText } from "../report/text/result.js";
import type { Outcome } from "../runner/run.js";
import type { Saved } from "../store/recorder.js";
import { colorsFor, EXIT, note, show } from "./terminal.js";

/** Shows a run's result, where it is saved, and its failures. */
export function announce({ result, played, saved }: Outcome, json: boolean): void {
  const { path, files, earlier } = saved as Saved;
  const where = `Saved in ${printable(path)}`;
  show(
    json,
    result,
    (colors) => `${resultText(result, played, colors)}\n${where}\n${wrap(files.join(", "), "  ").join("\n")}\n`,
  );
  if (json) note(where);
  for (const warning of result.warnings ?? []) note(`\n${wrap(`Warning: ${warning}`).join("\n")}`);
  if (result.agents.some(({ failure }) => failure)) {
    process.stderr.write(`\n${failuresText(result, colorsFor(process.stderr))}`);
    process.exitCode ||= EXIT.failed;
  }
  if (earlier) note(`\nThe run as it stood before this resume is kept in ${printable(earlier)}`);
}
