/** The solver's memory that the threads of a pool share. */

import { BUILT_IN, goalFor } from "../../agents/built-in.js";
import { GREEDY } from "../../agents/greedy.js";
import type { PoolMemory } from "../../bots/host.js";
import type { PoolSetup } from "../../bots/task.js";
import { modulesOf } from "../../bots/task.js";
import { tableProgress, valueKey, valueTable } from "../../bots/value-table.js";
import { tablesFor } from "../../engine/rule-tables.js";
import { passProgress } from "../../solver/backward-pass.js";
import { distributionMemory } from "../../solver/distributions.js";
import { planMemory } from "../../solver/policy.js";
import { solutionMemory } from "../../solver/solution.js";
import { Solver } from "../../solver/solver.js";
import { OPTIMAL } from "../../solver/strategy.js";
import { targetMemory } from "../../solver/target/layout.js";
import { SHARED } from "./shared-allocator.js";

/** For the plans of all the strategies together. */
const PLAN_BUDGET = 1536 * 2 ** 20;
/** A short run meets most states once. It keeps the plans that it makes first, of the early turns that all games share. */
const PLAN_BYTES_A_GAME = 4096;

/** Makes room for all that the agents may work out. A module may wrap any built-in agent but `target`. */
export function shareMemory(setup: PoolSetup, threads: number): PoolMemory {
  const { rules, review, games = Number.POSITIVE_INFINITY } = setup;
  const agents = setup.playing.map((agent) => setup.agents[agent]);
  const modules = modulesOf(setup);
  const named = agents.filter(({ kind }) => kind === "built-in");
  const possible =
    modules.length > 0 ? [...named, ...Object.keys(BUILT_IN).map((program) => ({ program, params: {} }))] : named;
  const strategies = possible.flatMap(({ program, params }) => BUILT_IN[program].strategy?.(rules, params) ?? []);
  const goal = goalFor(tablesFor(rules), named);
  if (goal) strategies.push(OPTIMAL);
  const distinct = new Map(strategies.map(({ key, tracksUpper }) => [key, tracksUpper]));
  const bytes = Math.min(
    games * PLAN_BYTES_A_GAME * (setup.kind === "match" ? setup.agents.length - 1 : 1),
    PLAN_BUDGET / Math.max(1, [...distinct.values()].filter(Boolean).length),
  );
  for (const agent of modules) distinct.set(valueKey(agent), true);
  const solver = new Solver(tablesFor(rules));
  const watches = possible.some(({ program }) => BUILT_IN[program].watchesOpponents);
  return {
    valueTables: new Map(modules.map((agent) => [agent, valueTable(solver.states(), SHARED)])),
    solution: review || strategies.includes(OPTIMAL) ? solutionMemory(solver.states(), SHARED) : undefined,
    distributions: watches ? distributionMemory(solver.states(), SHARED) : undefined,
    targets: goal && targetMemory(solver.states(), goal, SHARED),
    plans: new Map(
      [...distinct].map(([key, upper]) => [key, planMemory(solver.states(upper), SHARED, bytes, threads)]),
    ),
  };
}

/** How far the solve is that the threads are now sharing, from 0 to 1; undefined if there is none. */
export function solveProgress({ solution, distributions, targets, valueTables }: PoolMemory): number | undefined {
  const passes = [targets, solution, distributions].map((part) => part && passProgress(part.passState));
  return [...passes, ...[...(valueTables?.values() ?? [])].map(tableProgress)].find((done) => done !== undefined);
}

/**
 * Shared memory goes back to the system only when the main thread collects garbage, and V8 does not count it towards
 * the next collection. A buffer that is never written costs nothing, and does count.
 */
export function promptCollection(): void {
  void new ArrayBuffer(2 ** 27);
}

/** Whether the memory is worth a collection of its own. That of `greedy` alone is not. */
export const isLarge = ({ solution, plans = new Map() }: PoolMemory): boolean =>
  solution !== undefined || [...plans.keys()].some((key) => key !== GREEDY.key);
