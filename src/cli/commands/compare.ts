import { realpath } from "node:fs/promises";
import { InputError } from "../../common/errors.js";
import { quote } from "../../common/text.js";
import { compareRuns } from "../../compare/compare.js";
import { comparedFiles } from "../../compare/files.js";
import type { SavedRun } from "../../compare/record.js";
import { comparedReport } from "../../compare/report.js";
import { readSavedRun } from "../../compare/saved-run.js";
import { wrap } from "../../report/text/layout.js";
import { reportText } from "../../report/text/print.js";
import { inFolder } from "../../store/folder.js";
import type { Values } from "../command.js";
import { command, flag, text, texts } from "../command.js";
import { JSON_FLAG, OUTPUT } from "../options.js";
import { savedLines } from "../results.js";
import { EXIT, note, show } from "../terminal.js";

const MOST_RUNS = 30;

const OPTIONS = {
  runs: texts("Result folders or result.json files, oldest first"),
  failIfWorse: flag("Exit with 1 if an agent failed in the last run, or is surely worse there than in its first"),
  out: text("Also write each agent's figures in each run to this folder, as runs.csv and report.html"),
  force: OUTPUT.force,
  ...JSON_FLAG,
};

async function checkOut({ out, runs }: Values<typeof OPTIONS>): Promise<void> {
  if (out === undefined) return;
  const folders = await Promise.all(runs.map((path) => realpath(path.replace(/result\.json$/, ".")).catch(() => path)));
  if (folders.includes(await realpath(out).catch(() => ""))) {
    throw new InputError(`${quote(out)} holds one of the runs to compare. Choose another --out.`);
  }
}

async function run(args: Values<typeof OPTIONS>): Promise<void> {
  const paths = args.runs;
  if (paths.length < 2 || paths.length > MOST_RUNS)
    throw new InputError(`Name 2 to ${MOST_RUNS} runs, oldest first, such as: yahtzee-sim compare before after`);
  const runs: SavedRun[] = [];
  for (const path of paths) runs.push(await readSavedRun(path));
  const compared = await compareRuns(runs, args.out !== undefined);
  await checkOut(args);
  const { saved } = await inFolder(args, { kind: "compare", agents: [], rules: compared.rules }, async () => ({
    record: compared,
    saving: () => ({ files: comparedFiles(compared) }),
  }));
  show(
    args.json,
    compared,
    (colors) => reportText(comparedReport(compared), colors) + (saved ? `\n${savedLines(saved).join("\n")}\n` : ""),
  );
  const failing = args.failIfWorse ? compared.regressions : [];
  for (const line of [...compared.warnings, ...failing]) note(wrap(line).join("\n"));
  if (failing.length > 0) process.exitCode = EXIT.failed;
}

export const compare = command({
  usage: "compare <runs..>",
  summary: "Compare saved runs",
  options: OPTIONS,
  examples: [
    ["compare results/monday results/friday", "What changed, and where"],
    ["compare baseline latest --fail-if-worse", "In CI"],
  ],
  run,
});
