/** Plays a thread's tasks: on the fast path where every seat allows it, and else through the driver. */

import { addConduct } from "../../analysis/conduct.js";
import { excerptsOf } from "../../analysis/excerpts.js";
import { reviewGames } from "../../analysis/leaks/counter.js";
import { type Side, sideOf, type TaskResult } from "../../analysis/played.js";
import { type Heard, reviewWins } from "../../analysis/wins/counter.js";
import type { AgentHost } from "../../bots/host.js";
import { Recall } from "../../bots/recall.js";
import type { Roster } from "../../bots/roster.js";
import type { SeatPlayer } from "../../bots/seat-player.js";
import type { Task } from "../../bots/task.js";
import { agentsIn } from "../../bots/task.js";
import { FinalCards } from "../../engine/final-cards.js";
import type { DealtGame } from "../../engine/game.js";
import { Seating } from "../../engine/seating.js";
import { TurnLog } from "../../engine/turn-log.js";
import { AgentFault } from "../../job/fault.js";
import { hasBot, keepsAnswers } from "../../job/job.js";
import { DIST } from "../../paths.js";
import { DrivenGames, failedInBatch } from "./driven-games.js";

/** What the file of a task's `extension` exports as `play`. */
export type Extension<Input> = (roster: Roster, task: Task, input: Input) => Promise<Side[]>;

