/** A user's program, which is asked about a batch of views in each line of JSON. */

import type { DealtGame } from "../../engine/game.js";
import type { AgentHost } from "../host.js";
import type { LoadedAgent, SeatOptions } from "../loaded-agent.js";
import { parseReply, RequestWriter, type Serving, servingIn } from "../protocol.js";
import type { Asker, SeatPlayer } from "../seat-player.js";
import { AS_ACTION } from "./view.js";

class LineAsker implements Asker {
  readonly batchSize: number;
  readonly ruling = AS_ACTION;
  private readonly requests: RequestWriter;

  constructor(
    private readonly host: AgentHost,
    agent: number,
    private readonly options: SeatOptions,
    private readonly onServed: (serving: Serving) => Promise<LoadedAgent>,
  ) {
    const { agents, batchSize } = host.setup;
    const { params = agents[agent].params, opponents = [], place = 0 } = options;
    // If every agent of the lineup is in this game, a game's number and seat already make its id unique.
    const pairing = opponents.length + 1 === agents.length ? "" : opponents.map((other) => `:${other + 1}`).join("");
    this.requests = new RequestWriter(opponents.includes(agent) ? `:place${place + 1}` : pairing, params);
    this.batchSize = batchSize;
  }

  startBatch(): void {
    this.requests.startBatch();
  }

  async play(games: readonly DealtGame[], seat: SeatPlayer): Promise<void> {
    const { host } = this;
    const reply = await host.askOutside(seat.agent, { bytes: this.requests.line(games), views: games.length });
    if ("fault" in reply) throw host.batchFault(seat.agent, games, reply.fault);
    const serving = servingIn(reply.line);
    if (serving) {
      const served = await this.onServed(serving);
      seat.askWith(await served.askerFor(this.options));
      return seat.play(games);
    }
    const actions = parseReply(reply.line, games.length);
    for (const [at, game] of games.entries()) {
      if (Array.isArray(actions)) seat.answer(game, actions[at]);
      else if (!seat.forgives(game, reply.line, actions.message)) throw host.batchFault(seat.agent, games, actions);
    }
  }
}

/**
 * A program tells only in its first reply whether it is served, and must not be asked anything but a real view. So its
 * first view completes its loading, and `onServed` then gives the agent that takes its place.
 */
export const processAgent = (
  host: AgentHost,
  agent: number,
  onServed: (serving: Serving) => Promise<LoadedAgent>,
): LoadedAgent => ({ askerFor: (options) => new LineAsker(host, agent, options, onServed) });
