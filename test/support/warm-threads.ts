// A short run spends most of its time on starting threads and compiling code. So in the quick suite, the runs of this
// process borrow threads that earlier runs have warmed. Users' modules, commands in a process of their own and the slow
// suite all keep Piscina. This must load before the product.
import { EventEmitter } from "node:events";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { SHARE_ENV, Worker } from "node:worker_threads";

/** A thread never frees the memory of a run that it has served. */
const RUNS_A_THREAD = 40;
const MOST_IDLE = 2;
const idle = [];

function newThread() {
  const thread = new Worker(new URL("warm-thread.js", import.meta.url), { env: SHARE_ENV, execArgv: [] });
  thread.unref();
  return Object.assign(thread, { runs: 0 });
}

/** As much of Piscina as `ThreadPool` uses. */
class WarmPool extends EventEmitter {
  free = [];
  busy = new Set();

  constructor(options) {
    super();
    this.options = options;
  }

  borrow() {
    const { filename, workerData } = this.options;
    const thread = idle.pop() ?? newThread();
    thread.on("message", (message) => this.emit("message", message));
    thread.postMessage({ url: `${pathToFileURL(filename)}?run=${++thread.runs}`, workerData });
    return thread;
  }

  async run(task, { signal, transferList }) {
    const thread = this.free.pop() ?? this.borrow();
    const stop = () => thread.terminate();
    const listeners = { error: undefined, exit: undefined, message: undefined };
    this.busy.add(thread);
    signal.addEventListener("abort", stop);
    try {
      const result = await new Promise((resolve, reject) => {
        listeners.message = (message) => "result" in message && resolve(message.result);
        listeners.error = reject;
        listeners.exit = (code) => reject(new Error(`worker exited with code: ${code}`));
        for (const [event, listener] of Object.entries(listeners)) thread.on(event, listener);
        thread.postMessage({ task }, transferList);
      });
      this.free.push(thread);
      return result;
    } finally {
      for (const [event, listener] of Object.entries(listeners)) thread.off(event, listener);
      signal.removeEventListener("abort", stop);
      this.busy.delete(thread);
    }
  }

  async destroy() {
    const ending = [...this.busy];
    for (const thread of this.free.splice(0).sort((a, b) => a.runs - b.runs)) {
      thread.removeAllListeners("message");
      (thread.runs < RUNS_A_THREAD && idle.length < MOST_IDLE ? idle : ending).push(thread);
    }
    await Promise.all(ending.map((thread) => thread.terminate()));
  }
}

const piscina = createRequire(import.meta.url)("piscina");
piscina.threads ??= { areWarm: true };
export const { threads } = piscina;

Object.defineProperty(piscina, "Piscina", {
  value: new Proxy(piscina, { construct: (Real, [options]) => new (threads.areWarm ? WarmPool : Real)(options) }),
});
