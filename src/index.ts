// The whole public API: the core, and the runs. Every name here is a promise, as those are.
import "./tables/stored-solvers.js";

export type { BenchResult, MatchResult } from "./analysis/record.js";
export * from "./core.js";
export { bench, exact, match } from "./runner/api.js";
