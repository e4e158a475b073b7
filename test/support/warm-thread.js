// A thread of warm-threads.ts. Each run gets an instance of the product's entry point, and they share all that it imports.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import threads from "node:worker_threads";
import { GlobalsWatch } from "../../build/bots/globals.js";
import { fromChunk } from "./chunks.js";

// What modules print reaches the run's stderr, as it does from a pool's own process.
let hasModule = false;
const { writeSync } = fs;
const relay = (descriptor, ...rest) =>
  hasModule && descriptor === 2 ? threads.parentPort.postMessage({ printed: rest[0] }) : writeSync(descriptor, ...rest);
fs.writeSync = relay;

// Node never forgets a module. One loader for all runs gives each a new instance of a user's, as a new thread would.
const Roster = await fromChunk("task-player", "Roster");
const { agent } = Roster.prototype;
let last;
Roster.prototype.agent = function (index) {
  this.modules ??= last?.modules;
  last = this;
  return agent.call(this, index);
};

let entry;
let globals;

function begin(url, workerData) {
  threads.workerData = workerData;
  hasModule = workerData.setup.agents.some(({ kind }) => kind === "module");
  fs.writeSync = relay;
  syncBuiltinESMExports();
  if (hasModule) globals = new GlobalsWatch();
  entry = import(url);
}

/** Whether the run's modules have left the thread as they found it. */
function isClean() {
  for (const event of ["uncaughtException", "unhandledRejection"]) process.removeAllListeners(event);
  try {
    globals?.check();
    globals = undefined;
    return !process.getActiveResourcesInfo().includes("Timeout");
  } catch {
    return false;
  }
}

threads.parentPort.on("message", async ({ url, workerData, task }) => {
  if (url) return begin(url, workerData);
  threads.parentPort.postMessage({ result: task ? await (await entry).default(task) : isClean() });
});
