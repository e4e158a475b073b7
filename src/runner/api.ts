/** Runs for programs. They return the record that `--json` prints. */

import type { BenchResult, MatchResult, Result } from "../analysis/record.js";
import { InputError } from "../common/errors.js";
import { checkOptions } from "../common/options.js";
import { describeValue } from "../common/text.js";
import type { Category } from "../engine/boxes.js";
import type { Job } from "../job/job.js";
import { settingsOf } from "../job/settings.js";
import type { RunOptions } from "./run.js";

const EXACT_OPTIONS = ["agents", "rules", "out", "force", "moveTimeout", "threads"];
const RUN_OPTIONS = [...EXACT_OPTIONS, "games", "seed", "resume", "signal", "onProgress"];

/** Checks the options that the command line could never get wrong. */
function check(call: string, options: RunOptions, known: string[]): void {
  checkOptions(call, options, known);
  const { onProgress, signal, out } = options;
  const refuse = (key: string, value: unknown, what: string): never => {
    throw new InputError(`"${key}" must be ${what}, not ${describeValue(value)}.`);
  };
  if (onProgress != null && typeof onProgress !== "function") refuse("onProgress", onProgress, "a function");
  if (signal != null && typeof signal.addEventListener !== "function") refuse("signal", signal, "an AbortSignal");
  if (out !== undefined && (typeof out !== "string" || out === "")) refuse("out", out, "the path of a folder");
}

// The runner is loaded on first use, because every bot that imports the library would otherwise pay for it.
async function run(kind: Job["kind"], options: RunOptions): Promise<Result> {
  check(kind, options, [...new Set([...RUN_OPTIONS, ...settingsOf(kind)])]);
  const { openRun, STARTING_AGAIN } = await import("./run.js");
  const opened = await openRun(kind, { ...options, caller: "library" });
  if (opened.beginning.restarting) process.emitWarning(STARTING_AGAIN, "YahtzeeSimWarning");
  return (await opened.finish()).result;
}

/** Plays every agent on the same dice. An agent that fails has a `failure` in the result. */
export async function bench<Box extends string = Category>(
  options: Omit<RunOptions, "seats">,
): Promise<BenchResult<Box>> {
  return (await run("bench", options)) as BenchResult<Box>;
}

/** Plays every pair of agents head to head, each deal from both seats. With `seats`, they all sit at one table. */
export async function match<Box extends string = Category>(
  options: Omit<RunOptions, "target" | "perAgent">,
): Promise<MatchResult<Box>> {
  return (await run("match", options)) as MatchResult<Box>;
}

/** Works out the score distribution of built-in agents and value bots, with no sampling. */
export async function exact<Box extends string = Category>(
  options: Pick<RunOptions, "agents" | "rules" | "out" | "force" | "moveTimeout" | "threads" | "target">,
): Promise<BenchResult<Box>> {
  check("exact", options, [...EXACT_OPTIONS, "target"]);
  const { runExact } = await import("./exact-run.js");
  return (await runExact({ ...options, caller: "library" })).result as BenchResult<Box>;
}
