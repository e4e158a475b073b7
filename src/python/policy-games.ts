/** Plays a batch of games to the end, with the actions of a Python policy. */

import { messageOf } from "../common/errors.js";
import { range } from "../common/numbers.js";
import { Dealer } from "../engine/deal.js";
import type { FinalCards } from "../engine/final-cards.js";
import { DealtGame } from "../engine/game.js";
import { type RuleTables, tablesFor } from "../engine/rule-tables.js";
import { TurnLog } from "../engine/turn-log.js";
import { actionCount, ILLEGAL, KEEP_ACTIONS, keptFaces } from "../gym/numbered-actions.js";
import { Observations } from "../gym/observation.js";
import { PackedGames } from "../gym/packed-games.js";
import type { Fault } from "../job/fault.js";
import { placeOf } from "../job/fault.js";
import type { Job } from "../job/job.js";
import type { Pipe } from "./pipe.js";

/** Says why an action is refused, in the words that any bot gets. */
function faultOf(game: DealtGame, number: number): Fault {
  const { tables, roll } = game;
  const fault = { kind: "illegal-move", ...placeOf(game.view()), answer: String(number) } as const;
  const last = actionCount(tables) - 1;
  try {
    if (number >= 0 && number <= last)
      game.step(
        number < KEEP_ACTIONS ? { keep: keptFaces(roll, number) } : { score: tables.names[number - KEEP_ACTIONS] },
      );
  } catch (error) {
    return { ...fault, message: `${messageOf(error)} Choose among the actions that the mask allows.` };
  }
  return { ...fault, message: `An action is a number from 0 to ${last}.` };
}

export interface PlayedBatch {
  cards: FinalCards;
  log?: TurnLog;
  decisions: number;
  /** That of the lowest game to fail. */
  fault?: Fault;
}

export class PolicyGames {
  private readonly tables: RuleTables;
  private readonly dealer: Dealer;
  private readonly observations: Observations;

  constructor(
    private readonly pipe: Pipe,
    private readonly job: Job,
  ) {
    this.tables = tablesFor(job.rules);
    this.dealer = new Dealer(job.seed);
    this.observations = new Observations(this.tables, Math.min(job.batchSize, job.games));
  }

  play(first: number, count: number): PlayedBatch {
    const { tables, dealer } = this;
    const games = new PackedGames(tables, count);
    const played: PlayedBatch = {
      cards: games.cards,
      log: this.job.review ? new TurnLog(tables, count) : undefined,
      decisions: 0,
    };
    for (let at = 0; at < count; at++) games.start(at, dealer, first + at);
    for (let live: Int32Array = Int32Array.from(range(count)); live.length > 0; ) {
      played.decisions += live.length;
      live = this.move(games, live, this.ask(games, live), played, first);
    }
    return played;
  }

  private ask(games: PackedGames, live: Int32Array): Int32Array {
    const { totals, rows, masks, width, actions } = this.observations;
    const { length } = live;
    for (let row = 0; row < length; row++) this.observations.write(row, games, live[row]);
    this.pipe.send(
      undefined,
      totals.subarray(0, length),
      rows.subarray(0, length * width),
      masks.subarray(0, length * actions),
    );
    return new Int32Array(this.pipe.receive().bytes.slice().buffer);
  }

  /** Returns the games that go on. Those after a failed one do not, since they cannot be the lowest to fail. */
  private move(
    games: PackedGames,
    live: Int32Array,
    actions: Int32Array,
    played: PlayedBatch,
    first: number,
  ): Int32Array {
    let going = 0;
    for (let row = 0; row < live.length; row++) {
      const at = live[row];
      const move = games.moveOf(at, actions[row]);
      if (move === ILLEGAL) {
        played.fault = faultOf(this.unpacked(games, at, first + at), actions[row]);
        break;
      }
      if (played.log) games.log(played.log, at, move);
      games.apply(at, move);
      if (!games.isOver(at)) live[going++] = at;
    }
    return live.subarray(0, going);
  }

  private unpacked(games: PackedGames, at: number, number: number): DealtGame {
    const turn = { number, seat: 1, roll: games.rolls[at], rollsLeft: games.rollsLeft[at] };
    return DealtGame.restore(this.tables, this.dealer, { ...turn, standings: [games.scorecard(at).standing(1)] });
  }
}
