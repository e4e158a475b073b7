/** How a pool's thread asks its main thread for a table that nobody declared, or for help with a long solve. */

import { MessageChannel, type MessagePort, parentPort, receiveMessageOnPort } from "node:worker_threads";
import { InputError, messageOf, RunError } from "../../common/errors.js";
import { ints } from "../../solver/allocator.js";
import type { SolverHooks } from "../../solver/solver.js";
import type { Solve, TableMemory } from "../../solver/solves.js";
import { SHARED } from "./shared-allocator.js";
import type { SharedTables } from "./shared-tables.js";

export type TableRequest = { solve: Solve } & ({ seconds: number } | { port: MessagePort; answered: Int32Array });
type Answer = { memory: TableMemory } | { refusal: string } | { error: string };

/** The solver is synchronous, so the thread waits for the answer. */
function share(solve: Solve): TableMemory {
  const { port1: ours, port2: port } = new MessageChannel();
  const answered = ints(SHARED, 1);
  parentPort?.postMessage({ solve, port, answered } satisfies TableRequest, [port]);
  Atomics.wait(answered, 0, 0);
  const answer: Answer = receiveMessageOnPort(ours)?.message;
  ours.close();
  if ("memory" in answer) return answer.memory;
  throw "refusal" in answer ? new InputError(answer.refusal) : new RunError(answer.error);
}

export const ASKING_THE_POOL: Pick<SolverHooks, "share" | "help"> = {
  share,
  help: (solve, seconds) => parentPort?.postMessage({ solve, seconds } satisfies TableRequest),
};

function answerTo(tables: SharedTables, solve: Solve): Answer {
  try {
    return { memory: tables.share(solve) };
  } catch (error) {
    return error instanceof InputError ? { refusal: error.message } : { error: messageOf(error) };
  }
}

export function serveTableRequest(tables: SharedTables, request: TableRequest): void {
  if ("seconds" in request) tables.help(request.solve, request.seconds);
  // A bot may post messages of its own.
  if (!("answered" in request)) return;
  request.port.postMessage(answerTo(tables, request.solve));
  Atomics.store(request.answered, 0, 1);
  Atomics.notify(request.answered, 0);
}
