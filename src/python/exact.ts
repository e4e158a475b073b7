/** The exact figures of the player that plans with a Python function's values. */

import { tableStrategy, tableValue } from "../agents/value.js";
import type { ExactAgent } from "../analysis/exact-result.js";
import { exactResult } from "../analysis/exact-result.js";
import type { BenchResult } from "../analysis/record.js";
import { functionSpec } from "../bots/spec.js";
import type { JobExtras } from "../runner/options.js";
import { makeLineup } from "../runner/options.js";
import { exactOutcome } from "../solver/forward-pass.js";
import type { Solver } from "../solver/solver.js";
import type { FolderOptions } from "../store/folder.js";
import { folderFor } from "../store/folder.js";
import { allCards } from "./cards.js";
import type { Pipe } from "./pipe.js";

async function outcomeOf(pipe: Pipe, solver: Solver): Promise<ExactAgent> {
  const { states, cardAt, columns } = allCards(solver.states());
  pipe.send({}, columns);
  const answers = new Float64Array(pipe.receive().bytes.slice().buffer);
  const bad = answers.findIndex((value) => !Number.isFinite(value));
  if (bad >= 0) {
    const message = `value must return a finite number, not ${answers[bad]}.`;
    return { agent: 0, fault: { kind: "malformed-reply", message, game: null, valueCard: cardAt(bad) } };
  }
  const values = new Float32Array(solver.states().count);
  for (const [row, state] of states.entries()) values[state] = tableValue(answers[row]);
  return { ...(await exactOutcome(solver, tableStrategy("python", values), async () => {})), usedSolver: false };
}

export async function exactOfValues(
  pipe: Pipe,
  solver: Solver,
  options: JobExtras & FolderOptions & { name: string },
): Promise<BenchResult> {
  const began = performance.now();
  const lineup = await makeLineup({ ...options, agents: [], specs: [functionSpec(options.name, "value")], seed: "1" });
  const folder = await folderFor(options, { ...lineup, kind: "exact" });
  try {
    const result = exactResult(lineup, [await outcomeOf(pipe, solver)], (performance.now() - began) / 1000);
    await folder?.save(result, []);
    return result;
  } finally {
    folder?.close();
  }
}
