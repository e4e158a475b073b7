/** An agent that is asked about one view at a time: a user's module, or a built-in agent that has no table. */

import type { AgentFactory, AgentSetup } from "../../agents/setup.js";
import { setupsFor } from "../../agents/setup.js";
import { quote } from "../../common/text.js";
import type { Agent } from "../../engine/agent.js";
import { agentRandom } from "../../engine/deal.js";
import { isThenable, oneByOne, type Player } from "../../engine/driver.js";
import type { DealtGame } from "../../engine/game.js";
import { isKeep, moveOf } from "../../engine/moves.js";
import type { AgentHost } from "../host.js";
import type { LoadedAgent } from "../loaded-agent.js";
import type { Asker, Ruling, SeatPlayer } from "../seat-player.js";
import type { StrayErrors } from "../stray-errors.js";

export const AS_ACTION: Ruling = (game, action) => moveOf(game.tables, game, action);

class ViewAsker implements Asker {
  readonly batchSize = 1;
  readonly ruling = AS_ACTION;
  private byGame: Agent[] = [];
  private firstGame = 0;
  private turns: Player | undefined;

  constructor(
    private readonly host: AgentHost,
    private readonly factory: AgentFactory,
    private readonly setupWith: (random: () => number) => AgentSetup,
    /** It is a user's code, which may hang or leave timers behind. */
    private readonly watched: boolean,
  ) {}

  startBatch(firstGame: number): void {
    this.firstGame = firstGame;
    this.byGame = [];
  }

  play(games: readonly DealtGame[], seat: SeatPlayer): void | Promise<void> {
    this.turns ??= oneByOne((game) => this.askTurn(game, seat));
    return this.turns(games);
  }

  /** Goes on to the end of the turn while the agent answers at once, because timing each move would cost as much as the move. */
  private askTurn(game: DealtGame, seat: SeatPlayer): void | Promise<void> {
    for (;;) {
      const pending = this.ask(game, seat);
      if (pending || seat.tracing || !isKeep(game.lastMove)) return pending;
    }
  }

  private ask(game: DealtGame, seat: SeatPlayer): void | Promise<void> {
    const { heartbeat } = this.host;
    if (this.watched) heartbeat.enter(game);
    const agent = this.byGame[game.number - this.firstGame] ?? this.create(game, seat);
    let action: unknown;
    try {
      action = agent.decide(game.view());
    } catch (error) {
      seat.threw(game, error);
    }
    if (isThenable(action) || (seat.tracing && this.watched)) return this.wait(game, seat, action);
    seat.answer(game, action);
    heartbeat.leave();
  }

  private async wait(game: DealtGame, seat: SeatPlayer, pending: unknown): Promise<void> {
    const { heartbeat } = this.host;
    const strays = this.host.strays as StrayErrors;
    heartbeat.activity = "awaited";
    const action = await new Promise((resolve, reject) => {
      strays.onError = reject;
      Promise.resolve(pending).then(resolve, reject);
    }).catch((error) => seat.threw(game, error));
    if (seat.tracing) {
      heartbeat.activity = "unwatched";
      const stray = await strays.settle();
      if (stray) seat.threw(game, stray.error);
      heartbeat.enter(game);
    }
    seat.answer(game, action);
    heartbeat.leave();
  }

  private create(game: DealtGame, seat: SeatPlayer): Agent {
    let agent: Agent;
    try {
      agent = this.factory(this.setupWith(agentRandom(game.dealer.seed, game.number, game.seat)));
    } catch (error) {
      seat.threw(game, error);
    }
    if (typeof agent?.decide !== "function") {
      const given = isThenable(agent) ? "a promise" : quote(agent);
      seat.fail(game, "cannot-load", `Its default export must return { decide(view) }, not ${given}.`);
    }
    this.byGame[game.number - this.firstGame] = agent;
    return agent;
  }
}

export function viewAgent(host: AgentHost, agent: number, factory: AgentFactory): LoadedAgent {
  const spec = host.setup.agents[agent];
  return {
    askerFor({ params = spec.params }) {
      const setupWith = setupsFor(host.solver, params, (given) => host.paramsFor(agent, given));
      return new ViewAsker(host, factory, setupWith, spec.kind === "module");
    },
  };
}
