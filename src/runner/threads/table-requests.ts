/** How a pool's thread reaches the store of tables, which is on the pool's main thread. */

import { MessageChannel, type MessagePort, parentPort, receiveMessageOnPort } from "node:worker_threads";
import { InputError, messageOf, RunError } from "../../common/errors.js";
import { ints } from "../../solver/allocator.js";
import type { Solve } from "../../solver/solve.js";
import type { States } from "../../solver/states.js";
import type { TableSource } from "../../solver/table-source.js";
import { SHARED } from "../../tables/shared-memory.js";

type Question = { call: "memoryFor" | "isStored"; port: MessagePort; answered: Int32Array };
type Notice = { call: "help" | "filled"; seconds: number; handout?: object };
export type TableRequest = { solve: Solve } & (Question | Notice);
type Answer = { value: unknown } | { refusal: string } | { error: string };

/** The solver is synchronous, so the thread blocks until the answer comes. */
function ask<Value>(call: Question["call"], solve: Solve): Value {
  const { port1: ours, port2: port } = new MessageChannel();
  const answered = ints(SHARED, 1);
  parentPort?.postMessage({ call, solve, port, answered } satisfies TableRequest, [port]);
  Atomics.wait(answered, 0, 0);
  const answer: Answer = receiveMessageOnPort(ours)?.message;
  ours.close();
  if ("value" in answer) return answer.value as Value;
  throw "refusal" in answer ? new InputError(answer.refusal) : new RunError(answer.error);
}

const tell = (solve: Solve, notice: Notice): void =>
  parentPort?.postMessage({ solve, ...notice } satisfies TableRequest);

/** The store as a thread sees it. */
export const POOL_STORE: TableSource = {
  memoryFor: (solve) => ask("memoryFor", solve),
  isStored: (solve) => ask("isStored", solve),
  help: (solve, seconds, handout) => tell(solve, { call: "help", seconds, handout: handout?.() }),
  filled: (solve, seconds) => tell(solve, { call: "filled", seconds }),
};

function answerFrom(work: () => unknown): Answer {
  try {
    return { value: work() };
  } catch (error) {
    return error instanceof InputError ? { refusal: error.message } : { error: messageOf(error) };
  }
}

/** Ignores any other message, since a bot may post its own. */
export function serveTableRequest(store: TableSource, states: States, request: TableRequest): void {
  if (request.call === "filled") store.filled(request.solve, request.seconds);
  if (request.call === "help") {
    const { handout } = request;
    store.help(request.solve, request.seconds, handout && (() => handout));
  }
  if (request.call === "memoryFor" || request.call === "isStored") {
    request.port.postMessage(answerFrom(() => store[request.call](request.solve, states)));
    Atomics.store(request.answered, 0, 1);
    Atomics.notify(request.answered, 0);
  }
}
