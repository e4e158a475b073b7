// A short run spends most of its time on starting threads and compiling code. So in the quick suite, the runs of this
// process borrow threads that earlier runs have warmed. Commands in a process of their own and the slow suite keep
// Piscina, and with COLD=1 so does every test. This must load before the product.
import { EventEmitter } from "node:events";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { SHARE_ENV, Worker } from "node:worker_threads";

export const MAY_BE_WARM = !process.env.COLD;
/** A thread never frees the memory of a run that it has served. */
const RUNS_A_THREAD = 40;
const MOST_IDLE = 4;
const idle = [];

function newThread() {
  const thread = new Worker(new URL("warm-thread.js", import.meta.url), { env: SHARE_ENV, execArgv: [] });
  thread.unref();
  return Object.assign(thread, { runs: 0 });
}

/** With no task, the thread ends its run and says whether it is fit for another. */
async function ask(thread, task, transferList) {
  const listeners = {};
  try {
    return await new Promise((resolve, reject) => {
      listeners.message = (message) => "result" in message && resolve(message.result);
      listeners.error = reject;
      listeners.exit = (code) => reject(new Error(`worker exited with code: ${code}`));
      for (const [event, listener] of Object.entries(listeners)) thread.on(event, listener);
      thread.postMessage({ task }, transferList);
    });
  } finally {
    for (const [event, listener] of Object.entries(listeners)) thread.off(event, listener);
  }
}

async function giveBack(thread) {
  thread.removeAllListeners("message");
  const isFit = thread.runs < RUNS_A_THREAD && (await ask(thread).catch(() => false));
  if (isFit && idle.length < MOST_IDLE) idle.push(thread);
  else await thread.terminate();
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
    thread.on("message", (message) =>
      "printed" in message ? process.stderr.write(message.printed) : this.emit("message", message),
    );
    thread.postMessage({ url: `${pathToFileURL(filename)}?run=${++thread.runs}`, workerData });
    return thread;
  }

  async run(task, { signal, transferList }) {
    const thread = this.free.pop() ?? this.borrow();
    const stop = () => thread.terminate();
    this.busy.add(thread);
    signal.addEventListener("abort", stop);
    try {
      const result = await ask(thread, task, transferList);
      this.free.push(thread);
      return result;
    } finally {
      signal.removeEventListener("abort", stop);
      this.busy.delete(thread);
    }
  }

  async destroy() {
    const ending = [...this.busy].map((thread) => thread.terminate());
    await Promise.all([...ending, ...this.free.splice(0).map(giveBack)]);
  }
}

const piscina = createRequire(import.meta.url)("piscina");
piscina.threads ??= { areWarm: MAY_BE_WARM };
export const { threads } = piscina;

Object.defineProperty(piscina, "Piscina", {
  value: new Proxy(piscina, { construct: (Real, [options]) => new (threads.areWarm ? WarmPool : Real)(options) }),
});
