/** The memory that the threads of a pool share from their start. */

import { BUILT_IN } from "../../agents/built-in.js";
import type { PoolMemory } from "../../bots/host.js";
import type { PoolSetup } from "../../bots/task.js";
import { botsOf, modulesOf } from "../../bots/task.js";
import { fillWith, valueKey, valueTable } from "../../bots/value-table.js";
import { builtInOf, solvesOf, strategyOf } from "../../job/declared.js";
import type { AgentSpec } from "../../job/job.js";
import { ints } from "../../solver/allocator.js";
import type { Kernels } from "../../solver/kernels.js";
import { planMemory } from "../../solver/policy.js";
import type { Solve } from "../../solver/solve.js";
import { tableKey } from "../../solver/solve.js";
import type { Strategy } from "../../solver/strategy.js";
import { OPTIMAL } from "../../solver/strategy.js";
import { SHARED } from "../../tables/shared-memory.js";
import type { TableStore } from "../../tables/store.js";

/** For the plans of all the strategies together. */
const PLAN_BUDGET = 1536 * 2 ** 20;
/** A short run meets most states once. It keeps the plans that it makes first, of the early turns that all games share. */
const PLAN_BYTES_A_GAME = 4096;

const playingIn = ({ agents, playing }: PoolSetup): AgentSpec[] => playing.map((agent) => agents[agent]);

/** The agents of a run that play for targets share one table, so each pool asks for the same one. */
function solvesOfPlaying(setup: PoolSetup): Solve[] {
  const solvesFor = (agents: AgentSpec[]): Solve[] => solvesOf(setup.rules, agents, setup.kind === "bench");
  const shared = solvesFor(setup.agents).find(({ goal }) => goal) as Solve;
  return solvesFor(playingIn(setup)).map((solve) => (solve.goal ? shared : solve));
}

/** The tables to set aside before any thread starts. A module asks for others when it needs them. */
const declaredSolves = (setup: PoolSetup): Solve[] => [
  ...solvesOfPlaying(setup),
  ...(setup.review || modulesOf(setup).length > 0 ? (OPTIMAL.solves ?? []) : []),
  ...(setup.review && setup.kind === "match" ? [{ kind: "distributions", from: 0 } as const] : []),
];

/** The strategies whose plans the threads share. A module may wrap any built-in agent, and an agent that reads a solve needs the plans of perfect play. */
function strategiesOf(setup: PoolSetup): Strategy[] {
  const { rules } = setup;
  const wrapped = modulesOf(setup).length > 0 ? Object.values(BUILT_IN) : [];
  return [
    ...playingIn(setup).flatMap((spec) => strategyOf(rules, spec, true) ?? (builtInOf(spec)?.solves ? OPTIMAL : [])),
    ...wrapped.flatMap(({ strategy }) => strategy?.(rules, {}, true) ?? []),
  ];
}

/** Gets the tables that the agents declare, and makes room for the plans and values that they may work out. */
export function poolMemory(kernels: Kernels, store: TableStore, setup: PoolSetup, threads: number): PoolMemory {
  const { games = Number.POSITIVE_INFINITY } = setup;
  const modules = modulesOf(setup);
  const distinct = new Map(strategiesOf(setup).map(({ key, tracksUpper }) => [key, tracksUpper]));
  const bytes = Math.min(
    games * PLAN_BYTES_A_GAME * (setup.kind === "match" ? setup.agents.length - 1 : 1),
    PLAN_BUDGET / Math.max(1, [...distinct.values()].filter(Boolean).length),
  );
  for (const agent of botsOf(setup)) distinct.set(valueKey(agent), true);
  const valueTables = new Map(botsOf(setup).map((agent) => [agent, valueTable(kernels.states(), SHARED)]));
  for (const [agent, table] of valueTables) {
    const values = store.readValues(agent);
    if (values) fillWith(table, values);
  }
  return {
    tables: new Map(declaredSolves(setup).map((solve) => [tableKey(solve), store.memoryFor(solve, kernels.states())])),
    valueTables,
    paramsRead: new Map(modules.map((agent) => [agent, ints(SHARED, Object.keys(setup.agents[agent].params).length)])),
    plans: new Map(
      [...distinct].map(([key, upper]) => [key, planMemory(kernels.states(upper), SHARED, bytes, threads)]),
    ),
  };
}

/** Whether the pool has next to nothing to plan, and so needs little time and memory. */
export const isLight = (setup: PoolSetup): boolean =>
  !setup.review && playingIn(setup).every((spec) => strategyOf(setup.rules, spec, true)?.tracksUpper === false);
