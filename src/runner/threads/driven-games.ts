import type { Tried } from "../../bots/bot-player.js";
import { BotPlayer } from "../../bots/bot-player.js";
import type { AgentHost } from "../../bots/host.js";
import { describeStray } from "../../bots/stray-errors.js";
import type { Task } from "../../bots/task.js";
import { modulesOf } from "../../bots/task.js";
import { drive } from "../../engine/driver.js";
import { FinalCards } from "../../engine/final-cards.js";
import { DealtGame } from "../../engine/game.js";
import type { Fault } from "../../job/fault.js";
import { AgentFault } from "../../job/fault.js";
import { isProcess } from "../../job/job.js";

export function failedInBatch(agent: number, fault: Fault, first: number, last: number): AgentFault {
  // Text that is no reply has nothing to do with the size of a batch.
  const mayBeSize = fault.kind !== "malformed-reply" || /"actions"/.test(fault.answer?.replaceAll("\\", "") ?? "");
  const outcome = mayBeSize
    ? "which all pass alone; try a smaller --batch-size"
    : "which passed when they were played again, so it does this only now and then";
  const message = `${fault.message} This was in a batch of games ${first} to ${last}, ${outcome}.`;
  return new AgentFault(agent, { ...fault, message, game: first });
}

/** Plays a task through the driver, with any kinds of agent. */
export class DrivenGames {
  readonly seats: BotPlayer[];
  /** For each agent, in the order of `Side.scores`. */
  readonly cards: FinalCards[];
  /** Seconds spent waiting for the bots' timers after the last game. */
  waited = 0;
  /** The agents in seat order, as places in the entry: one order alone, two for a pair. */
  private readonly orders: number[][];

  constructor(
    private readonly host: AgentHost,
    private readonly task: Task,
    /** `at` counts the deals with the agents in their own order, and then those with the seats swapped. */
    private readonly onGame?: (game: DealtGame, at: number) => void,
    tried: Tried = {},
  ) {
    const { agents, count } = task;
    this.seats = agents.map(
      (agent, place) =>
        new BotPlayer(host, agent, agents[1 - place], place === 0 ? { params: task.params, ...tried } : {}),
    );
    this.cards = agents.map(() => new FinalCards(count * agents.length));
    const places = [...agents.keys()];
    this.orders = places.length === 1 ? [places] : [places, places.toReversed()];
  }

  async play(): Promise<void> {
    const { host } = this;
    const failure = await this.playAll().catch((error) =>
      error instanceof AgentFault ? error : Promise.reject(error),
    );
    const { now } = host;
    host.globals.look(...this.task.agents);
    const stray = await host.strays?.settle();
    this.waited = host.now - now;
    if (stray) await this.trace(stray.error, failure?.fault.game);
    if (failure) throw failure;
  }

  /** Plays the games again, move by move, to find the one that left an error behind. */
  private async trace(error: unknown, failedGame?: number | null): Promise<never> {
    const { host } = this;
    const { first, count } = this.task;
    for (const seat of this.seats) seat.tracing = true;
    for (let game = first; game <= (failedGame ?? first + count - 1); game++) await this.playDeals(game, 1);
    const message = describeStray(error);
    const modules = modulesOf(host.job);
    const named = modules.find((agent) => String((error as Error)?.stack).includes(host.job.agents[agent].program));
    throw host.fault(
      named ?? modules[0],
      { kind: "throws", message, game: null },
      named === undefined && modules.length > 1,
    );
  }

  private async playAll(): Promise<undefined> {
    const { job } = this.host;
    const { agents, first, count } = this.task;
    const size = agents.some((agent) => isProcess(job.agents[agent])) ? job.batchSize : 1;
    for (let game = first; game < first + count; game += size) {
      const games = Math.min(size, first + count - game);
      const pending = games === 1 ? this.playDeals(game, 1) : this.playBatch(game, games);
      if (pending) await pending;
    }
  }

  /** When a batch fails, its games are played one at a time, which finds the first view that fails. */
  private async playBatch(first: number, count: number): Promise<void> {
    try {
      await this.playDeals(first, count);
    } catch (error) {
      if (!(error instanceof AgentFault)) throw error;
      const { fault } = error;
      if (fault.kind === "cannot-load") throw error;
      for (const { agent } of this.seats) this.host.stale.add(agent);
      const last = fault.game ?? first + count - 1;
      for (let game = first; game <= last; game++) await this.playDeals(game, 1);
      if (fault.game !== null) throw error;
      // Every move was in time on its own, so the batch was only slow.
      if (fault.kind === "timeout") return;
      throw failedInBatch(error.agent, fault, first, last);
    }
  }

  private playDeals(first: number, count: number, order = 0): void | Promise<void> {
    if (order === this.orders.length) return;
    const { host, seats } = this;
    const games: DealtGame[] = [];
    for (let number = first; number < first + count; number++)
      games.push(new DealtGame(host.tables, host.dealer, number, seats.length));
    for (const seat of seats) seat.startBatch(first);
    const pending = drive(
      games,
      this.orders[order].map((place) => seats[place].player),
    );
    const goOn = (): void | Promise<void> => {
      for (const game of games) this.keep(game, this.orders[order]);
      return this.playDeals(first, count, order + 1);
    };
    return pending ? pending.then(goOn) : goOn();
  }

  private keep(game: DealtGame, order: number[]): void {
    const { first, count } = this.task;
    for (let seat = 0; seat < order.length; seat++)
      this.cards[order[seat]].set(seat * count + game.number - first, game.cards[seat]);
    this.onGame?.(game, order[0] * count + game.number - first);
  }
}
