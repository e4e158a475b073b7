/** The entry point of a thread that helps with a solution. It is bundled apart, and so starts in about 20 ms. */

import { parentPort } from "node:worker_threads";
import { finished } from "../common/steps.js";
import { type Handout, joinSweep } from "../solver/sweep.js";

parentPort?.once("message", (handout: Handout) => {
  const pass = joinSweep(handout);
  finished(pass.through(pass.partsFor(0)));
});
