/** The solver's memory that the threads of a pool share. */

import { BUILT_IN } from "../../agents/built-in.js";
import type { PoolMemory } from "../../bots/host.js";
import type { PoolSetup } from "../../bots/task.js";
import { botsOf, modulesOf } from "../../bots/task.js";
import { valueKey, valueTable } from "../../bots/value-table.js";
import { builtInOf, solvesOf, strategyOf } from "../../job/declared.js";
import type { AgentSpec } from "../../job/job.js";
import { ints } from "../../solver/allocator.js";
import { planMemory } from "../../solver/policy.js";
import type { Solver } from "../../solver/solver.js";
import type { Solve } from "../../solver/solves.js";
import type { Strategy } from "../../solver/strategy.js";
import { OPTIMAL } from "../../solver/strategy.js";
import { SHARED } from "./shared-allocator.js";

/** For the plans of all the strategies together. */
const PLAN_BUDGET = 1536 * 2 ** 20;
/** A short run meets most states once. It keeps the plans that it makes first, of the early turns that all games share. */
const PLAN_BYTES_A_GAME = 4096;

const playingIn = ({ agents, playing }: PoolSetup): AgentSpec[] => playing.map((agent) => agents[agent]);

/** The tables to set aside before any thread starts. A module asks for others when it needs them. */
export const declaredSolves = (setup: PoolSetup): Solve[] => [
  ...solvesOf(setup.rules, playingIn(setup), setup.kind === "bench"),
  ...(setup.review || modulesOf(setup).length > 0 ? (OPTIMAL.solves ?? []) : []),
  ...(setup.review && setup.kind === "match" ? [{ kind: "distributions", from: 0 } as const] : []),
];

/** The strategies whose plans the threads share. A module may wrap any built-in agent, and a solve brings perfect play's. */
function strategiesOf(setup: PoolSetup): Strategy[] {
  const { rules } = setup;
  const wrapped = modulesOf(setup).length > 0 ? Object.values(BUILT_IN) : [];
  return [
    ...playingIn(setup).flatMap((spec) => strategyOf(rules, spec, true) ?? (builtInOf(spec)?.solves ? OPTIMAL : [])),
    ...wrapped.flatMap(({ strategy }) => strategy?.(rules, {}, true) ?? []),
  ];
}

/** Makes room for the plans and value tables that the agents may work out. */
export function planningMemory(solver: Solver, setup: PoolSetup, threads: number): PoolMemory {
  const { games = Number.POSITIVE_INFINITY } = setup;
  const modules = modulesOf(setup);
  const distinct = new Map(strategiesOf(setup).map(({ key, tracksUpper }) => [key, tracksUpper]));
  const bytes = Math.min(
    games * PLAN_BYTES_A_GAME * (setup.kind === "match" ? setup.agents.length - 1 : 1),
    PLAN_BUDGET / Math.max(1, [...distinct.values()].filter(Boolean).length),
  );
  for (const agent of botsOf(setup)) distinct.set(valueKey(agent), true);
  return {
    valueTables: new Map(botsOf(setup).map((agent) => [agent, valueTable(solver.states(), SHARED)])),
    paramsRead: new Map(modules.map((agent) => [agent, ints(SHARED, Object.keys(setup.agents[agent].params).length)])),
    plans: new Map(
      [...distinct].map(([key, upper]) => [key, planMemory(solver.states(upper), SHARED, bytes, threads)]),
    ),
  };
}

/** Whether the pool has next to nothing to plan, and so needs little time and memory. */
export const isLight = (setup: PoolSetup): boolean =>
  !setup.review && playingIn(setup).every((spec) => strategyOf(setup.rules, spec, true)?.tracksUpper === false);

/**
 * Shared memory goes back to the system only when the main thread collects garbage, and V8 does not count it towards
 * the next collection. A buffer that is never written costs nothing, and does count.
 */
export function promptCollection(): void {
  void new ArrayBuffer(2 ** 27);
}
