import { printable } from "../../common/text.js";
import { duration, fixed } from "../../report/format.js";
import { failureLines } from "../../report/text/failure.js";
import { tuningText } from "../../report/text/tuning.js";
import { TuningRun } from "../../runner/tuning/tune.js";
import {
  type Args,
  BATCH_SIZE,
  type Command,
  countOf,
  folderOptions,
  JSON_FLAG,
  MOVE_TIMEOUT,
  numberOf,
  OUTPUT,
  RULES,
  SEED,
  THREADS,
  text,
  textOf,
  texts,
  textsOf,
} from "../options.js";
import type { Reading } from "../progress.js";
import { Progress } from "../progress.js";
import { showSaved } from "../results.js";
import { rulesOf } from "../rules-option.js";
import { colorsFor, EXIT, interruption, note } from "../terminal.js";

function reading(run: TuningRun, began: number): Reading {
  const { done, tuner } = run;
  const mean = tuner.findings.history.at(-1)?.mean;
  const left =
    done > 0 ? `${duration(Math.max(1, (((performance.now() - began) / 1000) * (1 - done)) / done))} left` : "";
  return { label: tuner.stage, done, detail: (mean == null ? "" : `tries average ${fixed(mean, 1)}, `) + left };
}

async function run(args: Args): Promise<void> {
  const tuningRun = await TuningRun.open({
    ...(await rulesOf(args)),
    ...folderOptions(args),
    agents: textsOf(args, "agent"),
    params: textsOf(args, "param"),
    games: countOf(args, "games"),
    seed: textOf(args, "seed"),
    threads: countOf(args, "threads"),
    moveTimeout: numberOf(args, "move-timeout"),
    batchSize: countOf(args, "batch-size"),
    signal: interruption(),
  });
  const [progress, began] = [new Progress(), performance.now()];
  await progress.start(() => reading(tuningRun, began));
  const { tuning, saved } = await tuningRun.finish().finally(() => progress.stop());
  showSaved(Boolean(args.json), tuning, saved, (colors) => tuningText(tuning, colors));
  const failed = tuning.failure ?? tuning.failedTry;
  if (failed) note(`\n${failureLines(printable(failed.agent), failed, colorsFor(process.stderr)).join("\n")}`);
  if (tuning.failure) process.exitCode ||= EXIT.failed;
}

export const tune: Command = {
  usage: "tune",
  summary: "Search an agent's parameters, and test the winner",
  options: {
    agent: text("The agent, with the parameters to start from: heuristic, ./bot.ts:risk=2 or any other form"),
    param: texts("KEY=LOW..HIGH, with :int for whole numbers (every number that the agent has)"),
    games: text("Games to spend in all (300,000)"),
    ...SEED,
    ...RULES,
    ...THREADS,
    ...OUTPUT,
    ...MOVE_TIMEOUT,
    ...BATCH_SIZE,
    ...JSON_FLAG,
  },
  examples: [
    ["tune --agent heuristic", "All of its parameters"],
    ["tune --agent ./bot.ts:risk=2 --param risk=0..5 --games 50000", "One of yours"],
  ],
  run,
};
