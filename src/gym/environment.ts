/** Many games of one seat that are stepped together, under Gymnasium's conventions. */

import { Dealer, GAMES_PER_BLOCK } from "../engine/deal.js";
import type { RuleTables } from "../engine/rule-tables.js";
import type { Scorecard } from "../engine/scorecard.js";
import { ILLEGAL } from "./numbered-actions.js";
import { Observations } from "./observation.js";
import { PackedGames } from "./packed-games.js";

export const MOST_ENVIRONMENTS = 2 ** 18;
const MOST_ILLEGAL_IN_A_ROW = 100;
/** The places of a batch drift apart. The dealer keeps enough blocks for this many episodes, within 50 MB. */
const DRIFT = 32;
const MOST_BLOCKS = 8192;

/** By place: whether it is meant. */
export type Places = ArrayLike<boolean | number>;

export class BatchedGames {
  readonly observations: Observations;
  /** What the last step did, in one block of bytes: the four columns that follow. */
  readonly outcomes: Uint8Array;
  readonly rewards: Float32Array;
  readonly terminated: Uint8Array;
  readonly truncated: Uint8Array;
  readonly illegal: Uint8Array;
  started = false;
  private readonly games: PackedGames;
  private readonly illegalInARow: Uint8Array;
  /** By place: the number of its next game. */
  private readonly next: Float64Array;
  /** By place: whose games it plays, and how far apart their numbers are. */
  private readonly dealers: Dealer[] = [];
  private readonly strides: Int32Array;

  /** Every episode starts from `card`, unless a reset gives another. */
  constructor(
    readonly tables: RuleTables,
    readonly size: number,
    seed: string,
    private readonly card?: Scorecard,
  ) {
    this.games = new PackedGames(tables, size);
    this.observations = new Observations(tables, size);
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
    const dealer = new Dealer(seed, Math.min(MOST_BLOCKS, Math.ceil((DRIFT * this.size) / GAMES_PER_BLOCK)));
    for (let at = 0; at < this.size; at++) if (!only || only[at]) this.dealTo(at, dealer, first + at, this.size);
  }

  /** From its next reset on, one place plays a seed's games in order, as an environment of one game would. */
  dealAlone(at: number, seed: string, first: number): void {
    this.dealTo(at, new Dealer(seed), first, 1);
  }

  reset(card = this.card, only?: Places): void {
    this.started = true;
    for (let at = 0; at < this.size; at++) {
      if (!only || only[at]) this.start(at, card);
      this.observations.write(at, this.games, at);
    }
  }

  /** A place whose episode ended on the last step ignores its action, and starts the next. */
  step(actions: ArrayLike<number>): void {
    const { terminated, truncated } = this;
    for (let at = 0; at < this.size; at++) {
      if (terminated[at] | truncated[at]) this.start(at, this.card);
      else this.move(at, actions[at]);
      this.observations.write(at, this.games, at);
    }
  }

  private dealTo(at: number, dealer: Dealer, first: number, stride: number): void {
    this.dealers[at] = dealer;
    this.next[at] = first;
    this.strides[at] = stride;
  }

  private start(at: number, card: Scorecard | undefined): void {
    this.games.start(at, this.dealers[at], this.next[at], card);
    this.next[at] += this.strides[at];
    this.rewards[at] = this.terminated[at] = this.truncated[at] = this.illegal[at] = this.illegalInARow[at] = 0;
  }

  private move(at: number, action: number): void {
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
