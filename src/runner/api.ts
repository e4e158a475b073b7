/** Runs for programs. They return the record that `--json` prints. */
import type { Job } from "../analysis/job.js";
import type { BenchResult, MatchResult, Result } from "../analysis/record.js";
import type { JobExtras } from "./options.js";
import type { RunOptions } from "./run.js";

// The runner is loaded on first use, because every bot that imports the library would otherwise pay for it.
async function run(kind: Job["kind"], options: RunOptions & JobExtras): Promise<Result> {
  const { openRun } = await import("./run.js");
  return (await (await openRun(kind, options)).finish()).result;
}

/** Plays every agent on the same dice. An agent that fails has a `failure` in the result. */
export async function bench(options: RunOptions & { review?: boolean; perGame?: boolean }): Promise<BenchResult> {
  return (await run("bench", { ...options })) as BenchResult;
}

/** Plays every pair of agents head to head, each deal from both seats. */
export async function match(options: RunOptions): Promise<MatchResult> {
  return (await run("match", { ...options, review: false, perGame: false })) as MatchResult;
}

/** Works out the score distribution of built-in agents, with no sampling. */
export async function exact(options: Pick<RunOptions, "agents" | "rules" | "out" | "force">): Promise<BenchResult> {
  return (await (await import("./exact.js")).runExact(options)).result;
}
