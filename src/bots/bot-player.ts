import type { Params } from "../agents/declaration.js";
import type { AgentFactory } from "../agents/setup.js";
import { type AgentSetup, setupsFor } from "../agents/setup.js";
import { IllegalMoveError, RunError } from "../common/errors.js";
import { quote } from "../common/text.js";
import type { Agent } from "../engine/agent.js";
import { agentRandom } from "../engine/deal.js";
import { isThenable, oneByOne, type Player } from "../engine/driver.js";
import type { DealtGame } from "../engine/game.js";
import { actionOf, isKeep, looksLikeAction, moveOf } from "../engine/moves.js";
import { ILLEGAL, numberedMove } from "../gym/numbered-actions.js";
import type { Fault } from "../job/fault.js";
import { AgentFault, type FailureKind, placeOf } from "../job/fault.js";
import { isProcess } from "../job/job.js";
import { type Direct, directFor } from "./direct-player.js";
import type { AgentHost } from "./host.js";
import { describeThrown } from "./module.js";
import { faultOf, type PolicyGames } from "./policy-games.js";
import { parseReply, RequestWriter, servingIn } from "./protocol.js";
import { IsServed } from "./served.js";
import type { StrayErrors } from "./stray-errors.js";

/** What a search puts in place of an agent's own parameters, factory or moves. */
export interface Tried {
  params?: Params;
  factory?: AgentFactory;
  /** Gives the move to make, once the agent has answered with a legal one. */
  overrule?(game: DealtGame, answer: number): number;
}

/** One agent's seat in a batch of games. It turns whatever the agent does wrong into a fault. */
export class BotPlayer {
  readonly player: Player;
  decisions = 0;
  /** Whether its turns are timed. If not, it is charged with all of a task's time that its opponent is not. */
  readonly clocked: boolean;
  seconds = 0;
  /** Makes one move at a time, and waits after each for the timers and promises that it left behind, so that an error is traced to its move. */
  tracing = false;
  private readonly requests: RequestWriter;
  private readonly watched: boolean;
  private readonly setup: (random: () => number) => AgentSetup;
  /** The agent that was made for each game of the batch. */
  private agents: Agent[] = [];
  private movers: ReturnType<Direct>[] = [];
  private firstGame = 0;

  constructor(
    private readonly host: AgentHost,
    readonly agent: number,
    opponent?: number,
    private readonly tried: Tried = {},
  ) {
    const spec = host.job.agents[agent];
    const { params = spec.params } = tried;
    this.requests = new RequestWriter(
      opponent === undefined || host.job.agents.length <= 2 ? "" : `:${opponent + 1}`,
      params,
    );
    this.watched = spec.kind === "module";
    this.setup = setupsFor(host.solver, params, (given) => host.paramsFor(agent, given));
    const policy = host.servedPolicy(agent)?.policyGames(params);
    const asked: Player = (games) => (policy ? this.askPolicy(policy, games) : this.askProcess(games));
    const direct = !tried.factory && !tried.overrule && directFor(host, agent);
    const own = oneByOne((game) => (direct && !this.tracing ? this.playTurn(game, direct) : this.askTurn(game)));
    const player = isProcess(spec) && !host.strategy(agent) ? asked : own;
    this.clocked = opponent !== undefined && (!direct || (directFor(host, opponent) !== undefined && agent < opponent));
    this.player = this.clocked ? (games) => this.timed(player, games) : player;
  }

  startBatch(firstGame: number): void {
    this.firstGame = firstGame;
    this.agents = [];
    this.movers = [];
    this.requests.startBatch();
  }

  private timed(player: Player, games: readonly DealtGame[]): void | Promise<void> {
    const { host, decisions } = this;
    const began = host.now;
    host.heartbeat.agent = this.agent;
    const pending = player(games);
    return pending ? pending.then(() => this.stopClock(began, decisions)) : this.stopClock(began, decisions);
  }

  private stopClock(began: number, decisionsBefore: number): void {
    this.seconds += this.host.now - began;
    // Looking is too slow for every move, and a bot that patches the built-in objects does so at once.
    if (decisionsBefore < 3 && this.watched) this.host.globals.look(this.agent);
  }

  private playTurn(game: DealtGame, direct: Direct): void {
    this.host.heartbeat.agent = this.agent;
    this.movers[game.number - this.firstGame] ??= direct(game);
    const mover = this.movers[game.number - this.firstGame];
    for (let move = 0; isKeep(move); this.decisions++) {
      move = mover(game);
      game.apply(move);
    }
  }

