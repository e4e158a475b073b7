import { BUILT_IN } from "../../agents/built-in.js";
import { tallyCards } from "../../engine/card-tally.js";
import { THROWS_PER_TURN } from "../../engine/deal.js";
import { FinalCards } from "../../engine/final-cards.js";
import { Lockstep } from "../../solver/lockstep.js";
import type { Strategy } from "../../solver/workshop.js";
import type { Side, Task, TaskResult } from "../job.js";
import type { Host } from "./host.js";

type Played = Pick<Side, "decisions" | "seconds" | "review"> & { cards: FinalCards };

/** Plays a thread's tasks, on the fast path where every agent of the entry allows it. */
export class TaskPlayer {
  private readonly strategies: (Strategy | undefined)[];
  /** The cards of the last task on the fast path, by place in the entry. */
  private readonly spent: FinalCards[] = [];
  private readonly locksteps = new Map<number, Lockstep>();

  constructor(private readonly host: Host) {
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
    const played = fast ? task.agents.map((agent) => this.inLockstep(agent, task)) : await this.atTable(task);
    const sides = await Promise.all(played.map((each, place) => this.side(each, task.agents[place], task)));
    return { sides, seconds: host.now - began };
  }

  /** An agent that ignores the other cards plays each seat's deal as if alone. */
  private inLockstep(agent: number, { agents, first, count }: Task): Played {
    const { host } = this;
    const began = host.now;
    const uses = host.workshop.solverUses;
    host.pulse.agent = agent;
    const policy = host.workshop.policy(this.strategies[agent] as Strategy);
    const lockstep = this.locksteps.get(agent) ?? new Lockstep(policy);
    this.locksteps.set(agent, lockstep);
    host.noteSolverUse(agent, uses);
    const cards = new FinalCards(count * agents.length, this.spent[agents.indexOf(agent)]);
    this.spent[agents.indexOf(agent)] = cards;
    for (let seat = 0; seat < agents.length; seat++) {
      lockstep.play(host.dealer, { seat: seat + 1, first, count }, cards, seat * count);
    }
    return { cards, decisions: cards.allTurns() * THROWS_PER_TURN, seconds: host.now - began };
  }

  private async atTable(task: Task): Promise<Played[]> {
    const { host } = this;
    const { Table } = await import("./table.js");
    const reviews = host.job.review ? new (await import("./reviews.js")).Reviews(host, task) : undefined;
    const table = new Table(host, task, reviews && ((game) => reviews.add(game)));
    const began = host.now;
    await table.play();
    const alone = host.now - began - (reviews?.seconds ?? 0);
    return table.seats.map(({ decisions, seconds }, place) => ({
      cards: table.cards[place],
      decisions,
      seconds: task.agents.length === 1 ? alone : seconds,
      review: reviews?.found,
    }));
  }

  private async side({ cards, ...rest }: Played, agent: number, { first }: Task): Promise<Side> {
    const { job, tables } = this.host;
    const csv = job.perGame ? await import("../../report/games-csv.js") : undefined;
    return {
      ...rest,
      scores: cards.totals,
      cards: tallyCards(tables, cards),
      usedSolver: this.host.usedSolver(agent),
      rows: csv?.gameRows(tables, job.agents[agent].name, first, cards),
    };
  }
}
