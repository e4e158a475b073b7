import { oncePerRules } from "../engine/rules.js";
import { type Tables, tablesFor } from "../engine/tables.js";
import { type BackwardPass, ledgerProgress } from "./backward-pass.js";
import type { Outlook } from "./kernel.js";
import { type PlanMemory, Policy, planMemory } from "./policy.js";
import { Remaining, type RemainingMemory, remainingMemory } from "./remaining.js";
import { Solution, type SolutionMemory, solutionMemory } from "./solution.js";
import { States } from "./states.js";

/** A way of playing that looks only at its own card, and so can be tabulated. */
export interface Strategy {
  /** Equal keys mean equal play. */
  key: string;
  tracksUpper: boolean;
  outlook(states: States, workshop: Workshop): Outlook;
}

export const OPTIMAL: Strategy = {
  key: "optimal",
  tracksUpper: true,
  outlook: (_, workshop) => workshop.solved(),
};

/** The memory through which the threads of a run share their work. */
export interface SharedWork {
  solution?: SolutionMemory;
  remaining?: RemainingMemory;
  plans: Map<string, PlanMemory>;
}

const MEGABYTE = 2 ** 20;
/** For the plans of all a run's strategies together, and for each one that a thread keeps to itself. */
const SHARED_PLAN_BYTES = 1536 * MEGABYTE;
const PRIVATE_PLAN_BYTES = 256 * MEGABYTE;
const MOST_PRIVATE_POLICIES = 4;

/** How far the solve is that threads are now sharing, from 0 to 1; undefined if there is none. */
export function solveProgress({ solution, remaining }: SharedWork): number | undefined {
  return (solution && ledgerProgress(solution.ledger)) ?? (remaining && ledgerProgress(remaining.ledger));
}

/** All that a thread works out about one rule set. Each part is made on first use, and then kept. */
export class Workshop {
  /** Counts the calls for the solution, so that a host can tell whether a bot made one. */
  solverUses = 0;
  /** Runs every solve and set-up. A host replaces it to stop a bot's clock meanwhile. */
  offTheClock = <T>(solve: () => T): T => solve();
  private shared: SharedWork = { plans: new Map() };
  private readonly numberings = new Map<boolean, States>();
  private readonly policies = new Map<string, Policy>();
  private solution: Solution | undefined;
  private remainingPoints: Remaining | undefined;

  constructor(readonly tables: Tables) {}

  states(tracksUpper = true): States {
    const states = this.numberings.get(tracksUpper) ?? new States(this.tables, tracksUpper);
    this.numberings.set(tracksUpper, states);
    return states;
  }

  /** Makes the memory for a run. Nothing is worked out yet. */
  share(
    strategies: readonly Strategy[],
    threads: number,
    needs: { solution: boolean; remaining: boolean },
  ): SharedWork {
    const distinct = new Map(strategies.map((strategy) => [strategy.key, strategy.tracksUpper]));
    const large = Math.max(1, [...distinct.values()].filter(Boolean).length);
    const plans = [...distinct].map(
      ([key, tracksUpper]) => [key, planMemory(this.states(tracksUpper), SHARED_PLAN_BYTES / large, threads)] as const,
    );
    return {
      solution: needs.solution ? this.solutionMemory() : undefined,
      remaining: needs.remaining ? remainingMemory(this.states()) : undefined,
      plans: new Map(plans),
    };
  }

  /** Joins a run, before any other use. */
  join(shared: SharedWork): void {
    this.shared = shared;
  }

  /** The solution for this sheet and all that it can lead to. */
  solved(from = 0): Solution {
    this.solverUses++;
    this.solution ??= new Solution(this.states(), this.solutionMemory());
    this.reach(this.solution.pass, from);
    return this.solution;
  }

  remaining(from: number): Remaining {
    this.shared.remaining ??= remainingMemory(this.states());
    this.remainingPoints ??= new Remaining(this.policy(OPTIMAL), this.shared.remaining);
    this.solverUses++;
    this.reach(this.remainingPoints.pass, from);
    return this.remainingPoints;
  }

  policy(strategy: Strategy): Policy {
    if (strategy === OPTIMAL) this.solverUses++;
    return this.policies.get(strategy.key) ?? this.offTheClock(() => this.newPolicy(strategy));
  }

  private newPolicy(strategy: Strategy): Policy {
    const states = this.states(strategy.tracksUpper);
    const memory = this.shared.plans.get(strategy.key) ?? planMemory(states, PRIVATE_PLAN_BYTES, 1);
    const policy = new Policy(strategy.outlook(states, this), memory);
    const privateKeys = [...this.policies.keys()].filter((key) => !this.shared.plans.has(key));
    if (privateKeys.length >= MOST_PRIVATE_POLICIES) this.policies.delete(privateKeys[0]);
    this.policies.set(strategy.key, policy);
    return policy;
  }

  private solutionMemory(): SolutionMemory {
    this.shared.solution ??= solutionMemory(this.states());
    return this.shared.solution;
  }

  private reach(pass: BackwardPass, from: number): void {
    if (!pass.isDone(from)) this.offTheClock(() => pass.reach(from));
  }
}

export const workshopFor = oncePerRules((rules) => new Workshop(tablesFor(rules)));
