import { sum } from "../common/numbers.js";
import type { Steps } from "../common/steps.js";
import { finished } from "../common/steps.js";
import type { RuleTables } from "../engine/rule-tables.js";
import type { CardState } from "../engine/scorecard.js";
import { PRIVATE } from "./allocator.js";
import type { Pass } from "./backward-pass.js";

import { Endgames } from "./endgame/endgames.js";
import { endingsFor } from "./endings.js";
import { Kernel } from "./kernel.js";
import { Kernel64 } from "./kernel64.js";
import { type PlanMemory, Policy, planMemory } from "./policy.js";
import type { Solution } from "./solution.js";
import type { Solve, TableKind, TableMemory, TableOf } from "./solves.js";
import { allocate, RECIPES, tableKey } from "./solves.js";
import { States } from "./states.js";
import type { Strategy } from "./strategy.js";
import { TableMemories } from "./table-memories.js";
import { goalToSolve, isSmall } from "./target/choice.js";
import { TargetKernel } from "./target/kernel.js";
import type { TargetMemory } from "./target/layout.js";
import { TurnPlanner } from "./turn-plan.js";

/** The memory through which solvers on several threads share their work. A solver makes what is missing for itself. */
export interface SolverMemory {
  /** By `tableKey`. */
  tables?: Map<string, TableMemory>;
  /** By the key of the strategy. */
  plans?: Map<string, PlanMemory>;
}

/** What a solver's surroundings may do for it. */
export interface SolverHooks {
  /** Called whenever perfect play is consulted. */
  onUse?(): void;
  /** Runs the work that is done only once, so that a bot's clock can stop meanwhile. */
  untimed?<T>(work: () => T): T;
  /** Gives the memory of a table, which other threads can then work in. */
  share?(solve: Solve): TableMemory;
  /** Hears that about this much work is about to start on a table that is shared. */
  help?(solve: Solve, seconds: number): void;
}

/** The first few policies that a solver makes for itself get room for most plans, and the rest for the commonest. */
const ROOMY = { policies: 4, bytes: 256 * 2 ** 20 };
const SMALL_PLAN_BYTES = 4 * 2 ** 20;
const MOST_PRIVATE_POLICIES = 64;

interface Parts {
  states: Map<boolean, States>;
  policies: Map<string, Policy>;
  kernel?: Kernel;
  kernel64?: Kernel64;
  targetKernel?: TargetKernel;
  planner?: TurnPlanner;
  endgames?: Endgames;
  tables: Map<string, TableOf<TableKind>>;
}

const noParts = (): Parts => ({ states: new Map(), policies: new Map(), tables: new Map() });

/** All that one thread works out about one rule set. Each part is made on first use, and kept until `dispose`. */
export class Solver {
  private parts = noParts();
  private readonly memories: TableMemories;

  constructor(
    readonly tables: RuleTables,
    private memory: SolverMemory = {},
    private readonly hooks: SolverHooks = {},
  ) {
    this.memories = new TableMemories(memory.tables, (key) => this.parts.tables.delete(key));
  }

  get kernel(): Kernel {
    this.parts.kernel ??= new Kernel(endingsFor(this.tables.rules));
    return this.parts.kernel;
  }

  get kernel64(): Kernel64 {
    this.parts.kernel64 ??= new Kernel64(endingsFor(this.tables.rules));
    return this.parts.kernel64;
  }

  get planner(): TurnPlanner {
    this.parts.planner ??= new TurnPlanner(this.kernel64);
    return this.parts.planner;
  }

  get endgames(): Endgames {
    this.parts.endgames ??= new Endgames(this, (work) => {
      this.hooks.onUse?.();
      return this.untimed(work);
    });
    return this.parts.endgames;
  }

  get targetKernel(): TargetKernel {
    this.parts.targetKernel ??= new TargetKernel(this.states());
    return this.parts.targetKernel;
  }

  states(tracksUpper = true): States {
    const states = this.parts.states.get(tracksUpper) ?? new States(this.tables, tracksUpper);
    this.parts.states.set(tracksUpper, states);
    return states;
  }

  /** The solution for this sheet and all that it can lead to. */
  solution(from = 0): Solution {
    return this.table({ kind: "solution", from });
  }

