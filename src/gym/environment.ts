/** Many games of a learner that are stepped together, under Gymnasium's conventions. */

import { agentRandom, Dealer, GAMES_PER_BLOCK } from "../engine/deal.js";
import type { RuleTables } from "../engine/rule-tables.js";
import type { Scorecard } from "../engine/scorecard.js";
import { ILLEGAL } from "./numbered-actions.js";
import { Observations } from "./observation.js";
import { PackedGames } from "./packed-games.js";
import type { Start } from "./starts.js";
import { playPartOf } from "./starts.js";

export const MOST_ENVIRONMENTS = 2 ** 18;
const MOST_ILLEGAL_IN_A_ROW = 100;
/** The places of a batch drift apart. The dealer keeps enough blocks for this many episodes, within 50 MB. */
const DRIFT = 32;
const MOST_BLOCKS = 8192;

/** By place: whether it is meant. */
export type Places = ArrayLike<boolean | number>;

export interface BatchOptions {
  /** Every episode starts from it, unless a reset gives another. */
  card?: Scorecard;
  /** A reset of all the games plays a random part of each, so that they do not all show the same turn. */
  staggered?: boolean;
  /** The step that ends an episode also starts the next. */
  sameStep?: boolean;
}

/** What the last observations do not tell of a batch. Each list is by place. Pickles hold it. */
export interface BatchMemory {
  seeds: string[];
  next: number[];
  strides: number[];
  illegalInARow: number[];
  ended: number[];
  /** At a table: the learner's seat, from 0. */
  seats?: number[];
}

export class BatchedGames {
  readonly observations: Observations;
  /** With `sameStep`: the last observations of the episodes that the last step ended, and how many they are. */
  readonly finals: Observations;
  ended = 0;
  /** What the last step did, in one block of bytes: the four columns that follow. */
  readonly outcomes: Uint8Array;
  readonly rewards: Float32Array;
  readonly terminated: Uint8Array;
  readonly truncated: Uint8Array;
  readonly illegal: Uint8Array;
  started = false;
  protected readonly games: PackedGames;
  private readonly illegalInARow: Uint8Array;
  /** By place: the number of its next game. */
  protected readonly next: Float64Array;
  /** By place: whose games it plays, and how far apart their numbers are. */
  protected readonly dealers: Dealer[] = [];
  protected readonly strides: Int32Array;

  constructor(
    readonly tables: RuleTables,
    readonly size: number,
    seed: string,
    protected readonly options: BatchOptions,
    opponents = 0,
  ) {
    this.games = new PackedGames(tables, size);
    this.observations = new Observations(tables, size, opponents);
    this.finals = new Observations(tables, options.sameStep ? size : 0, opponents);
    this.outcomes = new Uint8Array(7 * size);
    this.rewards = new Float32Array(this.outcomes.buffer, 0, size);
    [this.terminated, this.truncated, this.illegal] = [4, 5, 6].map((column) =>
      this.outcomes.subarray(column * size, (column + 1) * size),
    );
    this.illegalInARow = new Uint8Array(size);
    this.next = new Float64Array(size);
    this.strides = new Int32Array(size);
    this.deal(seed, 1);
  }

  get seed(): string {
    return this.dealers[0].seed;
  }

  /** From the next reset on, episode k of place i is game `first + k * size + i` of this seed. */
  deal(seed: string, first: number, only?: Places): void {
    const dealer = this.dealerFor(seed, this.size);
    for (let at = 0; at < this.size; at++) if (!only || only[at]) this.dealTo(at, dealer, first + at, this.size);
  }

  /** From its next reset on, one place plays a seed's games in order, as an environment of one game would. */
  dealAlone(at: number, seed: string, first: number): void {
    this.dealTo(at, this.dealerFor(seed, 1), first, 1);
  }

