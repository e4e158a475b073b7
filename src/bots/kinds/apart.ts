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
    const ask = async (game: DealtGame, seat: SeatPlayer): Promise<void> => {
      const began = host.now;
      // Answers that may be logged come one move at a time.
      const asked = { game: game.snapshot(), refused: seat.refusalIn(game), fresh, wholeTurn: !seat.onAnswer };
      const reply = await host.askApart({ seats: [{ agent, params }], ...asked });
      fresh = false;
      if ("fault" in reply) throw host.fault(agent, reply.fault);
      seat.overhead += host.now - began - reply.seconds;
      this.seen = reply.conduct;
      asker.remembers = reply.remembers;
      for (const answer of reply.answers) seat.take(game, answer);
    };
    const asker = {
      batchSize: 1,
      remembers: true,
      ruling: (_: DealtGame, move: unknown) => move as number,
      startBatch() {
        fresh = true;
      },
      async play(games: readonly DealtGame[], seat: SeatPlayer) {
        for (const game of games) {
          const { card } = game;
          for (const { turns } = card; card.turns === turns; ) await ask(game, seat);
        }
      },
    };
    return asker;
  }

  conduct(): Partial<Conduct> {
    return { ...this.seen, playedApart: true };
  }
}
