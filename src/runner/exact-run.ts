/** The course of `exact`: options, each agent's table, its forward pass, the record, files. */

import { tableStrategy } from "../agents/value.js";
import type { ExactAgent } from "../analysis/exact-result.js";
import { exactResult } from "../analysis/exact-result.js";
import type { Conduct, Faulted } from "../analysis/played.js";
import type { BenchResult } from "../analysis/record.js";
import { valueKey } from "../bots/value-table.js";
import { commandLine } from "../common/command-line.js";
import { InputError } from "../common/errors.js";
import type { Progress, Steps } from "../common/steps.js";
import { tablesFor } from "../engine/rule-tables.js";
import { rulesFlag } from "../job/commands.js";
import { builtInOf, solvesOf, strategyOf } from "../job/declared.js";
import type { AgentSpec, Lineup } from "../job/job.js";
import { checkedSettings } from "../job/settings.js";
import { exactOutcome } from "../solver/exact.js";
import type { ExactOutcome } from "../solver/outcome.js";
import type { Solver } from "../solver/solver.js";
import type { FolderOptions } from "../store/folder.js";
import { inFolder, savingOf } from "../store/folder.js";
import { withThreadedSolver } from "../tables/threaded-solver.js";
import type { JobExtras, JobOptions } from "./options.js";
import { makeLineup } from "./options.js";
import type { Pacing } from "./paced.js";
import { paced } from "./paced.js";
import type { Outcome } from "./run.js";
import { LocalExecutor } from "./threads/local-executor.js";

/** A value bot's table, or why it has none. */
export type Valued = ({ values: Float32Array } & Conduct) | Faulted;

export interface ExactRequest
  extends Pick<JobOptions, "agents" | "rules" | "moveTimeout" | "target">,
    JobExtras,
    FolderOptions,
    Pacing {
  threads?: number;
  /** Gives the table of an agent that is a function of the Python program that runs us. */
  valuesOf?(solver: Solver): Valued;
}

/** The work that gives one agent's figures. */
type Working = (solver: Solver) => Steps<ExactAgent>;

function refusal(lineup: Lineup, { name, source, kind }: AgentSpec): InputError {
  const why =
    kind === "built-in" || kind === "llm"
      ? "it moves by chance"
      : "a bot's moves may depend on more than its card, unless it is a value bot";
  return new InputError(
    `${name} has no exact figures, because ${why}. Measure it with: ${commandLine("bench", { agent: source, ...rulesFlag(lineup) })}`,
  );
}

function* withConduct(outcome: Steps<ExactOutcome>, conduct: Conduct): Steps<ExactAgent> {
  return { ...conduct, ...(yield* outcome) };
}

function* valuedOutcome(solver: Solver, agent: number, valued: Valued): Steps<ExactAgent> {
  if ("fault" in valued) return valued;
  const { values, ...conduct } = valued;
  return yield* withConduct(exactOutcome(solver, tableStrategy(valueKey(agent), values)), conduct);
}

async function valuesOfBot(lineup: Lineup, agent: number): Promise<Valued> {
  const executor = new LocalExecutor(lineup);
  const table = await executor.load([{ agent }]).finally(() => executor.close());
  if ("fault" in table) return table;
  if (!table.values) throw refusal(lineup, lineup.agents[agent]);
  return { ...table, values: table.values };
}

/** Refuses an agent whose play cannot be read from a table. */
async function workingFor(lineup: Lineup, agent: number, { valuesOf }: ExactRequest): Promise<Working> {
  const spec = lineup.agents[agent];
  const strategy = strategyOf(lineup.rules, spec, true);
  const outcome = builtInOf(spec)?.outcome;
  if (strategy)
    return (solver) => withConduct(exactOutcome(solver, strategy), { usedSolver: strategy.solves !== undefined });
  if (outcome) return (solver) => withConduct(outcome(solver, spec.params), { usedSolver: true });
  if (valuesOf) return (solver) => valuedOutcome(solver, agent, valuesOf(solver));
  if (spec.kind === "built-in" || spec.kind === "llm") throw refusal(lineup, spec);
  const valued = await valuesOfBot(lineup, agent);
  return (solver) => valuedOutcome(solver, agent, valued);
}

function workOut({ rules, agents }: Lineup, workings: Working[], request: ExactRequest): Promise<ExactAgent[]> {
  return withThreadedSolver(tablesFor(rules), request.threads, async (solver) => {
    await paced(solver.prepare(solvesOf(rules, agents, true)), request);
    const outcomes: ExactAgent[] = [];
    for (const [at, working] of workings.entries()) {
      const onProgress = ({ label, done }: Progress): void =>
        request.onProgress?.({ label, done: (at + done) / agents.length });
      outcomes.push(await paced(working(solver), { ...request, onProgress }));
    }
    return outcomes;
  });
}

/** Works out the agents' distributions, and saves them if asked. */
export async function runExact(request: ExactRequest): Promise<Outcome<BenchResult>> {
  const { target } = checkedSettings(request);
  const began = performance.now();
  const lineup = makeLineup({ ...request, seed: "1" });
  const { record, saved } = await inFolder(request, { ...lineup, kind: "exact" }, async () => {
    const workings: Working[] = [];
    for (const agent of lineup.agents.keys()) workings.push(await workingFor(lineup, agent, request));
    const outcomes = await workOut(lineup, workings, request);
    const result = exactResult({ ...lineup, target }, outcomes, (performance.now() - began) / 1000);
    return { record: result, saving: () => savingOf(result) };
  });
  return { result: record, played: 0, saved };
}