  /** Starts the next games, from a card or from a position for each place. */
  reset(from?: Scorecard | readonly Start[], only?: Places): void {
    const { games, options } = this;
    const [starts, card] = from && "length" in from ? [from, undefined] : [undefined, from ?? options.card];
    this.started = true;
    this.ended = 0;
    for (let at = 0; at < this.size; at++) {
      const number = this.next[at];
      if (!only || only[at]) this.restart(at, card);
      if (starts?.[at]) this.place(at, starts[at]);
      else if (options.staggered && !only) playPartOf(games, at, agentRandom(this.dealers[at].seed, number, 1));
    }
    this.showAll();
  }

  protected place(at: number, start: Start): void {
    this.games.place(at, start, start.roll, start.rollsLeft);
  }

  protected showAll(): void {
    for (let at = 0; at < this.size; at++) this.observations.write(at, this.games, at);
  }

  /** Without `sameStep`, a place whose episode ended on the last step ignores its action, and starts the next. */
  step(actions: ArrayLike<number>): void {
    const { terminated, truncated } = this;
    const { card, sameStep } = this.options;
    this.ended = 0;
    for (let at = 0; at < this.size; at++) {
      if (!sameStep && terminated[at] | truncated[at]) this.restart(at, card);
      else this.move(at, actions[at]);
      if (sameStep && terminated[at] | truncated[at]) {
        this.finals.write(this.ended++, this.games, at);
        this.start(at, card);
      }
      this.observations.write(at, this.games, at);
    }
  }

  memory(): BatchMemory {
    const { dealers, next, strides, illegalInARow, terminated, truncated } = this;
    return {
      seeds: dealers.map(({ seed }) => seed),
      next: [...next],
      strides: [...strides],
      illegalInARow: [...illegalInARow],
      ended: Array.from(terminated, (each, at) => each | truncated[at]),
    };
  }

  /** Goes on from where another batch was, with the dice that it would have had. */
  restore({ seeds, next, strides, illegalInARow, ended }: BatchMemory, positions: readonly Start[]): void {
    const dealers = new Map<string, Dealer>();
    for (const [at, seed] of seeds.entries()) {
      const dealer = dealers.get(seed) ?? this.dealerFor(seed, strides[at]);
      dealers.set(seed, dealer);
      this.dealTo(at, dealer, next[at] - strides[at], strides[at]);
    }
    this.reset(positions);
    this.illegalInARow.set(illegalInARow);
    this.terminated.set(ended);
  }

  private dealerFor(seed: string, places: number): Dealer {
    return new Dealer(seed, this.tables.rules, Math.min(MOST_BLOCKS, Math.ceil((DRIFT * places) / GAMES_PER_BLOCK)));
  }

  private dealTo(at: number, dealer: Dealer, first: number, stride: number): void {
    this.dealers[at] = dealer;
    this.next[at] = first;
    this.strides[at] = stride;
  }

  protected start(at: number, card: Scorecard | undefined, seat = 1): void {
    this.games.start(at, this.dealers[at], this.next[at], card, seat);
    this.next[at] += this.strides[at];
    this.illegalInARow[at] = 0;
  }

  protected restart(at: number, card: Scorecard | undefined): void {
    this.start(at, card);
    this.rewards[at] = 0;
    this.terminated[at] = 0;
    this.truncated[at] = 0;
    this.illegal[at] = 0;
  }

  protected move(at: number, action: number): void {
    const { games } = this;
    const before = games.cards.totals[at];
    const move = games.moveOf(at, action);
    if (move !== ILLEGAL) games.apply(at, move);
    this.illegal[at] = move === ILLEGAL ? 1 : 0;
    this.illegalInARow[at] = move === ILLEGAL ? this.illegalInARow[at] + 1 : 0;
    this.rewards[at] = games.cards.totals[at] - before;
    this.terminated[at] = games.isOver(at) ? 1 : 0;
    this.truncated[at] = this.illegalInARow[at] >= MOST_ILLEGAL_IN_A_ROW ? 1 : 0;
  }
}
