/** The entry point of a thread that helps to fill any other table than a solution. */

import { parentPort } from "node:worker_threads";
import { getRules } from "../engine/get-rules.js";
import { tablesFor } from "../engine/rule-tables.js";
import { Solver } from "../solver/solver.js";
import type { HelperData } from "./store.js";

parentPort?.once("message", ({ rules, tables, solve }: HelperData) => {
  new Solver(tablesFor(getRules(rules)), { tables }).table(solve);
});
