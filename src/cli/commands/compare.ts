import { realpath } from "node:fs/promises";
import { InputError } from "../../common/errors.js";
import { quote } from "../../common/text.js";
import { checkRules, underOtherRules } from "../../compare/checks.js";
import { compareRuns } from "../../compare/compare.js";
import { comparedFiles } from "../../compare/files.js";
import type { CompareOrigin } from "../../compare/origin.js";
import { poolRuns } from "../../compare/pool/pool.js";
import { pooledFiles, pooledReport } from "../../compare/pool/report.js";
import { comparedReport } from "../../compare/report.js";
import { readSavedRuns } from "../../compare/saved-run.js";
import { variantsFiles, variantsReport } from "../../compare/variants/report.js";
import { compareVariants } from "../../compare/variants/variants.js";
import type { Report } from "../../report/blocks.js";
import { wrap } from "../../report/text/layout.js";
import { inFolder } from "../../store/folder.js";
import type { RunShape } from "../../store/run-files.js";
import type { Values } from "../command.js";
import { command, flag, text, texts } from "../command.js";
import { FORMATS, OUTPUT } from "../options.js";
import { showSaved } from "../results.js";
import { EXIT, note } from "../terminal.js";

const MOST_RUNS = { history: 30, pool: 1000 };

const OPTIONS = {
  runs: texts("Result folders or result.json files, oldest first"),
  pool: flag("Take the runs as repeats, as of training seeds, and give each agent's mean over them"),
  failIfWorse: flag("Exit with 1 if an agent failed in the last run, or is surely worse there than in its first"),
  out: text("Also write the figures to this folder, as CSV and report.html"),
  force: OUTPUT.force,
  ...FORMATS,
};

type Args = Values<typeof OPTIONS>;

async function checkPaths({ out, runs, pool }: Args): Promise<void> {
  const most = MOST_RUNS[pool ? "pool" : "history"];
  if (runs.length < 2 || runs.length > most)
    throw new InputError(`Name 2 to ${most} runs, oldest first, such as: yahtzee-sim compare before after`);
  const folders = await Promise.all(runs.map((path) => realpath(path.replace(/result\.json$/, ".")).catch(() => path)));
  const twice = runs.find((_, at) => folders.indexOf(folders[at]) !== at);
  if (pool && twice) throw new InputError(`${quote(twice)} is named twice, and would count as two runs. Name it once.`);
  if (out !== undefined && folders.includes(await realpath(out).catch(() => "")))
    throw new InputError(`${quote(out)} holds one of the runs to compare. Choose another --out.`);
}

async function present<Found extends CompareOrigin & { warnings: string[] }>(
  args: Args,
  kind: RunShape["kind"],
  record: Found,
  report: (of: Found) => Report,
  files: (of: Found) => Record<string, string>,
): Promise<void> {
  const { saved } = await inFolder(args, { kind, agents: [], rules: record.rules }, async () => ({
    record,
    saving: () => ({ files: files(record) }),
  }));
  showSaved(args, record, saved, report(record));
}

async function run(args: Args): Promise<void> {
  if (args.pool && args.failIfWorse)
    throw new InputError(
      "Pooled runs have no earlier and later, so --fail-if-worse cannot judge them. Give one of the two.",
    );
  await checkPaths(args);
  const runs = await readSavedRuns(args.runs);
  if (args.pool) return present(args, "pool", poolRuns(runs), pooledReport, pooledFiles);
  if (args.failIfWorse) checkRules(runs, "Under other rules, a lower score is not worse play.");
  if (underOtherRules(runs)) return present(args, "variants", compareVariants(runs), variantsReport, variantsFiles);
  const compared = compareRuns(runs, args.out !== undefined);
  await present(args, "compare", compared, comparedReport, comparedFiles);
  if (!args.failIfWorse || compared.regressions.length === 0) return;
  for (const line of compared.regressions) note(wrap(line).join("\n"));
  process.exitCode = EXIT.failed;
}

export const compare = command({
  usage: "compare <runs..>",
  summary: "Compare saved runs: over time, over seeds or across rules",
  options: OPTIONS,
  examples: [
    ["compare results/monday results/friday", "What changed, and where"],
    ["compare baseline latest --fail-if-worse --markdown", "In CI"],
    ["compare --pool seed1 seed2 seed3", "The mean over repeats"],
    ["compare official house", "What a change of rules did"],
  ],
  run,
});
