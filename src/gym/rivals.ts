/** The opponents at the tables of a batch. A table's *rivals* count from 0, in the order in which they follow the learner. */

import { InputError } from "../common/errors.js";
import { range } from "../common/numbers.js";
import type { Dealer } from "../engine/deal.js";
import { isKeep } from "../engine/moves.js";
import type { CardState, Scorecard } from "../engine/scorecard.js";
import { Seating } from "../engine/seating.js";
import type { Moves, Turn } from "../solver/aims/aim.js";
import { ILLEGAL } from "./numbered-actions.js";
import { Observations } from "./observation.js";
import { PackedGames } from "./packed-games.js";

/** A rival's turn. `game` is for one that moves by chance, and `turn` for one that looks at the other cards. */
export interface RivalTurn {
  sheet: number;
  upperTotal: number;
  game(): { seed: string; number: number; seat: number; turns: number };
  turn(): Turn;
}

/** One of ours plans each turn. A user's policy is asked about a batch of observations, like the learner's own. */
export type Opponent = { plan(turn: RivalTurn): Moves } | { ask(columns: ArrayBufferView[]): ArrayLike<number> };

export class Rivals {
  readonly count: number;
  readonly games: PackedGames;
  /** By table: the learner's seat, from 0. */
  readonly seats: Uint8Array;
  /** By game of `games`: which of the opponents plays it. */
  private readonly players: Uint8Array;
  private readonly dealt: { dealer: Dealer; number: number }[] = [];
  private readonly seating: Seating;
  private shown: Observations | undefined;

  constructor(
    private readonly learners: PackedGames,
    private readonly size: number,
    private readonly opponents: readonly Opponent[],
  ) {
    this.count = opponents.length;
    this.games = new PackedGames(learners.tables, size * this.count);
    this.seats = new Uint8Array(size);
    this.players = new Uint8Array(size * this.count);
    this.seating = new Seating(range(this.count + 1));
  }

  start(table: number, dealer: Dealer, number: number, seat: number, card?: Scorecard): void {
    const circle = this.seating.circleOf(number);
    this.seats[table] = seat;
    this.dealt[table] = { dealer, number };
    for (let rival = 0; rival < this.count; rival++) {
      this.players[table * this.count + rival] = circle[rival + 1] - 1;
      this.games.start(table * this.count + rival, dealer, number, card, this.seatOf(table, rival) + 1);
    }
  }

  /** Plays the turns that come before the learner's next one, or all that are left once it has finished. */
  catchUp(tables: readonly number[]): void {
    for (let waiting = tables; waiting.length > 0; ) {
      for (let rival = 0; rival < this.count; rival++) this.playTurns(waiting, rival);
      waiting = waiting.filter((table) => this.someAreDue(table));
    }
  }

  /** The learner's share of the win at a table that has finished. */
  shareAt(table: number): number {
    const own = this.learners.cards.totals[table];
    let winners = 1;
    for (let rival = 0; rival < this.count; rival++) {
      const total = this.games.cards.totals[table * this.count + rival];
      if (total > own) return 0;
      if (total === own) winners++;
    }
    return 1 / winners;
  }

  /** Writes a table as one of its players sees it. The learner is rival -1. */
  show(shown: Observations, row: number, table: number, viewer = -1): void {
    const { count, learners, games } = this;
    shown.write(row, viewer < 0 ? learners : games, viewer < 0 ? table : table * count + viewer);
    for (let opponent = 0; opponent < count; opponent++) {
      const rival = (viewer + 1 + opponent) % (count + 1);
      const { sheets, cards } = rival === count ? learners : games;
      const at = rival === count ? table : table * count + rival;
      shown.writeOpponent(row, opponent, sheets[at], cards.upperTotals[at], cards.totals[at]);
    }
  }

  private seatOf(table: number, rival: number): number {
    return (this.seats[table] + 1 + rival) % (this.count + 1);
  }

  private someAreDue(table: number): boolean {
    for (let rival = 0; rival < this.count; rival++) if (this.isDue(table, rival)) return true;
    return false;
  }

  private isDue(table: number, rival: number): boolean {
    const { learners, games } = this;
    const at = table * this.count + rival;
    const turnsAhead = this.seatOf(table, rival) < this.seats[table] ? 1 : 0;
    return (
      !games.isOver(at) && (learners.isOver(table) || games.cards.turns[at] < learners.cards.turns[table] + turnsAhead)
    );
  }

  private playTurns(tables: readonly number[], rival: number): void {
    const toAsk = this.opponents.map((): number[] => []);
    for (const table of tables) {
      if (!this.isDue(table, rival)) continue;
      const player = this.players[table * this.count + rival];
      const opponent = this.opponents[player];
      if ("plan" in opponent) this.follow(table * this.count + rival, opponent.plan(this.turnOf(table, rival)));
      else toAsk[player].push(table);
    }
    for (const [player, asked] of toAsk.entries()) {
      for (let live = asked; live.length > 0; ) live = this.askMoves(player, live, rival);
    }
  }

  private turnOf(table: number, rival: number): RivalTurn {
    const { games, count } = this;
    const at = table * count + rival;
    return {
      sheet: games.sheets[at],
      upperTotal: games.cards.upperTotals[at],
      game: () => {
        const { dealer, number } = this.dealt[table];
        return { seed: dealer.seed, number, seat: this.seatOf(table, rival) + 1, turns: games.cards.turns[at] };
      },
      turn: () => {
        const all: CardState[] = range(count).map((each) => games.cardState(table * count + each));
        return { card: all[rival], opponents: all.with(rival, this.learners.cardState(table)) };
      },
    };
  }

  private follow(at: number, moves: Moves): void {
    const { games } = this;
    for (let move = 0; isKeep(move); ) {
      move = moves(games.rolls[at], games.rollsLeft[at]);
      games.apply(at, move);
    }
  }

  /** Returns the tables at which the turn goes on. */
  private askMoves(player: number, tables: readonly number[], rival: number): number[] {
    const { games, count } = this;
    this.shown ??= new Observations(games.tables, this.size, count);
    for (const [row, table] of tables.entries()) this.show(this.shown, row, table, rival);
    const opponent = this.opponents[player];
    const actions = "ask" in opponent ? opponent.ask(this.shown.columns(tables.length)) : [];
    return tables.filter((table, row) => {
      const move = games.moveOf(table * count + rival, actions[row]);
      if (move === ILLEGAL)
        throw new InputError(
          `Opponent ${player + 1} chose action ${actions[row]}, which its mask does not allow. Mend it, and call reset().`,
        );
      games.apply(table * count + rival, move);
      return isKeep(move);
    });
  }
}
