/** Plays games with a Python policy, which turns a batch of observations into numbered actions. */

import { messageOf } from "../common/errors.js";
import { range } from "../common/numbers.js";
import type { Dealer, SeatDeals } from "../engine/deal.js";
import type { FinalCards } from "../engine/final-cards.js";
import { DealtGame } from "../engine/game.js";
import { actionOf, boxMove } from "../engine/moves.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { EMPTY_CARD } from "../engine/scorecard.js";
import type { TurnLog } from "../engine/turn-log.js";
import { actionCount, ILLEGAL, keepActions } from "../gym/numbered-actions.js";
import { Observations } from "../gym/observation.js";
import { PackedGames } from "../gym/packed-games.js";
import type { Fault } from "../job/fault.js";
import { placeOf } from "../job/fault.js";

/** Says why an action is refused, in the words that any bot gets. */
export function faultOf(game: DealtGame, number: number): Fault {
  const { tables, roll } = game;
  const fault = { kind: "illegal-move", ...placeOf(game.view()), answer: String(number) } as const;
  const last = actionCount(tables) - 1;
  const box = number - keepActions(tables);
  try {
    if (number >= 0 && number <= last)
      game.step(actionOf(tables, box < 0 ? tables.dice.keepOfMask(roll, number) : boxMove(box)));
  } catch (error) {
    return { ...fault, message: `${messageOf(error)} Choose among the actions that the mask allows.` };
  }
  return { ...fault, message: `An action is a number from 0 to ${last}.` };
}

/** Gives the policy's actions for `count` observations. */
export type AskPolicy = (columns: ArrayBufferView[], count: number) => Promise<Int32Array>;

export interface Played {
  decisions: number;
  /** That of the lowest game to fail. */
  fault?: Fault;
}

/** A batch under way. `logged` is where it starts in the log. */
interface Batch extends SeatDeals, Played {
  games: PackedGames;
  log: TurnLog | undefined;
  logged: number;
}

export class PolicyGames {
  private readonly observations: Observations;
  private shown: PackedGames | undefined;

  constructor(
    private readonly tables: RuleTables,
    private readonly dealer: Dealer,
    private readonly batchSize: number,
    private readonly ask: AskPolicy,
    opponents = 0,
  ) {
    this.observations = new Observations(tables, batchSize, opponents);
  }

  /** The fast path. It plays one seat's deals as if alone, and puts the cards in `cards` from `offset` on. */
  async play({ seat, first, count }: SeatDeals, cards: FinalCards, offset: number, log?: TurnLog): Promise<Played> {
    const size = Math.ceil(count / Math.ceil(count / this.batchSize));
    let decisions = 0;
    for (let done = 0; done < count; done += size) {
      const deals = { seat, first: first + done, count: Math.min(size, count - done) };
      const batch: Batch = { ...deals, games: new PackedGames(this.tables, deals.count), log, logged: done, decisions };
      await this.playBatch(batch);
      if (batch.fault) return batch;
      cards.setAll(offset + done, batch.games.cards);
      ({ decisions } = batch);
    }
    return { decisions };
  }

  /** The actions for games that the driver runs. */
  actionsFor(games: readonly DealtGame[]): Promise<Int32Array> {
    this.shown ??= new PackedGames(this.tables, 1);
    for (const [row, { card, cards, seat, roll, rollsLeft }] of games.entries()) {
      this.shown.place(0, card, roll, rollsLeft);
      this.observations.write(row, this.shown, 0);
      for (let opponent = 0; opponent < this.observations.opponents; opponent++) {
        const { sheet, upperTotal, total } = cards.length > 1 ? cards[(seat + opponent) % cards.length] : EMPTY_CARD;
        this.observations.writeOpponent(row, opponent, sheet, upperTotal, total);
      }
    }
    return this.ask(this.observations.columns(games.length), games.length);
  }

  private async playBatch(batch: Batch): Promise<void> {
    const { games, seat, first, count } = batch;
    const { observations } = this;
    for (let at = 0; at < count; at++) games.start(at, this.dealer, first + at, undefined, seat);
    for (let live: Int32Array = Int32Array.from(range(count)); live.length > 0; ) {
      batch.decisions += live.length;
      this.observe(games, live);
      live = this.move(batch, live, await this.ask(observations.columns(live.length), live.length));
    }
  }

  private observe(games: PackedGames, live: Int32Array): void {
    for (let row = 0; row < live.length; row++) this.observations.write(row, games, live[row]);
  }

  /** Returns the games that go on. Those after a failed one do not, since they cannot be the lowest to fail. */
  private move(batch: Batch, live: Int32Array, actions: Int32Array): Int32Array {
    const { games, log, logged } = batch;
    let going = 0;
    for (let row = 0; row < live.length; row++) {
      const at = live[row];
      const move = games.moveOf(at, actions[row]);
      if (move === ILLEGAL) {
        batch.fault = faultOf(this.unpacked(batch, at), actions[row]);
        break;
      }
      if (log) games.log(log, logged + at, at, move);
      games.apply(at, move);
      if (!games.isOver(at)) live[going++] = at;
    }
    return live.subarray(0, going);
  }

  private unpacked({ games, seat, first }: Batch, at: number): DealtGame {
    const turn = { number: first + at, seat, roll: games.rolls[at], rollsLeft: games.rollsLeft[at] };
    const standings = range(seat).map((each) => games.scorecard(at).standing(each + 1));
    return DealtGame.restore(this.tables, this.dealer, { ...turn, standings });
  }
}
