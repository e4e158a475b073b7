/** The kinds of table that a backward pass fills. Whatever is listed here is shared by threads, and shows its progress. */

import type { RuleTables } from "../engine/rule-tables.js";
import { EMPTY_CARD } from "../engine/scorecard.js";
import type { Allocator } from "./allocator.js";
import { BackwardPass } from "./backward-pass.js";
import { BonusChances, bonusMemory } from "./bonus-chances.js";
import type { Detail } from "./distributions.js";
import { distributionMemory, ScoreDistributions } from "./distributions.js";
import { Solution, solutionMemory } from "./solution.js";
import type { Solver } from "./solver.js";
import type { States } from "./states.js";
import type { Goal } from "./target/layout.js";
import { goalOf, targetMemory } from "./target/layout.js";

/** A table to fill, for a sheet and all that it can lead to. */
export interface Solve<Kind extends TableKind = TableKind> {
  kind: Kind;
  from: number;
  /** What a table of `targets` is laid out for. */
  goal?: Goal;
}

export interface TableMemory {
  passState: Int32Array;
}

interface Recipe<Memory, Table> {
  /** Sets the memory aside, or refuses a table that is too large. It does none of the work. */
  allocate(states: States, from: Allocator, goal: Goal): Memory;
  open(solver: Solver, memory: Memory): Table;
  /** About how long one state takes. */
  microseconds(memory: Memory, state: number): number;
}

const recipe = <Memory extends TableMemory, Table extends { pass: BackwardPass }>(
  parts: Recipe<Memory, Table>,
): Recipe<TableMemory, Table> => parts;

const distributions = (detail: Detail, microseconds: number): Recipe<TableMemory, ScoreDistributions> =>
  recipe({
    allocate: (states, from) => distributionMemory(states, from, detail),
    open: (solver, memory) => new ScoreDistributions(solver, memory),
    microseconds: () => microseconds,
  });

export const RECIPES = {
  solution: recipe({
    allocate: solutionMemory,
    open: (solver, memory) => new Solution(solver.kernel, solver.states(), memory),
    microseconds: () => 1,
  }),
  distributions: distributions("likely", 6),
  "whole distributions": distributions("whole", 10),
  "bonus chances": recipe({
    allocate: bonusMemory,
    open: (solver, memory) => new BonusChances(solver, memory),
    microseconds: () => 4,
  }),
  targets: recipe({
    allocate: (states, from, goal) => targetMemory(states, goal, from),
    open: (solver, memory) => ({
      memory,
      pass: new BackwardPass(solver.tables, memory.passState, (sheet) =>
        solver.targetKernel.using(memory).solve(sheet),
      ),
    }),
    microseconds: ({ heads }, state) => heads[3 * state + 2] / 8,
  }),
};

export type TableKind = keyof typeof RECIPES;
export type TableOf<Kind extends TableKind> = ReturnType<(typeof RECIPES)[Kind]["open"]>;

export const tableKey = ({ kind, goal }: Solve): string => goal?.key ?? kind;

export const allocate = (states: States, { kind, goal }: Solve, from: Allocator): TableMemory =>
  RECIPES[kind].allocate(states, from, goal as Goal);

/** About how long one thread takes over these sheets of a table. */
export function secondsFor(states: States, { kind }: Solve, memory: TableMemory, sheets: readonly number[]): number {
  const { microseconds } = RECIPES[kind];
  let total = 0;
  states.eachReachable(sheets, (state) => {
    total += microseconds(memory, state);
  });
  return total / 1e6;
}

/** The solves of several agents together. Their targets all start from an empty card, so one table serves them all. */
export function joinSolves(tables: RuleTables, solves: readonly Solve[]): Solve[] {
  const scores = solves.flatMap(({ goal }) => goal?.most ?? []);
  const possible = scores.filter((score) => score <= tables.highestScore);
  const others = solves.filter(({ goal }) => !goal);
  if (scores.length === 0) return others;
  return [...others, { kind: "targets", from: 0, goal: goalOf(EMPTY_CARD, possible.length > 0 ? possible : scores) }];
}
