import type { RuleTables } from "../engine/rule-tables.js";
import { PRIVATE } from "./allocator.js";
import type { BackwardPass } from "./backward-pass.js";
import { type DistributionMemory, distributionMemory, ScoreDistributions } from "./distributions.js";
import { endingsFor } from "./endings.js";
import { Kernel } from "./kernel.js";
import { Kernel64 } from "./kernel64.js";
import { type PlanMemory, Policy, planMemory } from "./policy.js";
import { Solution, type SolutionMemory, solutionMemory } from "./solution.js";
import { States } from "./states.js";
import { OPTIMAL, type Strategy } from "./strategy.js";
import type { TargetMemory } from "./target/layout.js";
import { TargetTable } from "./target/table.js";

/** The memory through which solvers on several threads share their work. A solver makes what is missing for itself. */
export interface SolverMemory {
  solution?: SolutionMemory;
  distributions?: DistributionMemory;
  /** Without this, the solver has no `targets`. */
  targets?: TargetMemory;
  /** By the key of the strategy. */
  plans?: Map<string, PlanMemory>;
}

export interface SolverHooks {
  /** Called whenever perfect play is consulted. */
  onUse(): void;
  /** Runs the work that is done only once, so that a bot's clock can stop meanwhile. */
  untimed<T>(work: () => T): T;
}

const NO_HOOKS: SolverHooks = { onUse() {}, untimed: (work) => work() };
/** The first few policies that a solver makes for itself get room for most plans, and the rest for the commonest. */
const ROOMY = { policies: 4, bytes: 256 * 2 ** 20 };
const SMALL_PLAN_BYTES = 4 * 2 ** 20;
const MOST_PRIVATE_POLICIES = 64;

interface Parts {
  states: Map<boolean, States>;
  policies: Map<string, Policy>;
  kernel?: Kernel;
  kernel64?: Kernel64;
  solution?: Solution;
  distributions?: ScoreDistributions;
  targets?: TargetTable;
}

const noParts = (): Parts => ({ states: new Map(), policies: new Map() });

/** All that one thread works out about one rule set. Each part is made on first use, and kept until `dispose`. */
export class Solver {
  private parts = noParts();

  constructor(
    readonly tables: RuleTables,
    private memory: SolverMemory = {},
    private readonly hooks = NO_HOOKS,
  ) {}

  get kernel(): Kernel {
    this.parts.kernel ??= new Kernel(endingsFor(this.tables.rules));
    return this.parts.kernel;
  }

  get kernel64(): Kernel64 {
    this.parts.kernel64 ??= new Kernel64(endingsFor(this.tables.rules));
    return this.parts.kernel64;
  }

  states(tracksUpper = true): States {
    const states = this.parts.states.get(tracksUpper) ?? new States(this.tables, tracksUpper);
    this.parts.states.set(tracksUpper, states);
    return states;
  }

  /** The solution for this sheet and all that it can lead to. */
  solution(from = 0): Solution {
    this.parts.solution ??= new Solution(
      this.kernel,
      this.states(),
      this.memory.solution ?? solutionMemory(this.states(), PRIVATE),
    );
    return this.reach(this.parts.solution, from);
  }

  distributions(from: number): ScoreDistributions {
    this.parts.distributions ??= new ScoreDistributions(
      this.policy(OPTIMAL),
      this.kernel64,
      this.memory.distributions ?? distributionMemory(this.states(), PRIVATE),
    );
    return this.reach(this.parts.distributions, from);
  }

  /** The chances for the goal that its memory was laid out for. */
  targets(): TargetTable {
    const memory = this.memory.targets as TargetMemory;
    this.parts.targets ??= new TargetTable(this.states(), memory);
    return this.reach(this.parts.targets, memory.goal.sheet);
  }

  policy(strategy: Strategy): Policy {
    if (strategy === OPTIMAL) this.hooks.onUse();
    return this.parts.policies.get(strategy.key) ?? this.hooks.untimed(() => this.newPolicy(strategy));
  }

  /** Lets go of all its memory. */
  dispose(): void {
    this.parts = noParts();
    this.memory = {};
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

  private reach<Part extends { pass: BackwardPass }>(part: Part, from: number): Part {
    this.hooks.onUse();
    if (!part.pass.isDone(from)) this.hooks.untimed(() => part.pass.reach(from));
    return part;
  }
}
