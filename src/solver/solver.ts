import { sum } from "../common/numbers.js";
import type { Steps } from "../common/steps.js";
import { finished } from "../common/steps.js";
import type { RuleTables } from "../engine/rule-tables.js";
import type { CardState } from "../engine/scorecard.js";
import { PRIVATE } from "./allocator.js";
import type { Pass } from "./backward-pass.js";
import { Endgames } from "./endgame/endgames.js";
import { Kernels } from "./kernels.js";
import { type PlanMemory, Policy, planMemory } from "./policy.js";
import { goalToSolve, isSmall } from "./reaching/choice.js";
import type { TargetKernel } from "./reaching/kernel.js";
import type { Goal, TargetMemory } from "./reaching/layout.js";
import type { TableOf } from "./recipes.js";
import { allocate, RECIPES, refuseIfTooLarge } from "./recipes.js";
import type { Solution } from "./solution.js";
import type { Details, Solve, TableKind, TableMemory } from "./solve.js";
import { tableKey } from "./solve.js";
import type { Strategy } from "./strategy.js";
import { TableMemories } from "./table-memories.js";
import type { TableSource } from "./table-source.js";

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
  source?: TableSource;
}

/** The first few policies that a solver makes for itself get room for most plans, and the rest for the commonest. */
const ROOMY = { policies: 4, bytes: 256 * 2 ** 20 };
const SMALL_PLAN_BYTES = 4 * 2 ** 20;
const MOST_PRIVATE_POLICIES = 64;

/** All that one thread works out about one rule set. Each table is made on first use, and kept until `dispose`. */
export class Solver extends Kernels {
  private readonly memories: TableMemories;
  private readonly opened = new WeakMap<TableMemory, TableOf<TableKind>>();
  private readonly policies = new Map<string, Policy>();
  private knownEndgames: Endgames | undefined;

  constructor(
    tables: RuleTables,
    private memory: SolverMemory = {},
    private readonly hooks: SolverHooks = {},
  ) {
    super(tables);
    this.memories = new TableMemories(memory.tables);
  }

  get source(): TableSource | undefined {
    return this.hooks.source;
  }

  get endgames(): Endgames {
    this.knownEndgames ??= new Endgames(
      this,
      (cards) => this.filling({ kind: "endgame", from: 0, cards }),
      (work) => {
        this.countUse();
        this.untimed(work);
      },
    );
    return this.knownEndgames;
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
    const whole = (goal: Goal): Solve => ({ kind: "targets", from: 0, goal });
    const goal = goalToSolve(this.states(), this.memories.targets(), card, score, tie, {
      layOut: (wider) => this.untimed(() => this.memoryFor(whole(wider)) as TargetMemory),
      isStored: (wider) => this.hooks.source?.isStored(whole(wider)) ?? false,
    });
    return { kind: "targets", from: card.sheet, goal };
  }

  /** A table, filled at once if it is not yet. */
  table<Kind extends TableKind>(solve: Solve<Kind>): TableOf<Kind> {
    this.countUse();
    const memory = this.memories.byKey.get(tableKey(solve));
    const table = memory && this.opened.get(memory);
    return table?.pass.isDone(solve.from)
      ? (table as TableOf<Kind>)
      : this.untimed(() => finished(this.filling(solve)));
  }

  /** Fills tables step by step. It first sets all their memory aside, and so refuses at once any that is too large. */
  *prepare(solves: readonly Solve[]): Steps {
    const { source } = this.hooks;
    const chains = solves.map((solve): Solve[] =>
      RECIPES[solve.kind].followsSolution ? [{ kind: "solution", from: solve.from }, solve] : [solve],
    );
    for (const solve of solves) refuseIfTooLarge(this.states(), solve);
    for (const solve of chains.flat()) this.memoryFor(solve);
    for (const [at, chain] of chains.entries()) {
      const left = chain.flatMap((solve) => this.workLeft(solve) ?? []);
      // A helper that is started for a table also helps with the solution that it follows.
      if (left.length > 0 && !RECIPES[solves[at].kind].alone) {
        const { pass, parts } = left[left.length - 1];
        source?.help(solves[at], sum(left.map(({ seconds }) => seconds)), pass.handout?.bind(pass, parts));
      }
      for (const { solve, pass, parts, seconds } of left) {
        yield* pass.through(parts);
        source?.filled(solve, seconds);
      }
    }
  }

  private *filling<Kind extends TableKind>(solve: Solve<Kind>): Steps<TableOf<Kind>> {
    yield* this.prepare([solve]);
    return this.open(solve) as TableOf<Kind>;
  }

  private open(solve: Solve): TableOf<TableKind> {
    const memory = this.memoryFor(solve);
    const table = this.opened.get(memory) ?? RECIPES[solve.kind].open(this, memory, solve as Details);
    this.opened.set(memory, table);
    return table;
  }

  private workLeft(solve: Solve): { solve: Solve; pass: Pass; parts: number[]; seconds: number } | undefined {
    const { pass } = this.open(solve);
    if (pass.isDone(solve.from)) return undefined;
    const parts = pass.partsFor(solve.from);
    const undone = parts.filter((part) => !pass.isDone(part));
    const seconds =
      RECIPES[solve.kind].microseconds(this.states(), this.memoryFor(solve), undone, solve as Details) / 1e6;
    return { solve, pass, parts, seconds };
  }

  policy(strategy: Strategy): Policy {
    if (strategy.solves) this.hooks.onUse?.();
    return this.policies.get(strategy.key) ?? this.untimed(() => this.newPolicy(strategy));
  }

  /** Counts as a use of perfect play, for play that is nearly as good and as little a bot's own. */
  countUse(): void {
    this.hooks.onUse?.();
  }

  override dispose(): void {
    super.dispose();
    this.policies.clear();
    this.knownEndgames = undefined;
    this.memory = {};
    this.memories.clear();
  }

  private newPolicy(strategy: Strategy): Policy {
    const { policies } = this;
    const states = this.states(strategy.tracksUpper);
    const privateKeys = [...policies.keys()].filter((key) => !this.memory.plans?.has(key));
    const bytes = privateKeys.length < ROOMY.policies ? ROOMY.bytes : SMALL_PLAN_BYTES;
    const memory = this.memory.plans?.get(strategy.key) ?? planMemory(states, PRIVATE, bytes);
    const policy = new Policy(
      this.kernel,
      strategy.valueFunction(states, () => this.solution()),
      memory,
    );
    if (privateKeys.length >= MOST_PRIVATE_POLICIES) policies.delete(privateKeys[ROOMY.policies]);
    policies.set(strategy.key, policy);
    return policy;
  }

  /** Sets a table's memory aside, or refuses one that is too large. */
  memoryFor(solve: Solve): TableMemory {
    const isSmallTarget = solve.goal && isSmall(this.tables, solve.goal.sheet);
    const source = isSmallTarget ? undefined : this.hooks.source;
    const states = this.states();
    return this.memories.of(solve, () => source?.memoryFor(solve, states) ?? allocate(states, solve, PRIVATE));
  }

  private untimed<T>(work: () => T): T {
    return this.hooks.untimed ? this.hooks.untimed(work) : work();
  }
}
