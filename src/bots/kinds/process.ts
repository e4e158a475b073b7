/** A user's program, which is asked about a batch of views in each line of JSON. */

import type { DealtGame } from "../../engine/game.js";
import { batchSizeOf } from "../../job/job.js";
import type { AgentHost } from "../host.js";
import type { LoadedAgent, SeatOptions } from "../loaded-agent.js";
import { programRemembers } from "../memory.js";
import { parseReply, RequestWriter, type Serving, servingIn } from "../protocol.js";
import { type Asker, type SeatPlayer, Unreadable } from "../seat-player.js";
import { AS_ACTION } from "./view.js";

class LineAsker implements Asker {
  readonly batchSize: number;
  readonly ruling = AS_ACTION;
  private readonly requests: RequestWriter;

  constructor(
    private readonly host: AgentHost,
    agent: number,
    readonly remembers: boolean,
    private readonly options: SeatOptions,
    private readonly onServed: (serving: Serving) => Promise<LoadedAgent>,
  ) {
    const { agents } = host.setup;
    const { params = agents[agent].params, opponents = [], place = 0 } = options;
    // If every agent of the lineup is in this game, a game's number and seat already make its id unique.
    const pairing = opponents.length + 1 === agents.length ? "" : opponents.map((other) => `:${other + 1}`).join("");
    this.requests = new RequestWriter(opponents.includes(agent) ? `:place${place + 1}` : pairing, params);
    this.batchSize = batchSizeOf(host.setup);
  }

  startBatch(): void {
    this.requests.startBatch();
  }

  async play(games: readonly DealtGame[], seat: SeatPlayer): Promise<void> {
    const { host } = this;
    const began = host.now;
    const reply = await host.askOutside(seat.agent, { bytes: this.requests.line(games, seat), views: games.length });
    if ("fault" in reply) throw host.batchFault(seat.agent, games, reply.fault);
    const serving = servingIn(reply.line);
    if (serving) {
      const served = await this.onServed(serving);
      seat.askWith(await served.askerFor(this.options));
      return seat.play(games);
    }
    const actions = parseReply(reply.line, games.length);
    const seconds = reply.started ? 0 : host.now - began;
    if (Array.isArray(actions)) return seat.answerAll(games, actions, seconds);
    if (!host.setup.forgive) throw host.batchFault(seat.agent, games, actions);
    // Its real reply may yet follow a stray line, and must not pass for the next.
    if (!reply.line.startsWith('{"actions"')) host.stale.add(seat.agent);
    if (games.length === 1) return seat.answer(games[0], new Unreadable(actions.message, reply.line), seconds);
    // Only the views that get a bad line by themselves are to blame, whatever else was in their batch.
    for (const game of games) await this.play([game], seat);
  }
}

/**
 * A program tells only in its first reply whether it is served, and must not be asked anything but a real view. So its
 * first view completes its loading, and `onServed` then gives the agent that takes its place.
 */
export function processAgent(
  host: AgentHost,
  agent: number,
  onServed: (serving: Serving) => Promise<LoadedAgent>,
): LoadedAgent {
  const remembers = programRemembers(host.setup, host.setup.agents[agent]);
  return { askerFor: (options) => new LineAsker(host, agent, remembers, options, onServed) };
}
