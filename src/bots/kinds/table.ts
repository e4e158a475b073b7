/** An agent that plays from a table of plans: most built-in ones, and every value bot. */

import type { Params } from "../../agents/declaration.js";
import type { Conduct } from "../../analysis/played.js";
import type { SeatDeals } from "../../engine/deal.js";
import type { FinalCards } from "../../engine/final-cards.js";
import type { TurnLog } from "../../engine/turn-log.js";
import { endingsFor } from "../../solver/endings.js";
import { Kernel } from "../../solver/kernel.js";
import { Lockstep } from "../../solver/lockstep.js";
import { clearPlans, type PlanMemory, Policy, planMemory } from "../../solver/policy.js";
import type { Strategy } from "../../solver/strategy.js";
import type { ValueFunction } from "../../solver/value-function.js";
import { SHARED } from "../../tables/shared-memory.js";
import type { AgentHost } from "../host.js";
import type { LoadedAgent, SeatOptions } from "../loaded-agent.js";
import type { Asker } from "../seat-player.js";
import { DirectAsker } from "./direct.js";

const TRIAL_PLAN_BYTES = 48 * 2 ** 20;

class TableAsker extends DirectAsker {
  private lockstep: Lockstep | undefined;

  constructor(
    private readonly host: AgentHost,
    private readonly policy: Policy,
  ) {
    super(() => (game) => policy.move(game.card.sheet, game.card.upperTotal, game.roll, game.rollsLeft));
  }

  playAlone(deals: SeatDeals, cards: FinalCards, offset: number, log?: TurnLog): number {
    this.lockstep ??= new Lockstep(this.policy);
    this.lockstep.play(this.host.dealer, deals, cards, offset, log);
    return cards.turnsIn(offset, deals.count) * (this.host.tables.rerolls + 1);
  }
}

/** Where a table of plans comes from. */
export interface Plans {
  strategy: Strategy;
  /** What the agent makes of each card under other parameters. */
  valuesWith(params: Params, spare: Float32Array): ValueFunction | Promise<ValueFunction>;
  values?: Float32Array;
  conduct?(): Partial<Conduct>;
}

export class TableAgent implements LoadedAgent {
  readonly values: Float32Array | undefined;
  /** Its fast path takes a while to set up, so it is kept from task to task. */
  private own: TableAsker | undefined;
  /** What each try of other parameters uses in turn. */
  private trials: { kernel: Kernel; memory: PlanMemory; values: Float32Array } | undefined;

  constructor(
    private readonly host: AgentHost,
    private readonly plans: Plans,
  ) {
    this.values = plans.values;
  }

  async askerFor({ params }: SeatOptions): Promise<Asker> {
    if (params) return new TableAsker(this.host, await this.policyWith(params));
    this.own ??= new TableAsker(this.host, this.host.solver.policy(this.plans.strategy));
    return this.own;
  }

  conduct(): Partial<Conduct> {
    return this.plans.conduct?.() ?? {};
  }

  private async policyWith(params: Params): Promise<Policy> {
    const states = this.host.solver.states();
    // It has a kernel of its own, since a value bot may consult the solver while its turn is being planned.
    this.trials ??= {
      kernel: new Kernel(endingsFor(states.tables.rules)),
      memory: planMemory(states, SHARED, TRIAL_PLAN_BYTES, 1),
      values: new Float32Array(states.count),
    };
    clearPlans(states, this.trials.memory);
    return new Policy(this.trials.kernel, await this.plans.valuesWith(params, this.trials.values), this.trials.memory);
  }
}
