/** Plays a task move by move through the driver, which takes any kinds of agent. */

import { MustPlayApart } from "../../bots/globals.js";
import type { AgentHost } from "../../bots/host.js";
import type { SeatPlayer } from "../../bots/seat-player.js";
import { describeStray } from "../../bots/stray-errors.js";
import { modulesOf, type Task } from "../../bots/task.js";
import type { Player } from "../../engine/driver.js";
import { drive } from "../../engine/driver.js";
import { FinalCards } from "../../engine/final-cards.js";
import { DealtGame } from "../../engine/game.js";
import { Seating } from "../../engine/seating.js";
import type { Fault } from "../../job/fault.js";
import { AgentFault } from "../../job/fault.js";
import type { SlowGames } from "../../store/slow-games.js";
import { KeptGames } from "./kept-games.js";
import { Pace } from "./pace.js";

export function failedInBatch(agent: number, fault: Fault, first: number, last: number): AgentFault {
  // Text that is no reply has nothing to do with the size of a batch.
  const mayBeSize = fault.kind !== "malformed-reply" || /"actions"/.test(fault.answer?.replaceAll("\\", "") ?? "");
  const outcome = mayBeSize
    ? "which all pass alone; try a smaller --batch-size"
    : "which passed when they were played again, so it does this only now and then";
  const message = `${fault.message} This was in a batch of games ${first} to ${last}, ${outcome}.`;
  return new AgentFault(agent, { ...fault, message, game: first });
}

export function inSlowBatch(error: AgentFault, first: number, last: number): AgentFault {
  const { agent, fault } = error;
  if (fault.game !== null) return error;
  const message = `${fault.message} This was in a batch of games ${first} to ${last}, which a slow bot is not asked about again.`;
  return new AgentFault(agent, { ...fault, message, game: first });
}

/** Hears of a finished game. `at` counts the deals of the first rotation, then those of the second, and so on. */
type OnGame = (game: DealtGame, at: number) => void;

export class DrivenGames {
  /** By seat of the task, in the order of `Side.scores`. */
  private readonly cards: FinalCards[];
  private readonly seating: Seating;
  /** By place: what makes its moves. */
  private readonly movers: Player[];
  /** Timing a player costs as much as a quick move. So one player is not timed, and gets the time that is left over. */
  private readonly untimed: SeatPlayer | undefined;
  /** The one being played. */
  private rotation = 0;
  private readonly pace: Pace;
  private readonly kept: KeptGames | undefined;

  constructor(
    private readonly host: AgentHost,
    private readonly deals: Pick<Task, "first" | "count" | "slow">,
    private readonly players: readonly SeatPlayer[],
    private readonly onGame?: OnGame,
    slowGames?: SlowGames,
  ) {
    this.seating = new Seating(players.map(({ agent }) => agent));
    this.cards = players.map(() => new FinalCards(deals.count * this.seating.rotations));
    this.untimed = players.length === 1 ? players[0] : players.findLast(({ asker }) => asker.instant);
    this.movers = players.map((player) => (player === this.untimed ? player.play : player.playTimed));
    this.pace = new Pace(host, players, this.untimed, deals.slow);
    const kept = slowGames && new KeptGames(slowGames, this.pace, this.seating, () => this.rotation);
    this.kept = kept;
    // Watching for the end of each game costs a little, which is not worth it for agents that are known to be quick.
    if (kept && deals.slow !== false) this.movers = this.movers.map((mover) => kept.watching(mover));
  }

  /** Gives each player's cards, and leaves its decisions and its time with the player. */
  async play(): Promise<FinalCards[]> {
    const { host, players } = this;
    let failure: AgentFault | undefined;
    try {
      await this.playAll();
    } catch (error) {
      if (!(error instanceof AgentFault)) throw error;
      failure = error;
      if (players.length > 2) failure.fault.rotation = this.rotation;
    }
    const slow = this.pace.isSlow();
    this.pace.settle();
    const stray = await host.strays?.settle();
    if (stray) await this.trace(stray.error, slow ? 0 : failure?.fault.game);
    if (failure) throw failure;
    return this.cards;
  }

  /** A timer or a promise has thrown. This plays the games again, move by move, up to `failedGame`, to find the move that left it behind. */
  private async trace(error: unknown, failedGame?: number | null): Promise<never> {
    const { host } = this;
    const { first, count } = this.deals;
    const [module, other] = modulesOf(host.setup);
    if (other !== undefined) throw new MustPlayApart();
    for (const player of this.players) player.tracing = true;
    for (let game = first; game <= (failedGame ?? first + count - 1); game++) await this.playDeals(game, 1);
    throw host.fault(module, { kind: "throws", message: describeStray(error), game: null });
  }

  private async playAll(): Promise<void> {
    const { first, count } = this.deals;
    const size = Math.max(...this.players.map(({ asker }) => asker.batchSize));
    for (let game = first; game < first + count; game += size) {
      const games = Math.min(size, first + count - game);
      const pending = games === 1 ? this.playDeals(game, 1) : this.playBatch(game, games);
      if (pending) await pending;
    }
  }

  /** When a batch fails, its games are played one at a time, which finds the first view that fails. A slow agent is spared that. */
  private async playBatch(first: number, count: number): Promise<void> {
    const before = this.players.map(({ decisions, slips }) => ({ decisions, slips: { ...slips } }));
    try {
      await this.playDeals(first, count);
    } catch (error) {
      if (!(error instanceof AgentFault) || error.fault.kind === "cannot-load") throw error;
      const { fault } = error;
      if (this.deals.slow || (fault.kind !== "timeout" && this.pace.isSlow()))
        throw inSlowBatch(error, first, first + count - 1);
      for (const [place, player] of this.players.entries()) {
        this.host.stale.add(player.agent);
        Object.assign(player, before[place]);
      }
      const last = fault.game ?? first + count - 1;
      for (let game = first; game <= last; game++) await this.playDeals(game, 1);
      if (fault.game !== null) throw error;
      // Every move was in time on its own, so the batch was only slow.
      if (fault.kind !== "timeout") throw failedInBatch(error.agent, fault, first, last);
    }
  }

  /** Plays these deals in this rotation and all later ones. It makes a promise only where a player has to be waited for. */
  private playDeals(first: number, count: number, rotation = 0): void | Promise<void> {
    if (rotation === this.seating.rotations) return;
    const { host, players } = this;
    const games: DealtGame[] = [];
    for (let number = first; number < first + count; number++) {
      games.push(new DealtGame(host.tables, host.dealer, number, players.length));
    }
    for (const player of players) player.startBatch(first);
    this.rotation = rotation;
    for (const game of games) this.kept?.restore(game);
    const pending = drive(games, this.moverOf);
    const goOn = (): void | Promise<void> => {
      for (const game of games) this.keep(game, rotation);
      return this.playDeals(first, count, rotation + 1);
    };
    return pending ? pending.then(goOn) : goOn();
  }

  private readonly moverOf = ({ number, seat }: DealtGame): Player =>
    this.movers[this.seating.placeAt(number, this.rotation, seat - 1)];

  private keep(game: DealtGame, rotation: number): void {
    const { first, count } = this.deals;
    const { seating } = this;
    const deal = game.number - first;
    for (let seat = 0; seat < game.cards.length; seat++)
      this.cards[seating.placeAt(game.number, rotation, seat)].set(
        seating.runOf(seat) * count + deal,
        game.cards[seat],
      );
    this.onGame?.(game, rotation * count + deal);
  }
}
