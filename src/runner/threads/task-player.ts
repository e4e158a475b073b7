import type { Params } from "../../agents/declaration.js";
import { policyAgent } from "../../agents/tabulated.js";
import { reviewGames } from "../../analysis/leaks/counter.js";
import type { Side, TaskResult } from "../../analysis/played.js";
import { sideOf } from "../../analysis/played.js";
import { reviewPair } from "../../analysis/wins/counter.js";
import type { AgentHost } from "../../bots/host.js";
import type { Task } from "../../bots/task.js";
import { FinalCards } from "../../engine/final-cards.js";
import type { DealtGame } from "../../engine/game.js";
import { TurnLog } from "../../engine/turn-log.js";
import { endingsFor } from "../../solver/endings.js";
import { Kernel } from "../../solver/kernel.js";
import { Lockstep } from "../../solver/lockstep.js";
import type { PlanMemory } from "../../solver/policy.js";
import { clearPlans, Policy, planMemory } from "../../solver/policy.js";
import type { Strategy } from "../../solver/strategy.js";
import { DrivenGames } from "./driven-games.js";
import { SHARED } from "./shared-allocator.js";
import { TipGames } from "./tip-games.js";

const TRIAL_PLAN_BYTES = 48 * 2 ** 20;

type Played = Pick<Side, "decisions" | "seconds"> & { cards: FinalCards };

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
    const began = host.now;
    if (task.tips) return { sides: await new TipGames(host, task, task.tips).play(), seconds: host.now - began };
    const sides = await (host.job.review && task.agents.length > 1 ? this.reviewedPair(task) : this.sides(task));
    return { sides, seconds: host.now - began };
  }

  private async sides(task: Task): Promise<Side[]> {
    const { host } = this;
    const log = host.job.review ? new TurnLog(host.tables, task.count) : undefined;
    const fast = task.agents.every((agent) => host.strategy(agent));
    const played = fast
      ? task.agents.map((agent) => this.inLockstep(agent, task, log))
      : await this.driven(task, log && ((game, at) => log.add(at, game)));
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

  /** An agent that ignores the other cards plays each seat's deal as if alone. */
  private inLockstep(agent: number, { agents, first, count, params }: Task, log: TurnLog | undefined): Played {
    const { host } = this;
    const began = host.now;
    host.heartbeat.agent = agent;
    const lockstep = params ? new Lockstep(this.trialPolicy(agent, params)) : this.ownLockstep(agent);
    const cards = new FinalCards(count * agents.length, this.spent[agents.indexOf(agent)]);
    this.spent[agents.indexOf(agent)] = cards;
    for (let seat = 0; seat < agents.length; seat++) {
      lockstep.play(host.dealer, { seat: seat + 1, first, count }, cards, seat * count, log);
    }
    return { cards, decisions: cards.allTurns() * (host.tables.rerolls + 1), seconds: host.now - began };
  }

  private ownLockstep(agent: number): Lockstep {
    const policy = this.host.solver.policy(this.host.strategy(agent) as Strategy);
    const lockstep = this.locksteps.get(agent) ?? new Lockstep(policy);
    this.locksteps.set(agent, lockstep);
    return lockstep;
  }

  private trialPolicy(agent: number, params: Params): Policy {
    const { host } = this;
    const states = host.solver.states();
    // A kernel of its own, since a value bot may consult the solver while its turn is being planned.
    this.trials ??= {
      kernel: new Kernel(endingsFor(host.tables.rules)),
      plans: planMemory(states, SHARED, TRIAL_PLAN_BYTES, 1),
    };
    clearPlans(states, this.trials.plans);
    return new Policy(this.trials.kernel, host.valuesWith(agent, params), this.trials.plans);
  }

  private async driven(task: Task, onGame?: (game: DealtGame, at: number) => void): Promise<Played[]> {
    const { host } = this;
    const [tuned] = task.agents;
    const policy = task.params && host.strategy(tuned) && this.trialPolicy(tuned, task.params);
    const factory = policy && (() => policyAgent(host.tables, () => policy));
    const games = new DrivenGames(host, task, onGame, { factory });
    const began = host.now;
    await games.play();
    const alone = host.now - began - games.waited;
    return games.seats.map(({ decisions, seconds }, place) => ({
      cards: games.cards[place],
      decisions,
      seconds: task.agents.length === 1 ? alone : seconds,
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
