/** The kinds of table that a pass fills. Whatever is listed here is shared by threads, and shows its progress. */

import type { RuleTables } from "../engine/rule-tables.js";
import { type CardState, EMPTY_CARD } from "../engine/scorecard.js";
import type { Allocator } from "./allocator.js";
import { BackwardPass, bySheet, type Pass } from "./backward-pass.js";
import { BonusChances, bonusMemory } from "./bonus-chances.js";
import type { Detail } from "./distributions.js";
import { distributionMemory, ScoreDistributions } from "./distributions.js";
import { endgameLayout, endgameMemory } from "./endgame/layout.js";
import { EndgameTable } from "./endgame/table.js";
import { Solution, solutionMemory } from "./solution.js";
import type { Solver } from "./solver.js";
import type { States } from "./states.js";
import { forwardMemory } from "./target/carry.js";
import { TargetForwardPass } from "./target/forward-pass.js";
import type { Goal } from "./target/layout.js";
import { goalOf, targetMemory } from "./target/layout.js";

/** What some kinds of table are laid out for. */
interface Details {
  goal: Goal;
  /** The target of a `target outcome`. */
  score: number;
  /** The cards of an `endgame`, the mover's first. */
  cards: [CardState, CardState];
}

/** A table to fill, for a sheet and all that it can lead to. */
export interface Solve<Kind extends TableKind = TableKind> extends Partial<Details> {
  kind: Kind;
  from: number;
}

export interface TableMemory {
  passState: Int32Array;
}

interface Recipe<Memory, Table> {
  /** Sets the memory aside, or refuses a table that is too large. It does none of the work. */
  allocate(states: States, from: Allocator, details: Details): Memory;
  open(solver: Solver, memory: Memory): Table;
  /** About how long one thread takes over these parts. */
  microseconds(states: States, memory: NoInfer<Memory>, parts: readonly number[]): number;
  /** Whether its work reads the solution. */
  followsSolution?: boolean;
}

const recipe = <Memory extends TableMemory, Table extends { pass: Pass }>(
  parts: Recipe<Memory, Table>,
): Recipe<TableMemory, Table> => parts;

function overStates(states: States, sheets: readonly number[], cost: (state: number) => number): number {
  let total = 0;
  states.eachReachable(sheets, (state) => {
    total += cost(state);
  });
  return total;
}

const eachState =
  (microseconds: number) =>
  (states: States, _: TableMemory, sheets: readonly number[]): number =>
    overStates(states, sheets, () => microseconds);

/** The kernel works out about this many chances of a target or an endgame in a microsecond. */
const CELLS_A_MICROSECOND = 8;

const distributions = (detail: Detail, microseconds: number): Recipe<TableMemory, ScoreDistributions> =>
  recipe({
    allocate: (states, from) => distributionMemory(states, from, detail),
    open: (solver, memory) => new ScoreDistributions(solver, memory),
    microseconds: eachState(microseconds),
    followsSolution: true,
  });

export const RECIPES = {
  solution: recipe({
    allocate: solutionMemory,
    open: (solver, memory) => new Solution(solver.kernel, solver.states(), memory),
    microseconds: eachState(1),
  }),
  distributions: distributions("likely", 6),
  "whole distributions": distributions("whole", 10),
  "bonus chances": recipe({
    allocate: bonusMemory,
    open: (solver, memory) => new BonusChances(solver, memory),
    microseconds: eachState(4),
    followsSolution: true,
  }),
  targets: recipe({
    allocate: (states, from, { goal }) => targetMemory(states, goal, from),
    open: (solver, memory) => ({
      memory,
      pass: new BackwardPass(bySheet(solver.tables), memory.passState, (sheet) =>
        solver.targetKernel.using(memory).solve(sheet),
      ),
    }),
    microseconds: (states, { heads }, sheets) =>
      overStates(states, sheets, (state) => heads[3 * state + 2]) / CELLS_A_MICROSECOND,
  }),
  "target outcome": recipe({
    allocate: (states, from, { score }) => forwardMemory(states, score, from),
    open: (solver, memory) => ({ memory, pass: new TargetForwardPass(solver, memory) }),
    microseconds: eachState(50),
    followsSolution: true,
  }),
  endgame: recipe({
    allocate: (states, from, { cards }) => endgameMemory(endgameLayout(states, cards), from),
    open: (solver, memory) =>
      new EndgameTable(solver.targetKernel, endgameLayout(solver.states(), memory.cards), memory),
    microseconds: (_, { chances }) => chances.length / CELLS_A_MICROSECOND,
  }),
};

export type TableKind = keyof typeof RECIPES;
export type TableOf<Kind extends TableKind> = ReturnType<(typeof RECIPES)[Kind]["open"]>;

export const tableKey = ({ kind, goal, score, cards }: Solve): string =>
  goal?.key ?? (score === undefined && !cards ? kind : `${kind} ${JSON.stringify(score ?? cards)}`);

export const allocate = (states: States, solve: Solve, from: Allocator): TableMemory =>
  RECIPES[solve.kind].allocate(states, from, solve as Details);

/** The solves of several agents together. Their targets all start from an empty card, so one table serves them all. */
export function joinSolves(tables: RuleTables, solves: readonly Solve[]): Solve[] {
  const scores = solves.flatMap(({ goal }) => goal?.most ?? []);
  const possible = scores.filter((score) => score <= tables.highestScore);
  const others = solves.filter(({ goal }) => !goal);
  if (scores.length === 0) return others;
  return [...others, { kind: "targets", from: 0, goal: goalOf(EMPTY_CARD, possible.length > 0 ? possible : scores) }];
}
