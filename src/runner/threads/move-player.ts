/** Makes an agent's moves in games that are run elsewhere: against people, in a replay, or for a module that plays apart. */

import type { Answer } from "../../analysis/answers.js";
import type { Roster } from "../../bots/roster.js";
import type { SeatPlayer } from "../../bots/seat-player.js";
import type { MoveRequest, MoveResult } from "../../bots/task.js";
import { DealtGame } from "../../engine/game.js";
import { isKeep } from "../../engine/moves.js";

export class MovePlayer {
  /** By agent and seat. */
  private readonly players = new Map<string, SeatPlayer>();
  /** It lasts the turn, so that the views of one turn share their cards, as they do in a run. */
  private game!: DealtGame;

  constructor(private readonly roster: Roster) {}

  async play(request: MoveRequest): Promise<MoveResult> {
    const { host } = this.roster;
    const player = await this.playerFor(request);
    const { number, rollsLeft } = request.game;
    if (request.fresh || rollsLeft === host.tables.rerolls || number !== this.game.number)
      this.game = DealtGame.restore(host.tables, host.dealer, request.game);
    const { game } = this;
    const { refused, wholeTurn } = request;
    if (refused && !player.refusalIn(game)) player.take(game, { refused, seconds: 0 });
    const answers: Answer[] = [];
    player.onAnswer = (_game, _seat, all) => answers.push(all[all.length - 1]);
    const began = host.now;
    do await player.play([game]);
    while (player.refusalIn(game) || (wholeTurn && isKeep(game.lastMove)));
    const remembers = Boolean(player.asker.remembers);
    return { answers, seconds: host.now - began, conduct: this.roster.conduct(player.agent), remembers };
  }

  private async playerFor({ seats, game, fresh }: MoveRequest): Promise<SeatPlayer> {
    const key = `${seats[0].agent} ${game.seat}`;
    const known = this.players.get(key);
    if (known && !fresh) return known;
    const [player] = await this.roster.seat(seats);
    player.tracing = true;
    player.startBatch(game.number);
    this.players.set(key, player);
    return player;
  }
}
