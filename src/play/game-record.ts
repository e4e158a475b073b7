/** All that a game's steps have made so far. It only goes forward: to change the past, the steps are taken again. */

import { IllegalMoveError } from "../common/errors.js";
import type { Action } from "../engine/agent.js";
import { Dealer } from "../engine/deal.js";
import { KEEP_FACES, without } from "../engine/dice.js";
import type { GameSnapshot } from "../engine/game.js";
import { DealtGame } from "../engine/game.js";
import { isKeep, moveOf } from "../engine/moves.js";
import { tablesFor } from "../engine/rule-tables.js";
import type { CardState, Scorecard } from "../engine/scorecard.js";
import { stateOfCard } from "../engine/scorecard.js";
import { parseRoll } from "../notation/dice.js";
import type { PlayedMove } from "../solver/judge.js";
import { playedMove } from "../solver/judge.js";
import { Hand } from "./hand.js";
import { checkedPadBox, checkPadBonus } from "./score-pad.js";
import type { GameSetup } from "./seats.js";

/** One thing that happened: an action, or with real dice a roll, or points told to the score pad. */
export type Step =
  Action | { dice: number[] } | { write: string; points: number } | { yahtzeeBonus: true } | { leave: number };

const isAction = (step: Step): step is Action => "keep" in step || "score" in step;

/** What a step added to the card. */
export interface Written {
  seat: number;
  /** Missing for a Yahtzee bonus alone. */
  box?: string;
  points: number;
  yahtzeeBonus: number;
  upperBonus: number;
  total: number;
}

export interface Taken {
  step: Step;
  seat: number;
  round: number;
  written?: Written;
  /** The card that it left. */
  card: CardState;
}

export class GameRecord {
  readonly game: DealtGame;
  readonly hand = new Hand();
  readonly steps: Taken[] = [];
  /** The moves of the turns whose dice are known, and the other turns. */
  played: PlayedMove[] = [];
  readonly padTurns: { seat: number; round: number }[] = [];
  /** Whether the person to move has yet to say what they rolled. The game's own dice then mean nothing. */
  awaitsDice = false;
  bonusWritten = false;

  constructor(
    readonly setup: GameSetup,
    start?: GameSnapshot,
  ) {
    const tables = tablesFor(setup.rules);
    const dealer = new Dealer(setup.seed, setup.rules);
    this.game = start
      ? DealtGame.restore(tables, dealer, start)
      : new DealtGame(tables, dealer, setup.game, setup.seats.length);
    this.nextRoll();
  }

  /** Checks a step and takes it. An illegal one throws and changes nothing. */
  apply(step: Step): Written | undefined {
    const { seat, card, over } = this.game;
    if (over) throw new IllegalMoveError("The game is over.");
    if ("leave" in step) return this.leave(step);
    if (!isAction(step) && !this.rollsReal)
      throw new IllegalMoveError("These dice are dealt, so only a move can be made.");
    const before = card.copy();
    if (isAction(step)) this.act(this.moveIn(step) as PlayedMove);
    else if ("dice" in step) this.roll(step);
    else this.write(step);
    const written = "keep" in step || "dice" in step ? undefined : writtenBetween(seat, before, card);
    this.steps.push({ step, seat, round: before.turns + 1, written, card: stateOfCard(card) });
    return written;
  }

  /** Gives a seat the dice. A correction can lengthen a card, whose new turns were then passed over. */
  passTo(seat: number): void {
    if (this.game.cards[seat - 1].full) throw new IllegalMoveError("That card would be full by then.");
    if (this.game.seat === seat) return;
    while (this.game.seat !== seat) this.game.passDice();
    this.nextRoll();
  }

  /**
   * The move that a step would make, if any. Dice that follow others with no keep between are a reroll, which kept at
   * most what the two have in common.
   */
  moveIn(step: Step): PlayedMove | undefined {
    const { game, hand, awaitsDice } = this;
    if (isAction(step) && awaitsDice) throw new IllegalMoveError("Give the dice first.");
    if (isAction(step)) return playedMove(game, moveOf(game.tables, game, step));
    if (!("dice" in step) || awaitsDice) return undefined;
    const keep = without(hand.faces, without(hand.faces, step.dice));
    return { ...playedMove(game, moveOf(game.tables, game, { keep })), atMost: true };
  }

