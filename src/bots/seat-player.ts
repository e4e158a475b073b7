/** One agent's seat in some games. It takes the agent's answers, and turns whatever is wrong with them into a fault. */

import { type Answer, type Refusal, type Said, slipsOf } from "../analysis/answers.js";
import { addSlips, type Slips } from "../analysis/played.js";
import { IllegalMoveError, RunError } from "../common/errors.js";
import { quote } from "../common/text.js";
import type { View } from "../engine/agent.js";
import type { SeatDeals } from "../engine/deal.js";
import type { FinalCards } from "../engine/final-cards.js";
import type { DealtGame } from "../engine/game.js";
import type { TurnLog } from "../engine/turn-log.js";
import { type FailureKind, placeOf } from "../job/fault.js";
import type { AgentHost } from "./host.js";
import { describeThrown } from "./module.js";

/** An answer that is no move at all, legal or not. */
export class Unreadable extends IllegalMoveError {
  constructor(
    message: string,
    readonly answer: unknown,
  ) {
    super(message);
  }
}

/** Turns an agent's answer into the move to make, or throws an `IllegalMoveError`. A wrapper may say more than the move. */
export type Ruling = (game: DealtGame, answer: unknown) => number | Omit<Answer, "seconds">;

/** Changes an agent's moves, whatever kind of agent it is. */
export type Wrapper = (inner: Ruling, seat: SeatPlayer) => Ruling;

/** How one kind of agent is asked for its moves. The kinds are in `kinds/`. */
export interface Asker {
  /** How many games it is asked about at once. */
  readonly batchSize: number;
  /** It is our own code, and moves in less time than reading a clock takes. */
  readonly instant?: boolean;
  /** Its answers may depend on what it has seen earlier in the game, so a fresh copy cannot take that up midway. */
  readonly remembers?: boolean;
  /** Its answers are paid for, however quickly they come. */
  readonly costly?: boolean;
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
  /** Hears all of a seat's answers in a game, after each. Without this, only refusals are noted, which is quicker. */
  onAnswer: ((game: DealtGame, seat: number, answers: readonly Answer[]) => void) | undefined;
  /** Seconds that it took to reach the agent, which are not in `seconds`. Waits that overlap make it negative. */
  overhead = 0;
  /** Makes one move at a time, and then waits for what the agent left running, so that an error is traced to its move. */
  tracing = false;
  asker!: Asker;
  private ruling!: Ruling;
  private firstGame = 0;
  private readonly answers = new WeakMap<DealtGame, Answer[]>();
  /** By game: the places in its moves of those that were made at random for this agent. */
  private readonly noted = new WeakMap<DealtGame, [Answer, number][]>();
  private readonly atRandom = new WeakMap<DealtGame, number[]>();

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
    return this.asker.playAlone !== undefined && this.wrapper === undefined;
  }

  askWith(asker: Asker): void {
    this.asker = asker;
    this.ruling = this.wrapper ? this.wrapper(asker.ruling, this) : asker.ruling;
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

  answersIn(game: DealtGame): readonly Answer[] {
    return this.answers.get(game) ?? [];
  }

  randomMovesIn(game: DealtGame): readonly number[] {
    return this.atRandom.get(game) ?? [];
  }

  /** The bad answer that it has been forgiven in this position. */
  refusalIn(game: DealtGame): Refusal | undefined {
    const last = this.slips.badAnswers ? this.answersIn(game).at(-1) : undefined;
    return last?.move === undefined ? last?.refused : undefined;
  }

  view(game: DealtGame): View {
    const refused = this.refusalIn(game);
    return refused ? { ...game.view(), refused: { ...refused } } : game.view();
  }

  /** Its answers in a game that answers.jsonl keeps, each with the number of moves before it. */
  notedIn(game: DealtGame): readonly [answer: Answer, moves: number][] {
    return this.noted.get(game) ?? [];
  }

  /** `seconds` is what the answer took, which matters only to `onAnswer`. A language model's comes with what it `said`. */
  answer(game: DealtGame, answer: unknown, seconds = 0, said?: Said): void {
    let ruled: ReturnType<Ruling>;
    try {
      ruled = this.ruling(game, answer);
    } catch (error) {
      // Reading an answer can run the bot's code, which may throw anything.
      if (!(error instanceof IllegalMoveError)) this.threw(game, error);
      if (error instanceof Unreadable) this.fail(game, "malformed-reply", error.message, quote(error.answer));
      this.fail(game, "illegal-move", error.message, quote(answer));
    }
    if (typeof ruled !== "number") this.take(game, { ...ruled, seconds, said });
    else if (said || this.onAnswer || this.refusalIn(game)) this.take(game, { move: ruled, seconds, said });
    else this.make(game, ruled);
  }

  /** Takes the answers to a batch. All have been paid for, so a bad one fails only after the rest are taken. */
  answerAll(games: readonly DealtGame[], answers: ArrayLike<unknown>, seconds: number): void {
    const failures: unknown[] = [];
    for (let at = 0; at < games.length; at++) {
      try {
        this.answer(games[at], answers[at], seconds / games.length);
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  }

  /** Acts on an answer that has been ruled on. */
  take(game: DealtGame, answer: Answer): void {
    const { seat, moves } = game;
    const answers = this.answers.get(game) ?? [];
    answers.push(answer);
    this.answers.set(game, answers);
    addSlips(this.slips, slipsOf(answer));
    if (answer.said || answer.refused) this.noted.set(game, [...this.notedIn(game), [answer, moves.length]]);
    if (answer.move !== undefined) {
      if (answer.random) this.atRandom.set(game, [...this.randomMovesIn(game), moves.length]);
      this.make(game, answer.move);
    }
    this.onAnswer?.(game, seat, answers);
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
