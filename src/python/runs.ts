/** `bench`, `match` and `exact` for a Python function. They go the way of any other run, and only the asking differs. */

import { whyUnplayable } from "../agents/value.js";
import type { Result } from "../analysis/record.js";
import { CardRows } from "../bots/card-rows.js";
import { functionSpec } from "../bots/spec.js";
import type { AgentSpec, Job } from "../job/job.js";
import { gameRows, gamesHeader } from "../report/games-csv.js";
import type { ExactRequest, Valued } from "../runner/exact-run.js";
import { runExact } from "../runner/exact-run.js";
import type { Executor } from "../runner/executor.js";
import type { RunRequest } from "../runner/run.js";
import { openRun } from "../runner/run.js";
import type { Solver } from "../solver/solver.js";
import type { TableSource } from "../solver/table-source.js";
import { pipeExecutor } from "./executor.js";
import { opponentSpecs } from "./opponents.js";

import type { Pipe } from "./pipe.js";

interface Named {
  name: string;
  opponents?: (string | null)[];
}

/** As `executor`, and adds each task's rows of games.csv, without a name, to `csv`. */
const keepingRows = (executor: Executor, { tables }: Solver, csv: Uint8Array[]): Executor => ({
  ...executor,
  async run(task) {
    const result = await executor.run(task);
    const cards = "sides" in result && result.sides[0].finalCards;
    if (cards) csv.push(gameRows(tables, [{ name: "", cards, offset: 0 }], task.first, 0, task.count));
    return result;
  },
});

/** The last agent fills the seats that are left, so copies of it at the end of the list are one agent. */
function withoutCopies(specs: AgentSpec[]): AgentSpec[] {
  const [before, last] = specs.slice(-2);
  return specs.length > 2 && last.kind === "built-in" && last.source === before.source
    ? withoutCopies(specs.slice(0, -1))
    : specs;
}

function specsOf({ name, opponents }: Named, { tables }: Solver): AgentSpec[] {
  const others = opponents ? opponentSpecs(opponents, tables.rules) : [];
  const all = withoutCopies([
    functionSpec(name, "policy"),
    ...others.map((spec) => spec ?? functionSpec("opponent", "policy")),
  ]);
  return all.map((spec, at) => {
    const copies = all.slice(0, at).filter((each) => each.name === spec.name).length;
    return copies > 0 ? { ...spec, name: `${spec.name}#${copies + 1}` } : spec;
  });
}

/** A bench, or with opponents a match. */
export async function evaluatePolicy(
  pipe: Pipe,
  solver: Solver,
  request: Omit<RunRequest, "agents"> & Named,
): Promise<{ result: Result; gamesCsv: Uint8Array[] }> {
  const inMemory = Boolean(request.perGame) && request.out === undefined;
  const gamesCsv = inMemory ? [Buffer.from(gamesHeader(solver.tables, { kind: "bench" }))] : undefined;
  const start = (job: Job): Executor => {
    const executor = pipeExecutor(
      pipe,
      solver.source as TableSource,
      { ...job, perGame: job.perGame || inMemory },
      request.out !== undefined,
    );
    return gamesCsv ? keepingRows(executor, solver, gamesCsv) : executor;
  };
  const run = await openRun(request.opponents ? "match" : "bench", {
    ...request,
    perGame: request.perGame && !inMemory,
    agents: [],
    specs: specsOf(request, solver),
    seats: request.opponents && request.opponents.length + 1,
    backend: { flags: {}, start },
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
