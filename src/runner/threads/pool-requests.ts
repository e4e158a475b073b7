/** How a pool's thread reaches the store of tables and the log of answers, through the pool's main thread. */

import { MessageChannel, type MessagePort, parentPort, receiveMessageOnPort } from "node:worker_threads";
import type { Keep, SeatAnswers } from "../../analysis/answers.js";
import { InputError, messageOf, RunError } from "../../common/errors.js";
import { ints } from "../../solver/allocator.js";
import type { Solve } from "../../solver/solve.js";
import type { States } from "../../solver/states.js";
import type { TableSource } from "../../solver/table-source.js";
import { SHARED } from "../../tables/shared-memory.js";

type Question = { call: "memoryFor" | "isStored"; solve: Solve } | { call: "keep"; id: number; line: SeatAnswers };
type Notice = { call: "help" | "filled"; seconds: number; handout?: object };
type Waiting = { port: MessagePort; answered: Int32Array };
export type PoolRequest = (Question & Waiting) | (Notice & { solve: Solve });
type Answer = { value: unknown } | { refusal: string } | { error: string };

/** The solver is synchronous, and so are many bots, so the thread blocks until the answer comes. */
function ask<Value>(question: Question): Value {
  const { port1: ours, port2: port } = new MessageChannel();
  const answered = ints(SHARED, 1);
  parentPort?.postMessage({ ...question, port, answered } satisfies PoolRequest, [port]);
  Atomics.wait(answered, 0, 0);
  const answer: Answer = receiveMessageOnPort(ours)?.message;
  ours.close();
  if ("value" in answer) return answer.value as Value;
  throw "refusal" in answer ? new InputError(answer.refusal) : new RunError(answer.error);
}

const tell = (solve: Solve, notice: Notice): void =>
  parentPort?.postMessage({ solve, ...notice } satisfies PoolRequest);

/** The store as a thread sees it. */
export const POOL_STORE: TableSource = {
  memoryFor: (solve) => ask({ call: "memoryFor", solve }),
  isStored: (solve) => ask({ call: "isStored", solve }),
  help: (solve, seconds, handout) => tell(solve, { call: "help", seconds, handout: handout?.() }),
  filled: (solve, seconds) => tell(solve, { call: "filled", seconds }),
};

/** `id` is that of the thread's task. */
export const keepInPool = (id: number, line: SeatAnswers): void => ask({ call: "keep", id, line });

async function reply({ port, answered }: Waiting, work: () => unknown): Promise<void> {
  try {
    port.postMessage({ value: await work() });
  } catch (error) {
    port.postMessage(error instanceof InputError ? { refusal: error.message } : { error: messageOf(error) });
  }
  Atomics.store(answered, 0, 1);
  Atomics.notify(answered, 0);
}

/** Ignores any other message, since a bot may post its own. `keeps` is by task. */
export function serveRequest(store: TableSource, states: States, keeps: Map<number, Keep>, request: PoolRequest): void {
  if (request.call === "keep") void reply(request, () => keeps.get(request.id)?.(request.line));
  if (request.call === "filled") store.filled(request.solve, request.seconds);
  if (request.call === "help") {
    const { handout } = request;
    store.help(request.solve, request.seconds, handout && (() => handout));
  }
  if (request.call === "memoryFor" || request.call === "isStored")
    void reply(request, () => store[request.call](request.solve, states));
}