  /** The chances that a card has of a score or more. It holds until the next call. */
  targets(card: CardState, score: number, tie = 0): TargetKernel {
    const { memory } = this.table(this.targetSolve(card, score, tie));
    return this.targetKernel.using(memory);
  }

  /** The solve behind `targets`, which uses a table that is there already if it can. */
  targetSolve(card: CardState, score: number, tie = 0): Solve<"targets"> {
    const goal = goalToSolve(this.states(), this.memories.targets(), card, score, tie, (wider) =>
      this.untimed(() => this.memoryFor({ kind: "targets", from: 0, goal: wider }) as TargetMemory),
    );
    return { kind: "targets", from: card.sheet, goal };
  }

  /** A table, filled at once if it is not yet. */
  table<Kind extends TableKind>(solve: Solve<Kind>): TableOf<Kind> {
    this.hooks.onUse?.();
    const key = tableKey(solve);
    if (!this.parts.tables.get(key)?.pass.isDone(solve.from)) this.untimed(() => finished(this.prepare([solve])));
    return this.parts.tables.get(key) as TableOf<Kind>;
  }

  /** Fills tables step by step. It first sets all their memory aside, and so refuses at once any that is too large. */
  *prepare(solves: readonly Solve[]): Steps {
    const chains = solves.map((solve): Solve[] =>
      RECIPES[solve.kind].followsSolution ? [{ kind: "solution", from: solve.from }, solve] : [solve],
    );
    for (const solve of chains.flat()) this.memoryFor(solve);
    for (const [at, chain] of chains.entries()) {
      const left = chain.flatMap((solve) => this.workLeft(solve) ?? []);
      // A helper that is started for a table also helps with the solution that it follows.
      if (left.length > 0) this.hooks.help?.(solves[at], sum(left.map(({ seconds }) => seconds)));
      for (const { pass, parts } of left) yield* pass.through(parts);
    }
  }

  private workLeft(solve: Solve): { pass: Pass; parts: number[]; seconds: number } | undefined {
    const [memory, { open, microseconds }] = [this.memoryFor(solve), RECIPES[solve.kind]];
    const table = this.parts.tables.get(tableKey(solve)) ?? open(this, memory);
    this.parts.tables.set(tableKey(solve), table);
    const { pass } = table;
    if (pass.isDone(solve.from)) return undefined;
    const parts = pass.partsFor(solve.from);
    const undone = parts.filter((part) => !pass.isDone(part));
    return { pass, parts, seconds: microseconds(this.states(), memory, undone) / 1e6 };
  }

  policy(strategy: Strategy): Policy {
    if (strategy.solves) this.hooks.onUse?.();
    return this.parts.policies.get(strategy.key) ?? this.untimed(() => this.newPolicy(strategy));
  }

  /** Counts as a use of perfect play, for play that is nearly as good and as little a bot's own. */
  countUse(): void {
    this.hooks.onUse?.();
  }

  /** Lets go of all its memory. */
  dispose(): void {
    this.parts = noParts();
    this.memory = {};
    this.memories.clear();
  }

  private newPolicy(strategy: Strategy): Policy {
    const { policies } = this.parts;
    const states = this.states(strategy.tracksUpper);
    const privateKeys = [...policies.keys()].filter((key) => !this.memory.plans?.has(key));
    const bytes = privateKeys.length < ROOMY.policies ? ROOMY.bytes : SMALL_PLAN_BYTES;
    const memory = this.memory.plans?.get(strategy.key) ?? planMemory(states, PRIVATE, bytes);
    const policy = new Policy(this.kernel, strategy.valueFunction(states, this), memory);
    if (privateKeys.length >= MOST_PRIVATE_POLICIES) policies.delete(privateKeys[ROOMY.policies]);
    policies.set(strategy.key, policy);
    return policy;
  }

  /** Sets a table's memory aside, or refuses one that is too large. */
  memoryFor(solve: Solve): TableMemory {
    const { share } = this.hooks;
    const small = solve.goal && isSmall(this.tables, solve.goal.sheet);
    return this.memories.of(solve, () => (share && !small ? share(solve) : allocate(this.states(), solve, PRIVATE)));
  }

  private untimed<T>(work: () => T): T {
    return this.hooks.untimed ? this.hooks.untimed(work) : work();
  }
}