/** Each list is by place. */
interface Played {
  players: SeatPlayer[];
  cards: FinalCards[];
  /** The turns of each seat that the place sat in, if they are to be judged in points. */
  logs?: TurnLog[][];
  /** The games whole, if they are to be judged in chances of winning. */
  games?: DealtGame[];
  recalls?: (Recall | undefined)[];
  /** The games that have answers for answers.jsonl, in the order of `games`. */
  noted?: DealtGame[];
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
    const sides = await this.sides(task, players);
    const batchSize = players.map(({ asker }) => asker.batchSizeAlone).find(Boolean);
    return { sides, seconds: host.now - began, ...(batchSize && { batchSize }) };
  }

  private async playExtension(task: Task, { file, input }: Required<Task>["extension"]): Promise<TaskResult> {
    const { play }: { play: Extension<unknown> } = await import(new URL(file, DIST).href);
    const began = this.host.now;
    return { sides: await play(this.roster, task, input), seconds: this.host.now - began };
  }

  private async sides(task: Task, seated: SeatPlayer[]): Promise<Side[]> {
    const { host } = this;
    // Judging a match takes far longer than playing it, so the fast path would gain nothing.
    const fast = seated.every((player) => player.playsAlone && !this.isLogged(task, player)) && !this.reviewsWins(task);
    const played = await (fast ? this.fastPath(task, seated) : this.driven(task, seated));
    const { players, cards, logs, games, recalls, noted = [] } = played;
    const sides = players.map((player, place) => this.side(player, cards[place], recalls?.[place]));
    if (noted.length > 0) await this.addAnswers(task, players, sides, noted);
    if (!logs && !games) return sides;
    const seating = new Seating(agentsIn(task));
    // Few runs write their moves, and the others' threads start sooner without the CSV library.
    const csv = host.setup.perMove ? await import("../../report/moves-csv.js") : undefined;
    return host.reviewing((solver) => {
      const heardOf = (game: DealtGame): Heard => ({
        atRandom: players.flatMap((player) => player.randomMovesIn(game)),
        judged: host.judged.get(game),
      });
      const wins = games && reviewWins(solver, games, seating, heardOf);
      return sides.map((side, place) => ({
        ...side,
        review:
          wins?.[place] ??
          (host.setup.review && logs ? reviewGames(solver.solution(), logs[0][0], task.first, cards[0]) : undefined),
        moveRows:
          logs &&
          csv?.moveRows(
            solver.solution(),
            { ...host.setup, seating, place, first: task.first },
            logs[place],
            cards[place],
          ),
      }));
    });
  }

  private async addAnswers(task: Task, players: SeatPlayer[], sides: Side[], games: DealtGame[]): Promise<void> {
    const { host } = this;
    const { questionsIn } = await import("../../analysis/questions.js");
    for (const [place, player] of players.entries()) {
      const { name } = host.setup.agents[player.agent];
      const own = games.filter((game) => player.notedIn(game).length > 0);
      const questions = host.reviewing((solver) =>
        own.flatMap((game) => questionsIn(name, game, player.notedIn(game), host.setup.review ? solver : undefined)),
      );
      const answerRows = Array<string>(task.count).fill("");
      for (const question of questions) answerRows[question.game - task.first] += `${JSON.stringify(question)}\n`;
      if (own.length > 0) Object.assign(sides[place], { answerRows, excerpts: excerptsOf(questions) });
    }
  }

  private isLogged(task: Task, { agent, asker }: SeatPlayer): task is Task & Required<Pick<Task, "answers">> {
    return task.answers !== undefined && !asker.instant && hasBot(this.host.setup, [agent]);
  }

  private reviewsWins({ seats }: Task): boolean {
    return Boolean(this.host.setup.review) && seats.length > 1;
  }

  private async driven(task: Task, players: SeatPlayer[]): Promise<Played> {
    const { host } = this;
    const seating = new Seating(agentsIn(task));
    const logs = this.newLogs(task, seating);
    const games: DealtGame[] | undefined = this.reviewsWins(task) ? [] : undefined;
    const noted: DealtGame[] | undefined = keepsAnswers(host.setup) ? [] : undefined;
    const onGame = (game: DealtGame, at: number): void => {
      if (noted && players.some((player) => player.notedIn(game).length > 0)) noted[at] = game;
      if (games) games[at] = game;
      for (let seat = 0; logs && seat < players.length; seat++) {
        const place = seating.placeAt(game.number, Math.floor(at / task.count), seat);
        logs[place][seating.runOf(seat)].add(at % task.count, game, seat + 1, players[place].randomMovesIn(game));
      }
    };
    const recalls = players.map((player, place) =>
      this.isLogged(task, player) ? new Recall(this.roster, task, place, player) : undefined,
    );
    try {
      const cards = await new DrivenGames(host, task, players, (logs || games || noted) && onGame, recalls).play();
      return { players, cards, logs, games, recalls, noted };
    } catch (error) {
      if (!(error instanceof AgentFault) || !recalls.some((recall) => recall?.startsOver(error))) throw error;
      host.stale.add(error.agent);
      return this.driven(task, await this.roster.seat(task.seats));
    }
  }

  /** An agent that ignores the other cards plays the deals of each seat as if it were alone. */
  private async fastPath(task: Task, players: SeatPlayer[]): Promise<Played> {
    const seating = new Seating(agentsIn(task));
    const played: Played = { players, cards: [], logs: this.newLogs(task, seating) };
    for (const [place, player] of players.entries()) {
      const twin = players.findIndex(({ agent }) => agent === player.agent);
      try {
        // An agent with several places fills the same cards in each.
        if (twin < place && seating.rotations > 1 && !played.logs) played.cards.push(played.cards[twin]);
        else played.cards.push(await this.playAlone(task, player, place, seating.seatsOf(place), played.logs?.[place]));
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
    logs: TurnLog[] | undefined,
  ): Promise<FinalCards> {
    const { host } = this;
    const { first, count } = task;
    const began = host.now;
    host.heartbeat.agent = player.agent;
    const cards = new FinalCards(count * seats.length, this.lastCards[place]);
    this.lastCards[place] = cards;
    for (const [run, seat] of seats.entries()) {
      player.decisions +=
        (await player.asker.playAlone?.({ seat: seat + 1, first, count }, cards, run * count, logs?.[run])) ?? 0;
    }
    player.seconds = host.now - began;
    return cards;
  }

  /** A whole batch has failed on the fast path. The driver plays the task again, to find the first view that fails. */
  private async findFailingView(task: Task, error: AgentFault): Promise<Played> {
    const { fault } = error;
    const isLocated = fault.game !== null && task.seats.length === 1;
    if (fault.kind === "cannot-load" || isLocated) throw error;
    const again = await this.driven(task, await this.roster.seat(task.seats));
    // Every view passed this time, so a batch that was late was only slow.
    if (fault.kind === "timeout") return again;
    throw fault.game === null ? failedInBatch(this.host.setup, error, task) : error;
  }

  private newLogs(task: Task, seating: Seating): TurnLog[][] | undefined {
    const { review, perMove } = this.host.setup;
    if (!perMove && (!review || this.reviewsWins(task))) return undefined;
    return task.seats.map((_, place) => seating.seatsOf(place).map(() => new TurnLog(this.host.tables, task.count)));
  }

  private side({ agent, decisions, seconds, slips }: SeatPlayer, cards: FinalCards, recall?: Recall): Side {
    const { host } = this;
    const conduct = this.roster.conduct(agent);
    if (recall) addConduct(conduct, recall.conduct);
    return {
      decisions,
      seconds,
      ...slips,
      ...sideOf(host.tables, cards, host.setup.perGame),
      ...conduct,
      tableSeconds: host.takeTableSeconds(agent),
    };
  }
}
