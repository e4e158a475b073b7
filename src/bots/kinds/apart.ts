/** A module that plays apart: it is loaded in a process of its own, and asked for a turn at a time. */

import type { Conduct } from "../../analysis/played.js";
import type { DealtGame } from "../../engine/game.js";
import type { AgentHost } from "../host.js";
import type { LoadedAgent, SeatOptions } from "../loaded-agent.js";
import type { Asker, SeatPlayer } from "../seat-player.js";

export class ApartAgent implements LoadedAgent {
  private seen: Partial<Conduct> = {};

  constructor(
    private readonly host: AgentHost,
    private readonly agent: number,
  ) {}

  /** It plays one game at a time, since a module may keep the state of its game in a global. */
  askerFor({ params }: SeatOptions): Asker {
    const { host, agent } = this;
    let fresh = true;
    const playTurn = async (game: DealtGame, seat: SeatPlayer): Promise<void> => {
      const began = host.now;
      const reply = await host.askApart({ seats: [{ agent, params }], game: game.snapshot(), fresh, wholeTurn: true });
      fresh = false;
      if ("fault" in reply) throw host.fault(agent, reply.fault);
      seat.overhead += host.now - began - reply.seconds;
      this.seen = reply.conduct;
      seat.countSlips(game, reply.slips);
      for (const move of reply.moves) seat.answer(game, move);
    };
    return {
      batchSize: 1,
      ruling: (_, move) => move as number,
      startBatch() {
        fresh = true;
      },
      async play(games, seat) {
        for (const game of games) await playTurn(game, seat);
      },
    };
  }

  conduct(): Partial<Conduct> {
    return { ...this.seen, playedApart: true };
  }
}
