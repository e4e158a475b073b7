import type { Params } from "../../agents/declaration.js";
import { policyAgent } from "../../agents/tabulated.js";
import { reviewGames } from "../../analysis/leaks/counter.js";
import type { Side, TaskResult } from "../../analysis/played.js";
import { sideOf } from "../../analysis/played.js";
import { reviewPair } from "../../analysis/wins/counter.js";
import type { AgentHost } from "../../bots/host.js";
import type { Task } from "../../bots/task.js";
import { sum } from "../../common/numbers.js";
import { FinalCards } from "../../engine/final-cards.js";
import type { DealtGame } from "../../engine/game.js";
import { TurnLog } from "../../engine/turn-log.js";
import { AgentFault } from "../../job/fault.js";
import { servedBatchSize } from "../../job/job.js";
import { endingsFor } from "../../solver/endings.js";
import { Kernel } from "../../solver/kernel.js";
import { Lockstep } from "../../solver/lockstep.js";
import type { PlanMemory } from "../../solver/policy.js";
import { clearPlans, Policy, planMemory } from "../../solver/policy.js";
import type { Strategy } from "../../solver/strategy.js";
import { DrivenGames, failedInBatch } from "./driven-games.js";
import { SHARED } from "./shared-allocator.js";

const TRIAL_PLAN_BYTES = 48 * 2 ** 20;

type Played = Pick<Side, "decisions" | "seconds"> & { cards: FinalCards };
type Logged = { played: Played[]; log: TurnLog | undefined };

/** Plays a thread's tasks, on the fast path where every agent of the entry allows it. */
export class TaskPlayer {
  /** The cards of the last task on the fast path, by place in the entry. */
  private readonly spent: FinalCards[] = [];
  private readonly locksteps = new Map<number, Lockstep>();
  /** What each of a tuner's tries uses in turn. */
  private trials: { kernel: Kernel; plans: PlanMemory } | undefined;

  constructor(private readonly host: AgentHost) {}

  async play(task: Task): Promise<TaskResult> {
    const { host } = this;
    // Every other thread starts sooner without the vocabulary of tips.
    const tips = task.tips && new (await import("./tip-games.js")).TipGames(host, task, task.tips);
    const began = host.now;
    if (tips) return { sides: await tips.play(), seconds: host.now - began };
    const sides = await (host.job.review && task.agents.length > 1 ? this.reviewedPair(task) : this.sides(task));
    const served = task.agents.some((agent) => host.servedPolicy(agent));
    return { sides, seconds: host.now - began, ...(served && { batchSize: servedBatchSize(host.job) }) };
  }

  private async sides(task: Task): Promise<Side[]> {
    const { host } = this;
    const fast = task.agents.every((agent) => host.strategy(agent) ?? host.servedPolicy(agent));
    const { played, log } = await (fast ? this.apart(task) : this.logged(task));
    const sides = played.map((each, place) => this.side(each, task.agents[place]));
    if (log)
      sides[0].review = host.reviewing((solver) => reviewGames(solver.solution(), log, task.first, played[0].cards));
    return sides;
  }

  /** Judging the games takes far longer than playing them, so the fast path would gain nothing. */
  private async reviewedPair(task: Task): Promise<Side[]> {
    const games: DealtGame[] = [];
    const played = await this.driven(task, (game, at) => {
      games[at] = game;
    });
    const reviews = this.host.reviewing((solver) => reviewPair(solver, games));
    return played.map((each, place) => ({ ...this.side(each, task.agents[place]), review: reviews[place] }));
  }

  private newLog({ count }: Task): TurnLog | undefined {
    return this.host.job.review ? new TurnLog(this.host.tables, count) : undefined;
  }

  private async logged(task: Task): Promise<Logged> {
    const log = this.newLog(task);
    return { played: await this.driven(task, log && ((game, at) => log.add(at, game))), log };
  }

