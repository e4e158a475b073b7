// A run with users' modules starts a process for its threads, which takes far longer than a test's few games. So where
// threads are warm, that process's pool runs in this one. This must load before the product.
import childProcess from "node:child_process";
import { EventEmitter } from "node:events";
import { deserialize, serialize } from "node:v8";
import { fromChunk } from "./chunks.js";
import { threads } from "./warm-threads";

const copyOf = (message) => deserialize(serialize(message));

/** As much of a child process as `PoolProcess` uses. */
class PoolHere extends EventEmitter {
  connected = true;
  signalCode = null;
  stdout = null;
  stderr = null;
  inbox = new EventEmitter();

  constructor() {
    super();
    servePool({
      inbox: this.inbox,
      send: (message) => this.connected && this.emit("message", copyOf(message)),
      end: (pool) => pool.close().finally(() => this.exit()),
    });
  }

  send(message) {
    const copy = copyOf(message);
    queueMicrotask(() => this.inbox.emit("message", copy));
  }

  disconnect() {
    this.connected = false;
    // A pool that failed to start has nothing to end.
    queueMicrotask(() => this.inbox.emit("disconnect") || this.exit());
  }

  exit() {
    this.emit("exit", null, "SIGKILL");
  }
}

childProcess.realFork ??= childProcess.fork;
childProcess.fork = (path, ...rest) =>
  threads.areWarm && path.endsWith("pool-main.js") ? new PoolHere() : childProcess.realFork(path, ...rest);

const servePool = await fromChunk("serve-pool", "servePool");
