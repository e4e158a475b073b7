/** How each kind of table is made. Whatever is listed here is shared by threads, shows its progress and is stored. */

import type { RuleTables } from "../engine/rule-tables.js";
import { type CardState, EMPTY_CARD } from "../engine/scorecard.js";
import type { Allocator } from "./allocator.js";
import { BackwardPass, type Pass } from "./backward-pass.js";
import { BonusChances, bonusMemory } from "./bonus-chances.js";
import type { Detail } from "./distributions.js";
import { distributionMemory, ScoreDistributions } from "./distributions.js";
import { endgameLayout, endgameMemory } from "./endgame/layout.js";
import { EndgameTable } from "./endgame/table.js";
import { forwardPass, outcomePass } from "./forward-pass.js";
import type { Kernels } from "./kernels.js";
import { outcomeMemory } from "./outcome.js";
import { forwardMemory } from "./reaching/carry.js";
import { TargetForwardPass } from "./reaching/forward-pass.js";
import type { TargetKernel } from "./reaching/kernel.js";
import { goalOf, targetMemory } from "./reaching/layout.js";
import { WayFinder } from "./reaching/ways.js";
import { bySheet, newPassState } from "./sheet-passes.js";
import { refuseIfVast, statesFrom, statesOfPart } from "./size.js";
import { Solution, solutionMemory } from "./solution.js";
import type { Details, Solve, TableKind, TableMemory } from "./solve.js";
import type { States } from "./states.js";

/** All that a table may read. Each recipe hands its table only the parts that it needs. */
export interface Inputs extends Kernels {
  solution(from?: number): Solution;
  targets(card: CardState, score: number): TargetKernel;
}

interface Recipe<Memory, Table> {
  /** Sets the memory aside, or refuses a table that is too large. It does none of the work. */
  allocate(states: States, from: Allocator, details: Details): Memory;
  open(inputs: Inputs, memory: Memory, details: Details): Table;
  /** About how long one thread takes over these parts. */
  microseconds(states: States, memory: NoInfer<Memory>, parts: readonly number[], details: Details): number;
  /** What a user wanted it for, to say so if it has too many states. */
  purpose?: string;
  /** Whether its work reads the solution. */
  followsSolution?: boolean;
  /** Whether just one thread can work on it. */
  alone?: boolean;
  /** Whether to store it takes nearly as long as to make it. */
  bulky?: boolean;
  /** What is worth storing, if that is less than all. */
  toStore?(memory: NoInfer<Memory>): NoInfer<Memory>;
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

const SOLUTION_MICROSECONDS = 0.25;
/** The kernel works out about this many chances of a target or an endgame in a microsecond. */
const CELLS_A_MICROSECOND = 8;

const distributions = (detail: Detail, microseconds: number): Recipe<TableMemory, ScoreDistributions> =>
  recipe({
    allocate: (states, from) => distributionMemory(states, from, detail),
    open: (inputs, memory) => new ScoreDistributions(inputs, (sheet) => inputs.solution(sheet), memory),
    microseconds: eachState(microseconds),
    purpose: detail === "likely" ? "A chance of winning" : "A distribution of scores",
    bulky: detail === "likely",
    followsSolution: true,
  });

export const RECIPES = {
  solution: recipe({
    allocate: solutionMemory,
    open: (inputs, memory) => new Solution(() => inputs.kernel, inputs.states(), memory),
    microseconds: (states, _, parts) => SOLUTION_MICROSECONDS * parts.length * statesOfPart(states, parts[0]),
  }),
  distributions: distributions("likely", 6),
  "whole distributions": distributions("whole", 10),
  "bonus chances": recipe({
    allocate: bonusMemory,
    open: (inputs, memory) => new BonusChances(inputs, (sheet) => inputs.solution(sheet), memory),
    microseconds: eachState(4),
    followsSolution: true,
  }),
  "optimal outcome": recipe({
    allocate: (states, from) => ({ passState: newPassState(from, 1), ...outcomeMemory(states.tables, from) }),
    open: (inputs, memory, { cards }) => ({
      memory,
      pass: outcomePass(memory, () => forwardPass(inputs, inputs.solution(cards[0].sheet).planOf, cards[0])),
    }),
    microseconds: (states, _, __, { cards: [{ sheet }] }) => 3 * statesFrom(states, sheet),
    alone: true,
  }),
  targets: recipe({
    purpose: "Play for a target",
    allocate: (states, from, { goal }) => targetMemory(states, goal, from),
    open: (inputs, memory) => ({
      memory,
      pass: new BackwardPass(bySheet(inputs.tables), memory.passState, (sheet) =>
        inputs.targetKernel.using(memory).solve(sheet),
      ),
    }),
    microseconds: (states, { heads, goal }, sheets) =>
      overStates(states.following(goal.sheet), sheets, (state) => heads[3 * state + 2]) / CELLS_A_MICROSECOND,
  }),
  "target outcome": recipe({
    allocate: (states, from, { score }) => forwardMemory(states, score, from),
    open(inputs, memory) {
      const finder = (): WayFinder =>
        new WayFinder(inputs, inputs.solution(), inputs.targets(EMPTY_CARD, memory.target), memory);
      return { memory, pass: new TargetForwardPass(inputs.states(), memory, finder) };
    },
    microseconds: eachState(50),
    toStore: (memory) => ({ ...memory, halves: [] }),
    followsSolution: true,
  }),
  endgame: recipe({
    allocate: (states, from, { cards }) => endgameMemory(endgameLayout(states, cards), from),
    open: (inputs, memory) =>
      new EndgameTable(inputs.targetKernel, endgameLayout(inputs.states(), memory.cards), memory),
    microseconds: (_, { chances }) => chances.length / CELLS_A_MICROSECOND,
  }),
} satisfies Record<TableKind, unknown>;

export type TableOf<Kind extends TableKind> = ReturnType<(typeof RECIPES)[Kind]["open"]>;

export function refuseIfTooLarge(states: States, { kind, from }: Solve): void {
  const { purpose } = RECIPES[kind];
  if (purpose) refuseIfVast(states, from, purpose);
}

export function allocate(states: States, solve: Solve, from: Allocator): TableMemory {
  refuseIfTooLarge(states, solve);
  return RECIPES[solve.kind].allocate(states, from, solve as Details);
}

/** The solves of several agents together. Their targets all start from an empty card, so one table serves them all. */
export function joinSolves(tables: RuleTables, solves: readonly Solve[]): Solve[] {
  const scores = solves.flatMap(({ goal }) => goal?.most ?? []);
  const possible = scores.filter((score) => score <= tables.highestScore);
  const others = solves.filter(({ goal }) => !goal);
  if (scores.length === 0) return others;
  return [...others, { kind: "targets", from: 0, goal: goalOf(EMPTY_CARD, possible.length > 0 ? possible : scores) }];
}
