import { BUILT_IN } from "../../agents/built-in.js";
import type { Side, Task, TaskResult } from "../../analysis/job.js";
import type { AgentHost } from "../../bots/host.js";
import { tallyCards } from "../../engine/card-tally.js";
import { FinalCards } from "../../engine/final-cards.js";
import { Lockstep } from "../../solver/lockstep.js";
import type { Strategy } from "../../solver/strategy.js";
import { DrivenGames } from "./driven-games.js";
import { Reviews } from "./reviews.js";

type Played = Pick<Side, "decisions" | "seconds" | "review"> & { cards: FinalCards };

/** Plays a thread's tasks, on the fast path where every agent of the entry allows it. */
export class TaskPlayer {
  private readonly strategies: (Strategy | undefined)[];
  /** The cards of the last task on the fast path, by place in the entry. */
  private readonly spent: FinalCards[] = [];
  private readonly locksteps = new Map<number, Lockstep>();

  constructor(private readonly host: AgentHost) {
    const { agents, review, kind: run } = host.job;
    this.strategies = agents.map(({ kind, target, params }) => {
      if (kind !== "built-in" || review || (run === "match" && BUILT_IN[target].watchesOpponents)) return undefined;
      return BUILT_IN[target].strategy?.(host.tables.rules, params);
    });
  }

  async play(task: Task): Promise<TaskResult> {
    const { host } = this;
    const began = host.now;
    const fast = task.agents.every((agent) => this.strategies[agent]);
    const played = fast ? task.agents.map((agent) => this.inLockstep(agent, task)) : await this.driven(task);
    const sides = played.map((each, place) => this.side(each, task.agents[place]));
    return { sides, seconds: host.now - began };
  }

  /** An agent that ignores the other cards plays each seat's deal as if alone. */
  private inLockstep(agent: number, { agents, first, count }: Task): Played {
    const { host } = this;
    const began = host.now;

    host.heartbeat.agent = agent;
    const policy = host.solver.policy(this.strategies[agent] as Strategy);
    const lockstep = this.locksteps.get(agent) ?? new Lockstep(policy);
    this.locksteps.set(agent, lockstep);

    const cards = new FinalCards(count * agents.length, this.spent[agents.indexOf(agent)]);
    this.spent[agents.indexOf(agent)] = cards;
    for (let seat = 0; seat < agents.length; seat++) {
      lockstep.play(host.dealer, { seat: seat + 1, first, count }, cards, seat * count);
    }
    return { cards, decisions: cards.allTurns() * (host.tables.rerolls + 1), seconds: host.now - began };
  }

  private async driven(task: Task): Promise<Played[]> {
    const { host } = this;
    const reviews = host.job.review ? new Reviews(host, task) : undefined;
    const games = new DrivenGames(host, task, reviews && ((game) => reviews.add(game)));
    const began = host.now;
    await games.play();
    const alone = host.now - began - games.waited - (reviews?.seconds ?? 0);
    return games.seats.map(({ decisions, seconds }, place) => ({
      cards: games.cards[place],
      decisions,
      seconds: task.agents.length === 1 ? alone : seconds,
      review: reviews?.found,
    }));
  }

  private side({ cards, ...rest }: Played, agent: number): Side {
    const { job, tables } = this.host;
    return {
      ...rest,
      scores: cards.totals,
      cards: tallyCards(tables, cards),
      usedSolver: this.host.usedSolver(agent),
      patchedBuiltIns: this.host.patchers.has(agent),
      finalCards: job.perGame ? cards : undefined,
    };
  }
}
