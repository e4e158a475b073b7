/** Runs for programs. They return the record that `--json` prints, and write no files. */
import type { BenchResult, MatchResult } from "../report/record.js";
import type { Job, JobOptions } from "./job.js";
import type { Tally } from "./tally.js";

export interface RunOptions extends JobOptions {
  /** The default is all cores. */
  threads?: number;
  /** Stops the run, which then returns its finished games with `complete: false`. */
  signal?: AbortSignal;
  /** Called with the number of games finished. */
  onProgress?(games: number): void;
}

// The runner is loaded on first use, because every bot that imports the library would otherwise pay for it.
async function run(
  kind: Job["kind"],
  options: RunOptions & { review?: boolean },
): Promise<[Job, Tally, seconds: number]> {
  const { makeJob, threadCount } = await import("./job.js");
  const [{ Pool }, { playJob }, { emptyTally }] = await Promise.all([
    import("./pool.js"),
    import("./run.js"),
    import("./tally.js"),
  ]);
  const began = performance.now();
  const job = await makeJob(kind, options);
  const pool = new Pool(job, threadCount(options.threads));
  const hooks = { signal: options.signal, onChunk: (_: unknown, games: number) => options.onProgress?.(games) };
  const tally = await playJob(job, emptyTally(job), pool, hooks).finally(() => pool.close());
  return [job, tally, (performance.now() - began) / 1000];
}

/** Plays every agent on the same dice. An agent that fails has a `failure` in the result. */
export async function bench(options: RunOptions & { review?: boolean }): Promise<BenchResult> {
  return (await import("./results/bench.js")).benchResult(...(await run("bench", { ...options })));
}

/** Plays every pair of agents head to head, each deal from both seats. */
export async function match(options: RunOptions): Promise<MatchResult> {
  return (await import("./results/match.js")).matchResult(...(await run("match", { ...options, review: false })));
}

/** Works out the score distribution of built-in agents, with no sampling. */
export async function exact({ agents, rules }: Pick<JobOptions, "agents" | "rules">): Promise<BenchResult> {
  const job = await (await import("./job.js")).makeJob("bench", { agents, rules });
  return (await import("./results/exact.js")).exactResult(job);
}
