/** One agent's seat in some games. It takes the agent's answers, and turns whatever is wrong with them into a fault. */

import { addSlips, type Slips } from "../analysis/played.js";
import { IllegalMoveError, RunError } from "../common/errors.js";
import { quote } from "../common/text.js";
import type { SeatDeals } from "../engine/deal.js";
import type { FinalCards } from "../engine/final-cards.js";
import type { DealtGame } from "../engine/game.js";
import type { TurnLog } from "../engine/turn-log.js";
import { type FailureKind, placeOf } from "../job/fault.js";
import { isReadable } from "../notation/actions.js";
import { forgive } from "./forgiving.js";
import type { AgentHost } from "./host.js";
import { describeThrown } from "./module.js";

/** Turns an agent's answer into the move to make, or throws an `IllegalMoveError`. */
export type Ruling = (game: DealtGame, answer: unknown) => number;

/** Changes an agent's moves, whatever kind of agent it is. */
export type Wrapper = (inner: Ruling) => Ruling;

/** How one kind of agent is asked for its moves. The kinds are in `kinds/`. */
export interface Asker {
  /** How many games it is asked about at once. */
  readonly batchSize: number;
  /** It is our own code, and moves in less time than reading a clock takes. */
  readonly instant?: boolean;
  /** Reads its answers. */
  readonly ruling: Ruling;
  /** Forgets the last games, and gets ready for those from this number on. */
  startBatch?(firstGame: number): void;
  /** Hands `seat.answer` at least one answer, and for no game more than a turn's. */
  play(games: readonly DealtGame[], seat: SeatPlayer): void | Promise<void>;
  /**
   * The fast path, for an agent that ignores the other cards. It plays the deals as if alone, puts the cards in `cards`
   * from `offset` on, and gives the number of its decisions.
   */
  playAlone?(deals: SeatDeals, cards: FinalCards, offset: number, log?: TurnLog): number | Promise<number>;
  /** The most games that the fast path takes at once, if it has a limit. */
  readonly batchSizeAlone?: number;
}

export class SeatPlayer {
  decisions = 0;
  seconds = 0;
  slips: Slips = {};
  /** The same by game, for those that had any. */
  readonly slipsIn = new WeakMap<DealtGame, Slips>();
  /** Seconds that it took to reach the agent, which are not in `seconds`. Waits that overlap make it negative. */
  overhead = 0;
  /** Makes one move at a time, and then waits for what the agent left running, so that an error is traced to its move. */
  tracing = false;
  asker!: Asker;
  private ruling!: Ruling;
  private firstGame = 0;

  constructor(
    private readonly host: AgentHost,
    readonly agent: number,
    asker: Asker,
    private readonly wrapper?: Wrapper,
  ) {
    this.askWith(asker);
  }

  /** Whether it can take the fast path. */
  get playsAlone(): boolean {
    return (
      this.asker.playAlone !== undefined &&
      this.wrapper === undefined &&
      (this.asker.instant || !this.host.setup.forgive)
    );
  }

  askWith(asker: Asker): void {
    this.asker = asker;
    this.ruling = this.wrapper ? this.wrapper(asker.ruling) : asker.ruling;
    asker.startBatch?.(this.firstGame);
  }

  startBatch(firstGame: number): void {
    this.firstGame = firstGame;
    this.asker.startBatch?.(firstGame);
  }

  readonly play = (games: readonly DealtGame[]): void | Promise<void> => {
    this.host.heartbeat.agent = this.agent;
    return this.asker.play(games, this);
  };

  /** As `play`, and adds the time to `seconds`. */
  readonly playTimed = (games: readonly DealtGame[]): void | Promise<void> => {
    const { decisions } = this;
    const began = this.host.now - this.overhead;
    const pending = this.play(games);
    return pending ? pending.then(() => this.stopClock(began, decisions)) : this.stopClock(began, decisions);
  };

  answer(game: DealtGame, answer: unknown): void {
    let move: number;
    try {
      move = this.ruling(game, answer);
    } catch (error) {
      // Reading an answer can run the bot's code, which may throw anything.
      if (!(error instanceof IllegalMoveError)) this.threw(game, error);
      if (this.forgives(game, answer, error.message)) return;
      const kind = isReadable(game.tables, game.sheet, answer) ? "illegal-move" : "malformed-reply";
      this.fail(game, kind, error.message, quote(answer));
    }
    this.make(game, move);
  }

  /** Takes a bad answer, if the run forgives those. The game then waits for another, or has had a random move. */
  forgives(game: DealtGame, answer: unknown, why: string): boolean {
    if (!this.host.setup.forgive) return false;
    const move = forgive(game, answer, why);
    this.countSlips(game, { badAnswers: 1, randomMoves: move === undefined ? 0 : 1 });
    if (move !== undefined) this.make(game, move);
    return true;
  }

  countSlips(game: DealtGame, more: Slips): void {
    if (!more.badAnswers) return;
    const own = this.slipsIn.get(game) ?? {};
    this.slipsIn.set(game, own);
    for (const total of [own, this.slips]) addSlips(total, more);
  }

  private make(game: DealtGame, move: number): void {
    this.decisions++;
    if (!this.asker.instant) this.host.heartbeat.countMove();
    game.apply(move);
  }

  threw(game: DealtGame, error: unknown): never {
    if (error instanceof RunError) throw error;
    this.fail(game, "throws", describeThrown(error));
  }

  fail(game: DealtGame, kind: FailureKind, message: string, answer?: string): never {
    // The bot may have written to its view, so the position is read from the game itself.
    const place = placeOf({ ...game.view(), ...game.card.standing(game.seat) });
    throw this.host.fault(this.agent, { kind, message, ...place, ...(answer && { answer }) });
  }

  private stopClock(began: number, decisionsBefore: number): void {
    this.seconds += this.host.now - this.overhead - began;
    // A module may change the globals for just the length of a game, so they are also checked after its first turn.
    if (decisionsBefore === 0) this.host.checkGlobals();
  }
}
