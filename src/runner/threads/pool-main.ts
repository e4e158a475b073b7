/** The entry point of the process that `PoolProcess` starts. */
import { killTree } from "../../bots/processes.js";
import { servePool } from "./serve-pool.js";

servePool({
  inbox: process,
  send: (message) => process.send?.(message, () => {}),
  // A thread in a blocking call would hold up an orderly exit, so this process kills itself and what its modules started.
  end: (pool) => pool.closeProcesses().finally(() => killTree(process)),
});
