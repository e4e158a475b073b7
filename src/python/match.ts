/** `match` for a Python function. */

import type { Result } from "../analysis/record.js";
import { functionSpec } from "../bots/spec.js";
import type { AgentSpec, Job } from "../job/job.js";
import { openRun, type RunRequest } from "../runner/run.js";
import type { Solver } from "../solver/solver.js";
import type { TableSource } from "../solver/table-source.js";
import { pipeExecutor } from "./executor.js";
import { opponentSpecs } from "./opponents.js";
import type { Pipe } from "./pipe.js";

/** The last agent fills the seats that are left, so copies of it at the end of the list are one agent. */
function withoutCopies(specs: AgentSpec[]): AgentSpec[] {
  const [before, last] = specs.slice(-2);
  return specs.length > 2 && last.kind === "built-in" && last.source === before.source
    ? withoutCopies(specs.slice(0, -1))
    : specs;
}

export async function matchPolicy(
  pipe: Pipe,
  solver: Solver,
  request: Omit<RunRequest, "agents"> & { name: string; opponents: (string | null)[] },
): Promise<Result> {
  const others = opponentSpecs(request.opponents, solver.tables.rules).map(
    (spec) => spec ?? functionSpec("opponent", "policy"),
  );
  const all = withoutCopies([functionSpec(request.name, "policy"), ...others]);
  const specs = all.map((spec, at) => {
    const copies = all.slice(0, at).filter(({ name }) => name === spec.name).length;
    return copies > 0 ? { ...spec, name: `${spec.name}#${copies + 1}` } : spec;
  });
  const backend = { flags: {}, start: (job: Job) => pipeExecutor(pipe, solver.source as TableSource, job) };
  const run = await openRun("match", { ...request, agents: [], specs, seats: others.length + 1, backend });
  return (await run.finish()).result;
}