  /** Goes on to the end of the turn, for as long as the agent answers at once. Reading a clock costs as much as a move. */
  private askTurn(game: DealtGame): void | Promise<void> {
    for (;;) {
      const pending = this.ask(game);
      if (pending || this.tracing || !isKeep(game.moves[game.moves.length - 1])) return pending;
    }
  }

  private ask(game: DealtGame): void | Promise<void> {
    const { host } = this;

    if (this.watched) host.heartbeat.enter(game);
    let action: unknown;
    try {
      action = (this.agents[game.number - this.firstGame] ?? this.create(game)).decide(game.view());
    } catch (error) {
      this.threw(game, error);
    }
    return isThenable(action) || (this.tracing && this.watched) ? this.wait(game, action) : this.answer(game, action);
  }

  private async wait(game: DealtGame, pending: unknown): Promise<void> {
    const { heartbeat } = this.host;
    const strays = this.host.strays as StrayErrors;
    heartbeat.stage = "awaited";
    const action = await new Promise((resolve, reject) => {
      strays.onError = reject;
      Promise.resolve(pending).then(resolve, reject);
    }).catch((error) => this.threw(game, error));
    if (this.tracing) {
      heartbeat.stage = "unwatched";
      const stray = await strays.settle();
      if (stray) this.threw(game, stray.error);
      heartbeat.enter(game);
    }
    this.answer(game, action);
  }

  private create(game: DealtGame): Agent {
    const random = agentRandom(game.dealer.seed, game.number, game.seat);
    const agent = (this.tried.factory ?? this.host.factory(this.agent))(this.setup(random));
    if (typeof agent?.decide !== "function") {
      throw new NoAgent(
        `Its default export must return { decide(view) }, not ${isThenable(agent) ? "a promise" : quote(agent)}.`,
      );
    }
    this.agents[game.number - this.firstGame] = agent;
    return agent;
  }

  private answer(game: DealtGame, action: unknown): void {
    // Reading the action can run the bot's code, so its clock stops only afterwards.
    this.step(game, action);
    this.host.heartbeat.leave();
  }

  private async askProcess(games: readonly DealtGame[]): Promise<void> {
    const { host, agent } = this;
    const reply = await host.askProcess(agent, { bytes: this.requests.line(games), views: games.length });
    const serving = "line" in reply && servingIn(reply.line);
    if (serving) throw new IsServed(agent, serving);
    const actions = "fault" in reply ? reply.fault : parseReply(reply.line, games.length);
    if (!Array.isArray(actions)) throw this.failedOn(games, actions);
    for (const [index, game] of games.entries()) this.step(game, actions[index]);
  }

  private async askPolicy(policy: PolicyGames, games: readonly DealtGame[]): Promise<void> {
    const actions = await policy.actionsFor(games).catch((error) => {
      throw error instanceof AgentFault ? this.failedOn(games, error.fault) : error;
    });
    for (const [index, game] of games.entries()) {
      const move = numberedMove(game.tables, game.sheet, game.roll, game.rollsLeft, actions[index]);
      if (move === ILLEGAL) throw this.host.fault(this.agent, faultOf(game, actions[index]));
      this.step(game, actionOf(game.tables, move));
    }
  }

  private failedOn(games: readonly DealtGame[], fault: Omit<Fault, "game">): AgentFault {
    const located = games.length === 1 && fault.kind !== "cannot-load";
    return this.host.fault(this.agent, { ...fault, ...placeOf(located ? games[0].view() : undefined) });
  }

  private step(game: DealtGame, action: unknown): void {
    this.decisions++;
    const { overrule } = this.tried;
    try {
      if (overrule) game.apply(overrule(game, moveOf(game.tables, game, action)));
      else game.step(action);
    } catch (error) {
      if (!(error instanceof IllegalMoveError)) this.threw(game, error);
      this.fail(game, looksLikeAction(action) ? "illegal-move" : "malformed-reply", error.message, quote(action));
    }
  }

  private threw(game: DealtGame, error: unknown): never {
    if (error instanceof RunError) throw error;
    if (error instanceof NoAgent) this.fail(game, "cannot-load", error.message);
    this.fail(game, "throws", describeThrown(error));
  }

  private fail(game: DealtGame, kind: FailureKind, message: string, answer?: string): never {
    // The bot may have written to its view, so the position is read from the game itself.
    const place = placeOf({ ...game.view(), ...game.card.standing(game.seat) });
    throw this.host.fault(this.agent, { kind, message, ...place, ...(answer && { answer }) });
  }
}

class NoAgent extends Error {}
