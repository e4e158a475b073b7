/** `bench` and `exact` for a Python function. They go the way of any other run, and only the asking differs. */

import { whyUnplayable } from "../agents/value.js";
import { reviewGames } from "../analysis/leaks/counter.js";
import type { TaskResult } from "../analysis/played.js";
import { sideOf } from "../analysis/played.js";
import type { Result } from "../analysis/record.js";
import { CardRows } from "../bots/card-rows.js";
import { PolicyGames } from "../bots/policy-games.js";
import { functionSpec } from "../bots/spec.js";
import type { Task } from "../bots/task.js";
import { Dealer } from "../engine/deal.js";
import { FinalCards } from "../engine/final-cards.js";
import { TurnLog } from "../engine/turn-log.js";
import type { Job } from "../job/job.js";
import { gameRows, gamesHeader } from "../report/games-csv.js";
import type { ExactRequest, Valued } from "../runner/exact-run.js";
import { runExact } from "../runner/exact-run.js";
import type { Backend, Executor } from "../runner/executor.js";
import type { RunRequest } from "../runner/run.js";
import { openRun } from "../runner/run.js";
import type { Solver } from "../solver/solver.js";
import type { TableSource } from "../solver/table-source.js";

import type { Pipe } from "./pipe.js";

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
    /** Gets the rows of games.csv, without a name, where there is no folder for them. */
    private readonly gamesCsv?: Uint8Array[],
  ) {
    this.taskDeals = job.batchSize;
    this.games = new PolicyGames(solver.tables, new Dealer(job.seed), job.batchSize, async (columns) => {
      pipe.send(undefined, ...columns);
      return new Int32Array(pipe.receive().bytes.slice().buffer);
    });
  }

  async run({ first, count }: Task): Promise<TaskResult> {
    const began = performance.now();
    const { tables } = this.solver;
    const cards = new FinalCards(count);
    const log = this.job.review ? new TurnLog(tables, count) : undefined;
    const { decisions, fault } = await this.games.play({ seat: 1, first, count }, cards, 0, log);
    if (fault) return { agent: 0, fault };
    this.gamesCsv?.push(gameRows(tables, [{ name: "", cards, offset: 0 }], first, 0, count));
    const seconds = (performance.now() - began) / 1000;
    const review = log && reviewGames(this.solver.solution(), log, first, cards);
    return {
      sides: [{ ...sideOf(tables, cards, this.job.perGame), decisions, seconds, usedSolver: false, review }],
      seconds,
    };
  }

  tableSource(): TableSource | undefined {
    return this.solver.source;
  }

  async close(): Promise<void> {}
}

export async function evaluatePolicy(
  pipe: Pipe,
  solver: Solver,
  request: Omit<RunRequest, "agents"> & Named,
): Promise<{ result: Result; gamesCsv: Uint8Array[] }> {
  const inMemory = request.perGame && request.out === undefined;
  const gamesCsv = inMemory ? [Buffer.from(gamesHeader(solver.tables, { kind: "bench" }))] : undefined;
  const backend: Backend = { flags: {}, start: (job) => new PolicyExecutor(pipe, solver, job, gamesCsv) };
  const run = await openRun("bench", {
    ...request,
    perGame: request.perGame && !inMemory,
    agents: [],
    specs: [functionSpec(request.name, "policy")],
    backend,
  });
  return { result: (await run.finish()).result, gamesCsv: gamesCsv ?? [] };
}

function askValues(pipe: Pipe, solver: Solver): Valued {
  const cards = CardRows.inPlay(solver.states());
  const values = new Float32Array(solver.states().count);
  pipe.send({}, cards.bytes());
  const fault = cards.store(new Float64Array(pipe.receive().bytes.slice().buffer), values);
  if (fault) return { agent: 0, fault };
  const message = whyUnplayable(solver.states(), values);
  return message
    ? { agent: 0, fault: { kind: "malformed-reply", message, game: null } }
    : { values, usedSolver: false };
}

export async function exactOfValues(pipe: Pipe, request: Omit<ExactRequest, "agents"> & Named): Promise<Result> {
  const specs = [functionSpec(request.name, "value")];
  return (await runExact({ ...request, agents: [], specs, valuesOf: (solver) => askValues(pipe, solver) })).result;
}
