/** The far end of a `PoolProcess`: a pool of threads that takes its work from messages. */
import type { EventEmitter } from "node:events";
import type { SeatAnswers } from "../../analysis/answers.js";
import { messageOf } from "../../common/errors.js";
import type { FromPool, PoolStart, ToPool } from "./pool-process.js";
import { ThreadPool } from "./thread-pool.js";

const REPORT_MS = 100;

interface Channel {
  /** Emits "message" and "disconnect", as a forked process does. */
  inbox: EventEmitter;
  send(message: FromPool): void;
  /** Ends the pool once the run has disconnected. */
  end(pool: ThreadPool): Promise<void>;
}

function serve({ setup, size }: PoolStart, { inbox, send, end }: Channel): void {
  const pool = new ThreadPool(setup, size);
  // By task, whose thread waits until the run says that it has the line, or why not.
  const waiting = new Map<number, (error?: string) => void>();
  const keep = (id: number, line: SeatAnswers): Promise<void> =>
    new Promise((resolve, reject) => {
      waiting.set(id, (error) => (error ? reject(new Error(error)) : resolve()));
      send({ id, line });
    });
  inbox.on("message", (message: ToPool) => {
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
  const reports = setInterval(() => send({ solving: pool.solving(), moves: pool.moves() }), REPORT_MS);
  inbox.on("disconnect", () => end(pool).finally(() => clearInterval(reports)));
}

export function servePool(channel: Channel): void {
  const { inbox, send } = channel;
  inbox.once("message", (start: PoolStart) => {
    try {
      serve(start, channel);
    } catch (error) {
      inbox.on("message", ({ id }: ToPool) => send({ id, reply: { error: messageOf(error) } }));
    }
  });
}
