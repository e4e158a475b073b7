// A run with users' modules starts a process for its threads, which takes far longer than a test's few games. So where
// threads are warm, that process's pool runs in this one. This must load before the product.
import childProcess from "node:child_process";
import { EventEmitter } from "node:events";
import { deserialize, serialize } from "node:v8";
import { fromChunk } from "./chunks.js";
import { threads } from "./warm-threads";

const REPORT_MS = 100;

/** As much of the process of `pool-main.ts` as `PoolProcess` uses. */
class PoolHere extends EventEmitter {
  connected = true;
  signalCode = null;
  stdout = null;
  stderr = null;
  waiting = new Map();

  send(sent) {
    const message = deserialize(serialize(sent));
    if ("setup" in message) this.pool = this.start(message);
    else if ("work" in message) this.run(message);
    else this.waiting.get(message.id)(message.notKept);
  }

  async start({ setup, size }) {
    const pool = new (await fromChunk("threads", "ThreadPool"))(setup, size);
    this.reports = setInterval(() => this.tell({ solving: pool.solving(), moves: pool.moves() }), REPORT_MS);
    return pool;
  }

  async run({ id, work }) {
    const keep = (line) =>
      new Promise((resolve, reject) => {
        this.waiting.set(id, (error) => (error ? reject(new Error(error)) : resolve()));
        this.tell({ id, line });
      });
    const reply = await this.pool.then((pool) => pool.run(work, keep)).catch(({ message }) => ({ error: message }));
    this.tell({ id, reply });
  }

  tell(message) {
    if (this.connected) this.emit("message", deserialize(serialize(message)));
  }

  async disconnect() {
    this.connected = false;
    await this.pool.then((pool) => pool.close(), Boolean);
    clearInterval(this.reports);
    this.emit("exit", null, "SIGKILL");
  }
}

childProcess.realFork ??= childProcess.fork;
childProcess.fork = (path, ...rest) =>
  threads.areWarm && path.endsWith("pool-main.js") ? new PoolHere() : childProcess.realFork(path, ...rest);