  /** The seats of the people who are still at the table. */
  get people(): number[] {
    return this.setup.seats.flatMap(({ bot }, at) => (bot === undefined && !this.game.hasLeft(at + 1) ? at + 1 : []));
  }

  /** A turn that the leaver had begun is dropped. Leaving is part of no turn, so its round is 0. */
  private leave(step: { leave: number }): undefined {
    const { game, people } = this;
    const seat = step.leave;
    if (!people.includes(seat)) throw new IllegalMoveError("Only a person who is at the table can leave it.");
    if (people.length === 1)
      throw new IllegalMoveError("Nobody would be left to play on. The game is saved, so you can just stop.");
    const card = game.cards[seat - 1];
    const wasMoving = seat === game.seat;
    this.steps.push({ step, seat, round: 0, card: stateOfCard(card) });
    game.leave(seat);
    if (!wasMoving) return;
    this.played = this.played.filter((move) => move.seat !== seat || move.round <= card.turns);
    this.bonusWritten = false;
    this.nextRoll();
  }

  private get rollsReal(): boolean {
    return this.setup.realDice && this.setup.seats[this.game.seat - 1].bot === undefined;
  }

  private nextRoll(): void {
    const { game, hand } = this;
    this.awaitsDice = !game.over && this.rollsReal;
    if (game.turnStarts || game.over) hand.clear();
    if (!this.awaitsDice && !game.over) hand.lay(game.faces, game.turnStarts, game.moves.length);
  }

  private act(played: PlayedMove): void {
    this.played.push(played);
    if (isKeep(played.move)) this.hand.holdFaces(KEEP_FACES[played.move]);
    this.game.apply(played.move);
    this.nextRoll();
  }

  private roll({ dice }: { dice: number[] }): void {
    const { game, hand } = this;
    const roll = parseRoll(game.tables, dice);
    if (this.bonusWritten)
      throw new IllegalMoveError("This turn's Yahtzee bonus is written, so give the box and its points too.");
    if (this.awaitsDice && without(hand.kept, dice).length > 0) {
      throw new IllegalMoveError(`You kept ${hand.kept.join(" ")}, which are not all among ${dice.join(" ")}.`);
    }
    const unsaid = this.moveIn({ dice });
    if (unsaid) this.act(unsaid);
    game.roll = roll;
    hand.lay(dice, game.turnStarts || unsaid !== undefined, game.moves.length);
    this.awaitsDice = false;
  }

  private write(step: { write: string; points: number } | { yahtzeeBonus: true }): void {
    const { game } = this;
    const seat = game.seat;
    const round = game.card.turns + 1;
    if (!this.awaitsDice)
      throw new IllegalMoveError("The dice are known, so choose a box. Any bonus is added for you.");
    if ("write" in step) {
      game.write(checkedPadBox(game.card, step.write, step.points), step.points);
      this.padTurns.push({ seat, round });
    } else {
      checkPadBonus(game.card, this.bonusWritten);
      game.writeYahtzeeBonus();
      game.rollsLeft = game.tables.rerolls;
    }
    this.played = this.played.filter((move) => move.seat !== seat || move.round !== round);
    this.bonusWritten = !("write" in step);
    this.nextRoll();
  }
}

function writtenBetween(
  seat: number,
  before: Scorecard,
  { tables, sheet, points, upperTotal, yahtzeeBonus, total }: Scorecard,
): Written {
  const [box] = tables.filled(sheet & ~before.sheet);
  return {
    seat,
    box: tables.names[box],
    points: points[box] ?? 0,
    yahtzeeBonus: yahtzeeBonus - before.yahtzeeBonus,
    upperBonus: tables.upperBonus(upperTotal) - tables.upperBonus(before.upperTotal),
    total,
  };
}
