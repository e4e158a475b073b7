/** A user's module, which is asked about one view at a time. It may hang, or leave timers behind. */

import type { AgentFactory, AgentSetup } from "../../agents/setup.js";
import { setupsFor } from "../../agents/setup.js";
import { IllegalMoveError } from "../../common/errors.js";
import { quote } from "../../common/text.js";
import type { Agent } from "../../engine/agent.js";
import { agentRandom } from "../../engine/deal.js";
import { isThenable, oneByOne, type Player } from "../../engine/driver.js";
import type { DealtGame } from "../../engine/game.js";
import { isKeep } from "../../engine/moves.js";
import { isReadable, moveOfAnswer } from "../../notation/actions.js";
import type { AgentHost } from "../host.js";
import type { LoadedAgent } from "../loaded-agent.js";
import { moduleRemembers } from "../memory.js";
import { type Asker, type Ruling, type SeatPlayer, Unreadable } from "../seat-player.js";
import type { StrayErrors } from "../stray-errors.js";

export const AS_ACTION: Ruling = (game, action) => {
  try {
    return moveOfAnswer(game.tables, game, action);
  } catch (error) {
    if (action instanceof Unreadable) throw action;
    throw error instanceof IllegalMoveError && !isReadable(game.tables, game, action)
      ? new Unreadable(error.message, action)
      : error;
  }
};

/** What is known of a module on this thread. */
interface Habits {
  /** Whether its `decide` returns promises. */
  waits?: boolean;
  remembers: boolean;
}

class ViewAsker implements Asker {
  readonly ruling = AS_ACTION;
  private byGame: Agent[] = [];
  private firstGame = 0;
  private turns: Player | undefined;
  /** Its batch was made before anyone knew whether the module waits. */
  private readonly hopeful: boolean;
  /** The games whose answers are awaited, the oldest first. */
  private readonly awaited = new Set<DealtGame>();
  private secondsWaited = 0;

  constructor(
    private readonly host: AgentHost,
    private readonly factory: AgentFactory,
    private readonly setupWith: (random: () => number) => AgentSetup,
    private readonly habits: Habits,
  ) {
    this.hopeful = this.batchSize > 1 && habits.waits === undefined;
  }

  get batchSize(): number {
    return this.habits.waits !== false ? (this.host.setup.overlap ?? 1) : 1;
  }

  get remembers(): boolean {
    return this.habits.remembers;
  }

  startBatch(firstGame: number): void {
    this.firstGame = firstGame;
    this.byGame = [];
  }

  play(games: readonly DealtGame[], seat: SeatPlayer): void | Promise<void> {
    this.turns ??= oneByOne((game) => this.askTurn(game, seat));
    if (games.length === 1) return this.turns(games);
    if (this.batchSize > 1) return this.askAtOnce(games, seat);
    // A module that answers at once may keep its game in a global, so it finishes one before it sees the next.
    return this.turns(this.hopeful ? games.slice(0, 1) : games);
  }

  /** Plays a turn of every game, with the waits overlapping. The fault of the lowest game stands for all. */
  private async askAtOnce([first, ...rest]: readonly DealtGame[], seat: SeatPlayer): Promise<void> {
    const began = this.host.now;
    const playTurn = async (game: DealtGame): Promise<void> => {
      const { card } = game;
      for (const { turns } = card; card.turns === turns; ) await this.askTurn(game, seat);
    };
    this.secondsWaited = 0;
    // The first answer tells whether it waits at all.
    const turns = [playTurn(first)];
    if (this.habits.waits) turns.push(...rest.map(playTurn));
    const failed = (await Promise.allSettled(turns)).find((turn) => turn.status === "rejected");
    seat.overhead -= Math.max(0, this.secondsWaited - (this.host.now - began));
    if (failed) throw failed.reason;
  }

  /** While any answer is awaited, the watchdog sees the oldest question. */
  private leave(): void {
    const { heartbeat } = this.host;
    heartbeat.leave();
    if (this.awaited.size === 0) return;
    heartbeat.enter([...this.awaited][0]);
    heartbeat.activity = "awaited";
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
    heartbeat.enter(game);
    const agent = this.byGame[game.number - this.firstGame] ?? this.create(game, seat);
    const began = seat.onAnswer ? this.host.now : 0;
    let action: unknown;
    try {
      action = agent.decide(seat.view(game));
    } catch (error) {
      seat.threw(game, error);
    }
    this.habits.waits ??= isThenable(action);
    if (isThenable(action) || seat.tracing) return this.wait(game, seat, action, began);
    seat.answer(game, action, began && this.host.now - began);
    this.leave();
  }

  private async wait(game: DealtGame, seat: SeatPlayer, pending: unknown, asked: number): Promise<void> {
    const { heartbeat } = this.host;
    const strays = this.host.strays as StrayErrors;
    const began = this.host.now;
    this.awaited.add(game);
    heartbeat.activity = "awaited";
    try {
      const action = await new Promise((resolve, reject) => {
        strays.onError = reject;
        Promise.resolve(pending).then(resolve, reject);
      }).catch((error) => seat.threw(game, error));
      this.secondsWaited += this.host.now - began;
      if (seat.tracing) {
        heartbeat.activity = "unwatched";
        const stray = await strays.settle();
        if (stray) seat.threw(game, stray.error);
        heartbeat.enter(game);
      }
      seat.answer(game, action, this.host.now - (asked || began));
    } finally {
      this.awaited.delete(game);
      this.leave();
    }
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
  const habits: Habits = { remembers: moduleRemembers(factory, spec) };
  return {
    conduct: () => ({ waits: habits.waits }),
    askerFor({ params = spec.params }) {
      const setupWith = setupsFor(host.solver, params, (given) => host.paramsFor(agent, given));
      return new ViewAsker(host, factory, setupWith, habits);
    },
  };
}
