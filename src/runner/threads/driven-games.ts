/** Plays a task move by move through the driver, which takes any kinds of agent. */

import { MustPlayApart } from "../../bots/globals.js";
import type { AgentHost } from "../../bots/host.js";
import type { Recall } from "../../bots/recall.js";
import type { SeatPlayer } from "../../bots/seat-player.js";
import { describeStray } from "../../bots/stray-errors.js";
import { modulesOf } from "../../bots/task.js";
import { sum } from "../../common/numbers.js";
import { option, phrase } from "../../common/phrase.js";
import type { Player } from "../../engine/driver.js";
import { drive } from "../../engine/driver.js";
import { FinalCards } from "../../engine/final-cards.js";
import { DealtGame } from "../../engine/game.js";
import { Seating } from "../../engine/seating.js";
import { AgentFault } from "../../job/fault.js";
import { type Deals, type Lineup, spelled } from "../../job/job.js";

export function failedInBatch(lineup: Lineup, { agent, fault }: AgentFault, { first, count }: Deals): AgentFault {
  // Text that is no reply has nothing to do with the size of a batch.
  const mayBeSize = fault.kind !== "malformed-reply" || /"actions"/.test(fault.answer?.replaceAll("\\", "") ?? "");
  const outcome = mayBeSize
    ? spelled(lineup, phrase`which all pass alone; try a smaller ${option("batchSize")}`)
    : "which passed when they were played again, so it does this only now and then";
  const message = `${fault.message} This was in a batch of games ${first} to ${first + count - 1}, ${outcome}.`;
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

  /** `recalls` is by place. */
  constructor(
    private readonly host: AgentHost,
    private readonly deals: Deals,
    private readonly players: readonly SeatPlayer[],
    private readonly onGame?: OnGame,
    recalls: readonly (Recall | undefined)[] = [],
  ) {
    this.seating = new Seating(players.map(({ agent }) => agent));
    this.cards = players.map(() => new FinalCards(deals.count * this.seating.rotations));
    this.untimed = players.length === 1 ? players[0] : players.findLast(({ asker }) => asker.instant);
    this.movers = players.map((player, place) => {
      const mover = player === this.untimed ? player.play : player.playTimed;
      return recalls[place]?.around(mover) ?? mover;
    });
  }

  /** Gives each player's cards, and leaves its decisions and its time with the player. */
  async play(): Promise<FinalCards[]> {
    const { host, players } = this;
    const began = host.now;
    let failure: AgentFault | undefined;
    try {
      await this.playAll();
    } catch (error) {
      if (!(error instanceof AgentFault)) throw error;
      failure = error;
      if (players.length > 2) failure.fault.rotation ??= this.rotation;
    }
    const counted = sum(players.map(({ seconds, overhead }) => seconds + overhead));
    if (this.untimed) this.untimed.seconds += Math.max(0, host.now - began - counted);
    const stray = await host.strays?.settle();
    if (stray) await this.trace(stray.error, failure?.fault.game);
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
    const all = this.players.map(({ asker }) => asker);
    // Our own agents take any batch, and a user's must not be given more games than it asked for.
    const askers = all.every(({ instant }) => instant) ? all : all.filter(({ instant }) => !instant);
    const size =
      askers.find(({ costly }) => costly)?.batchSize ?? Math.max(...askers.map(({ batchSize }) => batchSize));
    for (let game = first; game < first + count; game += size) {
      const games = Math.min(size, first + count - game);
      const pending = games === 1 ? this.playDeals(game, 1) : this.playBatch(game, games);
      if (pending) await pending;
    }
  }

  /** When a batch fails, its games are played one at a time, which finds the first view that fails. */
  private async playBatch(first: number, count: number): Promise<void> {
    const before = this.players.map(({ decisions, slips }) => ({ decisions, slips: { ...slips } }));
    try {
      await this.playDeals(first, count);
    } catch (error) {
      if (!(error instanceof AgentFault) || error.fault.kind === "cannot-load") throw error;
      const { fault } = error;
      if (this.players.length > 2) fault.rotation = this.rotation;
      // A language model's fault has its game already, and its server is not asked again at once.
      if (this.players.some(({ agent, asker }) => agent === error.agent && asker.costly)) throw error;
      for (const [place, player] of this.players.entries()) {
        this.host.stale.add(player.agent);
        Object.assign(player, before[place]);
      }
      for (let game = first; game < (fault.game ?? first + count); game++) await this.playDeals(game, 1);
      if (fault.game !== null) throw error;
      // Every move was in time on its own, so the batch was only slow.
      if (fault.kind !== "timeout") throw failedInBatch(this.host.setup, error, { first, count });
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
