// node bench/cold-solve.js RULES THREADS prints the seconds of a process's first solve, with compiling and helpers' start.
import { tablesFor } from "../build/engine/rule-tables.js";
import { withThreadedSolver } from "../build/tables/threaded-solver.js";
import { getRules } from "../dist/index.js";

const began = performance.now();
await withThreadedSolver(tablesFor(getRules(process.argv[2])), Number(process.argv[3]), async (solver) => {
  solver.solution();
  console.log(((performance.now() - began) / 1000).toFixed(3));
});
