/** Plays a thread's tasks: on the fast path where every seat allows it, and else through the driver. */

import { reviewGames } from "../../analysis/leaks/counter.js";
import { type Side, sideOf, type TaskResult } from "../../analysis/played.js";
import { reviewWins } from "../../analysis/wins/counter.js";
import type { AgentHost } from "../../bots/host.js";
import type { Roster } from "../../bots/roster.js";
import type { SeatPlayer } from "../../bots/seat-player.js";
import type { Task } from "../../bots/task.js";
import { agentsIn } from "../../bots/task.js";
import { FinalCards } from "../../engine/final-cards.js";
import type { DealtGame } from "../../engine/game.js";
import { Seating } from "../../engine/seating.js";
import { TurnLog } from "../../engine/turn-log.js";
import { AgentFault } from "../../job/fault.js";
import { DIST } from "../../paths.js";
import { DrivenGames, failedInBatch } from "./driven-games.js";

/** What the file of a task's `extension` exports as `play`. */
export type Extension<Input> = (roster: Roster, task: Task, input: Input) => Promise<Side[]>;

/** By seat of the task, with the turns of its one seat if it is reviewed. */
interface Played {
  players: SeatPlayer[];
  cards: FinalCards[];
  log?: TurnLog;
}

export class TaskPlayer {
  private readonly host: AgentHost;
  /** By seat: the cards of the last task on the fast path, whose memory the next one uses again. */
  private readonly lastCards: FinalCards[] = [];

  constructor(private readonly roster: Roster) {
    this.host = roster.host;
  }

  async play(task: Task): Promise<TaskResult> {
    const { host } = this;
    if (task.extension) return this.playExtension(task, task.extension);
    const began = host.now;
    const players = await this.roster.seat(task.seats);
    const isReviewedMatch = host.setup.review && players.length > 1;
    const sides = await (isReviewedMatch ? this.reviewedMatch(task, players) : this.sides(task, players));
    const batchSize = players.map(({ asker }) => asker.batchSizeAlone).find(Boolean);
    return { sides, seconds: host.now - began, ...(batchSize && { batchSize }) };
  }

  private async playExtension(task: Task, { file, input }: Required<Task>["extension"]): Promise<TaskResult> {
    const { play }: { play: Extension<unknown> } = await import(new URL(file, DIST).href);
    const began = this.host.now;
    return { sides: await play(this.roster, task, input), seconds: this.host.now - began };
  }

  private async sides(task: Task, seated: SeatPlayer[]): Promise<Side[]> {
    const fast = seated.every(({ playsAlone }) => playsAlone);
    const { players, cards, log } = await (fast ? this.fastPath(task, seated) : this.driven(task, seated));
    const sides = players.map((player, place) => this.side(player, cards[place]));
    if (log)
      sides[0].review = this.host.reviewing((solver) => reviewGames(solver.solution(), log, task.first, cards[0]));
    return sides;
  }

  /** Judging the games takes far longer than playing them, so the fast path would gain nothing. */
  private async reviewedMatch(task: Task, players: SeatPlayer[]): Promise<Side[]> {
    const games: DealtGame[] = [];
    const cards = await new DrivenGames(this.host, task, players, (game, at) => {
      games[at] = game;
    }).play();
    const reviews = this.host.reviewing((solver) => reviewWins(solver, games, new Seating(agentsIn(task))));
    return players.map((player, place) => ({ ...this.side(player, cards[place]), review: reviews[place] }));
  }

  private async driven(task: Task, players: SeatPlayer[]): Promise<Played> {
    const log = this.newLog(task);
    const cards = await new DrivenGames(this.host, task, players, log && ((game, at) => log.add(at, game))).play();
    return { players, cards, log };
  }

  /** An agent that ignores the other cards plays the deals of each seat as if it were alone. */
  private async fastPath(task: Task, players: SeatPlayer[]): Promise<Played> {
    const played: Played = { players, cards: [], log: this.newLog(task) };
    const seating = new Seating(agentsIn(task));
    for (const [place, player] of players.entries()) {
      const twin = players.findIndex(({ agent }) => agent === player.agent);
      try {
        // An agent with several places fills the same cards in each.
        if (twin < place && seating.rotations > 1) played.cards.push(played.cards[twin]);
        else played.cards.push(await this.playAlone(task, player, place, seating.seatsOf(place), played.log));
      } catch (error) {
        if (error instanceof AgentFault && !player.asker.instant) return this.findFailingView(task, error);
        throw error;
      }
    }
    return played;
  }

  private async playAlone(
    task: Task,
    player: SeatPlayer,
    place: number,
    seats: readonly number[],
    log: TurnLog | undefined,
  ): Promise<FinalCards> {
    const { host } = this;
    const { first, count } = task;
    const began = host.now;
    host.heartbeat.agent = player.agent;
    const cards = new FinalCards(count * seats.length, this.lastCards[place]);
    this.lastCards[place] = cards;
    for (const [run, seat] of seats.entries()) {
      player.decisions +=
        (await player.asker.playAlone?.({ seat: seat + 1, first, count }, cards, run * count, log)) ?? 0;
    }
    player.seconds = host.now - began;
    return cards;
  }

  /** A whole batch has failed on the fast path. The driver plays the task again, to find the first view that fails. */
  private async findFailingView(task: Task, error: AgentFault): Promise<Played> {
    const { agent, fault } = error;
    const isLocated = fault.game !== null && task.seats.length === 1;
    if (fault.kind === "cannot-load" || isLocated) throw error;
    const again = await this.driven(task, await this.roster.seat(task.seats));
    // Every view passed this time, so a batch that was late was only slow.
    if (fault.kind === "timeout") return again;
    throw fault.game === null ? failedInBatch(agent, fault, task.first, task.first + task.count - 1) : error;
  }

  private newLog({ count }: Task): TurnLog | undefined {
    return this.host.setup.review ? new TurnLog(this.host.tables, count) : undefined;
  }

  private side({ agent, decisions, seconds }: SeatPlayer, cards: FinalCards): Side {
    const { host } = this;
    return {
      decisions,
      seconds,
      ...sideOf(host.tables, cards, host.setup.perGame),
      ...this.roster.conduct(agent),
      tableSeconds: host.takeTableSeconds(agent),
    };
  }
}
