/** `match` for a Python function. The games are played on this thread, which has the pipe. */

import type { TaskResult } from "../analysis/played.js";
import type { Result } from "../analysis/record.js";
import { AgentHost } from "../bots/host.js";
import { PolicyAsker } from "../bots/kinds/policy.js";
import { Roster } from "../bots/roster.js";
import { functionSpec } from "../bots/spec.js";
import type { Task } from "../bots/task.js";
import { range } from "../common/numbers.js";
import { AgentFault } from "../job/fault.js";
import type { AgentSpec, Job } from "../job/job.js";
import type { Executor } from "../runner/executor.js";
import { openRun, type RunRequest } from "../runner/run.js";
import { TaskPlayer } from "../runner/threads/task-player.js";
import type { Solver } from "../solver/solver.js";
import type { TableSource } from "../solver/table-source.js";
import { askPython, opponentSpecs } from "./opponents.js";
import type { Pipe } from "./pipe.js";

function executorFor(pipe: Pipe, solver: Solver, job: Job): Executor {
  const playing = range(job.agents.length);
  const host = new AgentHost({ ...job, playing }, {}, solver.source as TableSource);
  const roster = new Roster(host);
  for (const agent of playing.filter((each) => job.agents[each].kind === "function")) {
    const ask = async (columns: ArrayBufferView[]): Promise<Int32Array> => askPython(pipe, agent, columns);
    roster.add(agent, { askerFor: () => new PolicyAsker(host, agent, ask, (job.seats ?? 2) - 1) });
  }
  const player = new TaskPlayer(roster);
  return {
    capacity: 1,
    taskSeconds: 0,
    taskDeals: job.batchSize,
    run: (task: Task): Promise<TaskResult> =>
      player
        .play(task)
        .catch((error) =>
          error instanceof AgentFault ? { agent: error.agent, fault: error.fault } : Promise.reject(error),
        ),
    async close() {},
  };
}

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
  const backend = { flags: {}, start: (job: Job) => executorFor(pipe, solver, job) };
  const run = await openRun("match", { ...request, agents: [], specs, seats: others.length + 1, backend });
  return (await run.finish()).result;
}
