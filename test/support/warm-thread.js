// A thread of warm-threads.ts. Each run gets an instance of the product's entry point, and they share all that it imports.
import { syncBuiltinESMExports } from "node:module";
import threads from "node:worker_threads";

let entry;

threads.parentPort.on("message", async ({ url, workerData, task }) => {
  if (url) {
    threads.workerData = workerData;
    syncBuiltinESMExports();
    entry = import(url);
  } else threads.parentPort.postMessage({ result: await (await entry).default(task) });
});
