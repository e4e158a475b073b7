/** The entry point of the process that `PoolProcess` starts. */
import type { SeatAnswers } from "../../analysis/answers.js";
import { killTree } from "../../bots/processes.js";
import { messageOf } from "../../common/errors.js";
import type { FromPool, PoolStart, ToPool } from "./pool-process.js";
import { ThreadPool } from "./thread-pool.js";

const REPORT_MS = 100;
const send = (message: FromPool): void => void process.send?.(message, () => {});

function serve({ setup, size }: PoolStart): void {
  const pool = new ThreadPool(setup, size);
  // By task, whose thread waits until the run says that it has the line, or why not.
  const waiting = new Map<number, (error?: string) => void>();
  const keep = (id: number, line: SeatAnswers): Promise<void> =>
    new Promise((resolve, reject) => {
      waiting.set(id, (error) => (error ? reject(new Error(error)) : resolve()));
      send({ id, line });
    });
  process.on("message", (message: ToPool) => {
    if (!("work" in message)) return waiting.get(message.id)?.(message.notKept);
    const { id, work } = message;
    pool
      .run(work, (line) => keep(id, line))
      .then(
        (reply) => send({ id, reply }),
        (error) => send({ id, reply: { error: messageOf(error) } }),
      )
      .finally(() => waiting.delete(id));
  });
  setInterval(() => send({ solving: pool.solving(), moves: pool.moves() }), REPORT_MS);
  // A thread in a blocking call would hold up an orderly exit, so this process kills itself and what its modules started.
  process.on("disconnect", () => pool.closeProcesses().finally(() => killTree(process)));
}

process.once("message", (start: PoolStart) => {
  try {
    serve(start);
  } catch (error) {
    process.on("message", ({ id }: ToPool) => send({ id, reply: { error: messageOf(error) } }));
  }
});