  /** The fast path: an agent that ignores the other cards plays each seat's deal as if alone. */
  private async apart(task: Task): Promise<Logged> {
    const [played, log] = [[] as Played[], this.newLog(task)];
    try {
      for (const agent of task.agents) played.push(await this.alone(agent, task, log));
      return { played, log };
    } catch (error) {
      if (!(error instanceof AgentFault && this.host.servedPolicy(error.agent))) throw error;
      return this.lookInto(error, task);
    }
  }

  /** The driver finds the first view that a served policy fails on. A batch that was only slow is forgiven. */
  private async lookInto(error: AgentFault, task: Task): Promise<Logged> {
    const { agent, fault } = error;
    if (fault.kind === "cannot-load" || (fault.game !== null && task.agents.length === 1)) throw error;
    const again = await this.logged(task);
    if (fault.kind === "timeout") return again;
    throw fault.game === null ? failedInBatch(agent, fault, task.first, task.first + task.count - 1) : error;
  }

  private async alone(
    agent: number,
    { agents, first, count, params }: Task,
    log: TurnLog | undefined,
  ): Promise<Played> {
    const { host } = this;
    const [began, place] = [host.now, agents.indexOf(agent)];
    host.heartbeat.agent = agent;
    const tried = place === 0 ? params : undefined;
    const policy = host.servedPolicy(agent)?.policyGames(tried ?? host.job.agents[agent].params);
    const player = policy ?? (tried ? new Lockstep(await this.trialPolicy(agent, tried)) : this.ownLockstep(agent));
    const cards = new FinalCards(count * agents.length, this.spent[place]);
    this.spent[place] = cards;
    let decisions = 0;
    for (let seat = 0; seat < agents.length; seat++) {
      const deals = { seat: seat + 1, first, count };
      if (player instanceof Lockstep) player.play(host.dealer, deals, cards, seat * count, log);
      const asked = await policy?.play(deals, cards, seat * count, log);
      if (asked?.fault) throw host.fault(agent, asked.fault);
      decisions += asked?.decisions ?? 0;
    }
    return { cards, decisions: decisions || cards.allTurns() * (host.tables.rerolls + 1), seconds: host.now - began };
  }

  private ownLockstep(agent: number): Lockstep {
    const policy = this.host.solver.policy(this.host.strategy(agent) as Strategy);
    const lockstep = this.locksteps.get(agent) ?? new Lockstep(policy);
    this.locksteps.set(agent, lockstep);
    return lockstep;
  }

  private async trialPolicy(agent: number, params: Params): Promise<Policy> {
    const { host } = this;
    const states = host.solver.states();
    // A kernel of its own, since a value bot may consult the solver while its turn is being planned.
    this.trials ??= {
      kernel: new Kernel(endingsFor(host.tables.rules)),
      plans: planMemory(states, SHARED, TRIAL_PLAN_BYTES, 1),
    };
    clearPlans(states, this.trials.plans);
    return new Policy(this.trials.kernel, await host.valuesWith(agent, params), this.trials.plans);
  }

  private async driven(task: Task, onGame?: (game: DealtGame, at: number) => void): Promise<Played[]> {
    const { host } = this;
    const [tuned] = task.agents;
    const policy = task.params && host.strategy(tuned) && (await this.trialPolicy(tuned, task.params));
    const factory = policy && (() => policyAgent(host.tables, () => policy));
    const games = new DrivenGames(host, task, onGame, { factory });
    const began = host.now;
    await games.play();
    const rest = host.now - began - games.waited - sum(games.seats.map(({ seconds }) => seconds));
    return games.seats.map(({ decisions, seconds, clocked }, place) => ({
      cards: games.cards[place],
      decisions,
      seconds: clocked ? seconds : Math.max(0, rest),
    }));
  }

  private side({ cards, ...rest }: Played, agent: number): Side {
    const { job, tables } = this.host;
    const tableSeconds = this.host.tableSeconds[agent] || undefined;
    this.host.tableSeconds[agent] = 0;
    return {
      ...rest,
      ...sideOf(tables, cards, job.perGame),
      ...this.host.conduct(agent),
      tableSeconds,
    };
  }
}
