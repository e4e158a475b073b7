/** A batch of games at tables. The opponents move inside `step`, and the reward is the share of the win. */

import { range } from "../common/numbers.js";
import { agentSeed, type Dealer } from "../engine/deal.js";
import type { RuleTables } from "../engine/rule-tables.js";
import type { Scorecard } from "../engine/scorecard.js";
import { BatchedGames, type BatchMemory, type BatchOptions } from "./environment.js";
import { type Opponent, Rivals } from "./rivals.js";
import type { Start } from "./starts.js";

export class BatchedTables extends BatchedGames {
  private readonly rivals: Rivals;
  /** The seats of a batch that is being restored. */
  private restoredSeats: number[] | undefined;
  private readonly firstSeats = new WeakMap<Dealer, number>();

  constructor(tables: RuleTables, size: number, seed: string, options: BatchOptions, opponents: readonly Opponent[]) {
    super(tables, size, seed, options, opponents.length);
    this.rivals = new Rivals(this.games, size, opponents);
  }

  override step(actions: ArrayLike<number>): void {
    const { terminated, truncated, rivals, games } = this;
    const { card, sameStep } = this.options;
    const waiting: number[] = [];
    for (let at = 0; at < this.size; at++) {
      const turns = games.cards.turns[at];
      const restarts = !sameStep && terminated[at] | truncated[at];
      if (restarts) this.restart(at, card);
      else this.move(at, actions[at]);
      if (restarts || games.cards.turns[at] !== turns) waiting.push(at);
    }
    rivals.catchUp(waiting);
    const ended: number[] = [];
    for (let at = 0; at < this.size; at++) {
      this.rewards[at] = terminated[at] ? rivals.shareAt(at) : 0;
      if (!sameStep || !(terminated[at] | truncated[at])) continue;
      rivals.show(this.finals, ended.push(at) - 1, at);
      this.start(at, card);
    }
    this.ended = ended.length;
    this.showAll(ended);
  }

  override memory(): BatchMemory {
    return { ...super.memory(), seats: [...this.rivals.seats] };
  }

  override restore(memory: BatchMemory, positions: readonly Start[]): void {
    this.restoredSeats = memory.seats;
    super.restore(memory, positions);
    this.restoredSeats = undefined;
  }

  /** The learner's seat moves on from episode to episode, and from table to table. */
  protected override start(at: number, card: Scorecard | undefined): void {
    const number = this.next[at];
    const episode = Math.floor((number - 1) / this.strides[at]);
    const table = (number - 1) % this.strides[at];
    const seat = (this.firstSeatOf(this.dealers[at]) + episode + table) % (this.rivals.count + 1);
    super.start(at, card, seat + 1);
    this.rivals.start(at, this.dealers[at], number, seat, card);
  }

  /** The seed draws it, or a learner that gives every episode a seed of its own would always sit first. */
  private firstSeatOf(dealer: Dealer): number {
    // No game has the number 0, so no agent makes this draw.
    const seat = this.firstSeats.get(dealer) ?? agentSeed(dealer.seed, 0, 1) % (this.rivals.count + 1);
    this.firstSeats.set(dealer, seat);
    return seat;
  }

  /** The opponents that have had one more turn sit before the learner. */
  protected override place(at: number, start: Start): void {
    const { games, rivals, tables } = this;
    const turnsOf = (sheet: number): number => tables.filled(sheet).length;
    const ahead = start.opponents.filter(({ sheet }) => turnsOf(sheet) > turnsOf(start.sheet));
    const seat = this.restoredSeats?.[at] ?? ahead.length;
    const number = this.next[at] - this.strides[at];
    games.start(at, this.dealers[at], number, undefined, seat + 1);
    rivals.start(at, this.dealers[at], number, seat);
    super.place(at, start);
    for (const [rival, card] of start.opponents.entries()) rivals.games.placeCard(at * rivals.count + rival, card);
  }

  /** First the opponents play at the tables that have just `started`. */
  protected override showAll(started: readonly number[] = range(this.size)): void {
    this.rivals.catchUp(started);
    for (let at = 0; at < this.size; at++) this.rivals.show(this.observations, at, at);
  }
}
