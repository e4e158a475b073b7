import { InputError } from "../../common/errors.js";
import { decimalOf } from "../../common/numbers.js";
import { printable, quote } from "../../common/text.js";
import { failureLines } from "../../report/failure.js";
import { duration, fixed, percent } from "../../report/format.js";
import { tuningReport } from "../../tune/report.js";
import { TuningRun } from "../../tune/run.js";
import type { Asked } from "../../tune/space.js";
import { LARGEST_PARAMETER, RANGE_EXAMPLE } from "../../tune/space.js";
import type { Values } from "../command.js";
import { command, grouped, needed, text, texts, whole } from "../command.js";
import { FORMATS, OUTPUT, RULES, rulesOf, SEED, settingOptions, THREADS } from "../options.js";
import type { Reading } from "../progress.js";
import { ProgressBar } from "../progress.js";
import { showSaved } from "../results.js";
import { colorsFor, EXIT, interruption, note } from "../terminal.js";

function reading(run: TuningRun, began: number, against: boolean): Reading {
  const { done, tuner } = run;
  const mean = tuner.findings.history.at(-1)?.mean;
  const left =
    done > 0 ? `${duration(Math.max(1, (((performance.now() - began) / 1000) * (1 - done)) / done))} left` : "";
  return {
    label: tuner.stage,
    done,
    detail: (mean == null ? "" : `tries average ${against ? percent(mean) : fixed(mean, 1)}, `) + left,
  };
}

function parseParam(text: string): Asked & { text: string } {
  const [, key, low, high, whole] =
    /^\s*([^=,\]]+?)\s*(?:=\s*(\S+?)\s*\.{2,3}\s*(\S+?))?\s*(:\s*int)?\s*$/i.exec(text) ?? [];
  const ends = low === undefined ? undefined : [low, high].map((end) => decimalOf(end) ?? Number.NaN);
  if (
    key === undefined ||
    ends?.some((end) => !(Math.abs(end) <= LARGEST_PARAMETER) || (whole && !Number.isInteger(end)))
  )
    throw new InputError(`Write --param as KEY=LOW..HIGH, ${RANGE_EXAMPLE}; not ${quote(text)}.`);
  if (ends && ends[0] >= ends[1])
    throw new InputError(`In --param ${quote(text)}, the low end must come first and be the lower.`);
  return { key, ends, whole: whole !== undefined, text };
}

const OPTIONS = {
  agents: needed(texts("One agent, with any parameters to start from, such as heuristic or ./bot.ts:risk=2")),
  params: texts("What to search, as KEY=LOW..HIGH. Add :int for whole numbers", "every number that the agent has"),
  against: text("Search for the best share of games won against this agent, and not for the highest mean"),
  seats: whole("The size of the table, which --against fills", "2"),
  games: whole("Games to spend in all", "300,000, or 40,000 with --against"),
  ...SEED,
  ...RULES,
  ...grouped("Results", { ...OUTPUT, ...FORMATS }),
  ...grouped("Limits", { ...THREADS, ...settingOptions(["moveTimeout", "batchSize"]) }),
};

async function run(args: Values<typeof OPTIONS>): Promise<void> {
  const params = args.params.map(parseParam);
  const tuningRun = new TuningRun({ ...args, ...(await rulesOf(args)), params, signal: interruption() });
  const progress = new ProgressBar();
  const began = performance.now();
  await progress.start(() => reading(tuningRun, began, args.against !== undefined));
  const { record: tuning, saved } = await tuningRun.finish().finally(() => progress.stop());
  showSaved(args, tuning, saved, tuningReport(tuning));
  const failed = tuning.failure ?? tuning.failedTry;
  if (failed) note(`\n${failureLines(printable(failed.agent), failed, colorsFor(process.stderr)).join("\n")}`);
  if (tuning.failure) process.exitCode ||= EXIT.failed;
}

export const tune = command({
  usage: "tune",
  summary: "Search an agent's parameters, and test the winner",
  options: OPTIONS,
  examples: [
    ["tune --agent heuristic", "All of its parameters"],
    ["tune --agent ./bot.ts:risk=2 --param risk=0..5 --games 50000", "One of yours"],
    ["tune --agent ./bot.ts:risk=2 --against optimal", "To win more games"],
  ],
  run,
});
