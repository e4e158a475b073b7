/** The entry point of a thread that helps to fill a table. */

import { workerData } from "node:worker_threads";
import { getRules } from "../engine/get-rules.js";
import { tablesFor } from "../engine/rule-tables.js";
import { Solver } from "../solver/solver.js";
import type { HelperData } from "./store.js";

const { rules, tables, solve }: HelperData = workerData;
new Solver(tablesFor(getRules(rules)), { tables }).table(solve);
