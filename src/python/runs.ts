/** `bench` and `exact` for a Python function. They go the way of any other run, and only the asking differs. */

import { isCoarse, isValue, noValue, tableValue } from "../agents/value.js";
import { reviewGames } from "../analysis/leaks/counter.js";
import type { TaskResult } from "../analysis/played.js";
import { sideOf } from "../analysis/played.js";
import type { Result } from "../analysis/record.js";
import { functionSpec } from "../bots/spec.js";
import type { Task } from "../bots/task.js";
import type { Job } from "../job/job.js";
import type { ExactRequest, Valued } from "../runner/exact-run.js";
import { runExact } from "../runner/exact-run.js";
import type { Backend, Executor } from "../runner/executor.js";
import type { RunRequest } from "../runner/run.js";
import { openRun } from "../runner/run.js";
import type { Solver, SolverMemory } from "../solver/solver.js";
import { tableKey } from "../solver/solves.js";
import { allCards } from "./cards.js";
import type { Pipe } from "./pipe.js";
import { PolicyGames } from "./policy-games.js";

interface Named {
  name: string;
}

/** Its batches have one size whatever the timing, so a seeded policy repeats itself. */
class PolicyExecutor implements Executor {
  readonly capacity = 1;
  readonly taskSeconds = 0;
  readonly taskDeals: number;
  private readonly games: PolicyGames;

  constructor(
    pipe: Pipe,
    private readonly solver: Solver,
    private readonly job: Job,
  ) {
    this.taskDeals = job.batchSize;
    this.games = new PolicyGames(pipe, job);
  }

  async run({ first, count }: Task): Promise<TaskResult> {
    const began = performance.now();
    const { cards, log, decisions, fault } = this.games.play(first, count);
    if (fault) return { agent: 0, fault };
    const seconds = (performance.now() - began) / 1000;
    const review = log && reviewGames(this.solver.solution(), log, first, cards);
    return {
      sides: [
        { ...sideOf(this.solver.tables, cards, this.job.perGame), decisions, seconds, usedSolver: false, review },
      ],
      seconds,
    };
  }

  solverMemory(): SolverMemory {
    const solve = { kind: "solution", from: 0 } as const;
    return { tables: new Map([[tableKey(solve), this.solver.memoryFor(solve)]]) };
  }

  async close(): Promise<void> {}
}

export async function evaluatePolicy(
  pipe: Pipe,
  solver: Solver,
  request: Omit<RunRequest, "agents"> & Named,
): Promise<Result> {
  const backend: Backend = { flags: {}, start: (job) => new PolicyExecutor(pipe, solver, job) };
  const run = await openRun("bench", {
    ...request,
    agents: [],
    specs: [functionSpec(request.name, "policy")],
    backend,
  });
  return (await run.finish()).result;
}

function askValues(pipe: Pipe, solver: Solver): Valued {
  const { states, cardAt, columns } = allCards(solver.states());
  pipe.send({}, columns);
  const answers = new Float64Array(pipe.receive().bytes.slice().buffer);
  const bad = answers.findIndex((value) => !isValue(value));
  if (bad >= 0) {
    const message = noValue(answers[bad]);
    return { agent: 0, fault: { kind: "malformed-reply", message, game: null, valueCard: cardAt(bad) } };
  }
  const values = new Float32Array(solver.states().count);
  for (const [row, state] of states.entries()) values[state] = tableValue(answers[row]);
  return { values, usedSolver: false, coarse: isCoarse(solver.states(), values) };
}

export async function exactOfValues(pipe: Pipe, request: Omit<ExactRequest, "agents"> & Named): Promise<Result> {
  const specs = [functionSpec(request.name, "value")];
  return (await runExact({ ...request, agents: [], specs, valuesOf: (solver) => askValues(pipe, solver) })).result;
}
