import { setImmediate } from "node:timers/promises";
import { BUILT_IN } from "../agents/built-in.js";
import { exactResult } from "../analysis/exact.js";
import type { Lineup } from "../analysis/job.js";
import type { BenchResult } from "../analysis/record.js";
import { commandLine } from "../common/command-line.js";
import { InputError } from "../common/errors.js";
import { tablesFor } from "../engine/rule-tables.js";
import { exactOutcome } from "../solver/exact.js";
import { Solver } from "../solver/solver.js";
import { OPTIMAL, type Strategy } from "../solver/strategy.js";
import { type FolderOptions, folderFor } from "../store/folder.js";
import { type JobExtras, type JobOptions, makeLineup } from "./options.js";
import type { Outcome } from "./run.js";

/** Refuses an agent whose play cannot be read from a table. */
function strategiesOf(job: Lineup): Strategy[] {
  return job.agents.map(({ name, source, kind, target, params }) => {
    const strategy = kind === "built-in" ? BUILT_IN[target].strategy?.(job.rules, params) : undefined;
    if (strategy) return strategy;
    const why = kind === "built-in" ? "it moves by chance" : "a bot's moves may depend on more than its card";
    throw new InputError(
      `${name} has no exact figures, because ${why}. Measure it with: ${commandLine("bench", { agent: source })}`,
    );
  });
}

async function workOut(
  lineup: Lineup,
  strategies: Strategy[],
  onProgress?: (done: number) => void,
): Promise<BenchResult> {
  const began = performance.now();
  const solver = new Solver(tablesFor(lineup.rules));
  const outcomes = [];
  for (const [agent, strategy] of strategies.entries()) {
    const outcome = await exactOutcome(solver, strategy, (done) => {
      onProgress?.((agent + done) / strategies.length);
      return setImmediate();
    });
    outcomes.push({ ...outcome, usedSolver: strategy === OPTIMAL });
  }
  solver.dispose();
  return exactResult(lineup, outcomes, (performance.now() - began) / 1000);
}

/** Works out the agents' distributions, and saves them if asked. `onProgress` gets a number from 0 to 1. */
export async function runExact(
  options: Pick<JobOptions, "agents" | "rules"> & JobExtras & FolderOptions,
  onProgress?: (done: number) => void,
): Promise<Outcome<BenchResult>> {
  const lineup = await makeLineup(options);
  // An agent with no exact figures is refused before a folder is made for it.
  const strategies = strategiesOf(lineup);
  const folder = await folderFor(options, { ...lineup, kind: "exact" });
  try {
    const result = await workOut(lineup, strategies, onProgress);
    return { result, played: 0, saved: folder && { path: folder.path, files: await folder.save(result, []) } };
  } finally {
    folder?.close();
  }
}
