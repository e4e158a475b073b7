import { setImmediate } from "node:timers/promises";
import { BUILT_IN, goalFor } from "../agents/built-in.js";
import { tableStrategy } from "../agents/value.js";
import { type ExactAgent, exactResult } from "../analysis/exact-result.js";
import type { Faulted } from "../analysis/played.js";
import type { BenchResult } from "../analysis/record.js";
import { valueKey } from "../bots/value-table.js";
import { commandLine } from "../common/command-line.js";
import { InputError } from "../common/errors.js";
import { tablesFor } from "../engine/rule-tables.js";
import { rulesFlag } from "../job/commands.js";
import type { AgentSpec, Lineup } from "../job/job.js";
import { exactOutcome } from "../solver/forward-pass.js";
import { Solver } from "../solver/solver.js";
import { OPTIMAL, type Strategy } from "../solver/strategy.js";
import { targetOutcome } from "../solver/target/forward-pass.js";
import { type Folder, type FolderOptions, folderFor } from "../store/folder.js";
import { type JobExtras, type JobOptions, makeLineup, targetOf } from "./options.js";
import type { Outcome } from "./run.js";
import { TargetSolve } from "./targets.js";
import { Pools } from "./threads/pools.js";

type Solvable = { strategy: Strategy; usedSolver: boolean } | { score: number } | Faulted;

function refusal(lineup: Lineup, { name, source, kind }: AgentSpec): InputError {
  const why =
    kind === "built-in"
      ? "it moves by chance"
      : "a bot's moves may depend on more than its card, unless it is a value bot";
  return new InputError(
    `${name} has no exact figures, because ${why}. Measure it with: ${commandLine("bench", { agent: source, ...rulesFlag(lineup) })}`,
  );
}

/** Refuses an agent whose play cannot be read from a table. */
async function solvable(lineup: Lineup, agent: number): Promise<Solvable> {
  const spec = lineup.agents[agent];
  const score = spec.kind === "built-in" ? BUILT_IN[spec.program].score?.(spec.params) : undefined;
  if (score !== undefined) return { score };
  const builtIn = spec.kind === "built-in" ? BUILT_IN[spec.program].strategy?.(lineup.rules, spec.params) : undefined;
  if (builtIn) return { strategy: builtIn, usedSolver: builtIn === OPTIMAL };
  if (spec.kind !== "module") throw refusal(lineup, spec);
  const pools = new Pools(lineup);
  const table = await pools.run({ agents: [agent], secondsLeft: null, values: true }).finally(() => pools.close());
  if ("fault" in table) return table;
  if (!table.values) throw refusal(lineup, spec);
  return { strategy: tableStrategy(valueKey(agent), table.values), usedSolver: table.usedSolver };
}

async function outcomeOf(
  solver: Solver,
  agent: Solvable,
  report: (done: number) => Promise<void>,
): Promise<ExactAgent> {
  if ("fault" in agent) return agent;
  if ("score" in agent) return { ...(await targetOutcome(solver, agent.score, report)), usedSolver: true };
  return { ...(await exactOutcome(solver, agent.strategy, report)), usedSolver: agent.usedSolver };
}

/** How far the work has come, which its owner keeps up to date. */
export interface ExactProgress {
  solve?: TargetSolve;
  done: number;
}

async function workOut(lineup: Lineup, agents: Solvable[], progress: ExactProgress): Promise<ExactAgent[]> {
  const tables = tablesFor(lineup.rules);
  const goal = goalFor(tables, lineup.agents);
  progress.solve = goal && new TargetSolve(tables, goal);
  const solver = (await progress.solve?.run()) ?? new Solver(tables);
  progress.solve = undefined;
  const outcomes: ExactAgent[] = [];
  for (const [at, agent] of agents.entries()) {
    const report = (done: number): Promise<void> => {
      progress.done = (at + done) / agents.length;
      return setImmediate();
    };
    outcomes.push(await outcomeOf(solver, agent, report));
  }
  solver.dispose();
  return outcomes;
}

/** Works out the agents' distributions, and saves them if asked. */
export async function runExact(
  options: Pick<JobOptions, "agents" | "rules" | "moveTimeout"> & JobExtras & FolderOptions,
  progress: ExactProgress = { done: 0 },
): Promise<Outcome<BenchResult>> {
  const target = targetOf(options);
  const began = performance.now();
  const lineup = await makeLineup({ ...options, seed: "1" });
  const open = (): Promise<Folder | undefined> => folderFor(options, { ...lineup, kind: "exact" });
  // A folder that was named is checked before any work. A new one waits until no agent can be refused.
  let folder = options.out === undefined ? undefined : await open();
  try {
    const agents: Solvable[] = [];
    for (const agent of lineup.agents.keys()) agents.push(await solvable(lineup, agent));
    folder ??= await open();
    const result = exactResult(
      { ...lineup, target },
      await workOut(lineup, agents, progress),
      (performance.now() - began) / 1000,
    );
    return { result, played: 0, saved: folder && { path: folder.path, files: await folder.save(result, []) } };
  } finally {
    folder?.close();
  }
}
