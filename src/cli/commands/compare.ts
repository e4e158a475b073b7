import { compareRuns } from "../../analysis/compare/compare.js";
import type { SavedRun } from "../../analysis/compare/record.js";
import { InputError } from "../../common/errors.js";
import { comparedText } from "../../report/text/compare.js";
import { wrap } from "../../report/text/layout.js";
import { readSavedRun } from "../../store/saved-run.js";
import type { Values } from "../command.js";
import { command, flag, texts } from "../command.js";
import { JSON_FLAG } from "../options.js";
import { EXIT, note, show } from "../terminal.js";

const MOST_RUNS = 30;

const OPTIONS = {
  runs: texts("Result folders or result.json files, oldest first"),
  failIfWorse: flag("Exit with 1 if an agent failed in the last run, or is surely worse there than in its first"),
  ...JSON_FLAG,
};

async function run(args: Values<typeof OPTIONS>): Promise<void> {
  const paths = args.runs;
  if (paths.length < 2 || paths.length > MOST_RUNS)
    throw new InputError(`Name 2 to ${MOST_RUNS} runs, oldest first, such as: yahtzee-sim compare before after`);
  const runs: SavedRun[] = [];
  for (const path of paths) runs.push(await readSavedRun(path));
  const compared = await compareRuns(runs);
  show(args.json, compared, (colors) => comparedText(compared, colors));
  const failing = args.failIfWorse ? compared.regressions : [];
  for (const line of [...compared.warnings, ...failing]) note(wrap(line).join("\n"));
  if (failing.length > 0) process.exitCode = EXIT.failed;
}

export const compare = command({
  usage: "compare <runs..>",
  summary: "Compare saved runs of bench and exact",
  options: OPTIONS,
  examples: [
    ["compare results/monday results/friday", "What changed, and where"],
    ["compare baseline latest --fail-if-worse", "In CI"],
  ],
  run,
});
