/** All that a game's steps have made so far. It only goes forward: to change the past, the steps are taken again. */

import { IllegalMoveError } from "../common/errors.js";
import { range } from "../common/numbers.js";
import type { Action } from "../engine/agent.js";
import { Dealer } from "../engine/deal.js";
import { KEEP_FACES, without } from "../engine/dice.js";
import type { GameSnapshot } from "../engine/game.js";
import { DealtGame } from "../engine/game.js";
import { isKeep, moveOf } from "../engine/moves.js";
import { tablesFor } from "../engine/rule-tables.js";
import type { CardState, Scorecard } from "../engine/scorecard.js";
import { stateOfCard } from "../engine/scorecard.js";
import { MOST_SEATS } from "../engine/seating.js";
import { parseRoll } from "../notation/dice.js";
import type { PlayedMove } from "../solver/judge.js";
import { playedMove } from "../solver/judge.js";
import { Hand } from "./hand.js";
import { checkedPadBox, checkPadBonus, whyNotBonusTurn } from "./score-pad.js";
import type { GameSetup, Seat } from "./seats.js";

/** A change in who is at the table. It is part of no turn. */
export type PeopleStep = { leave: number } | { rename: number; name: string } | { join: string };

/** One thing that happened: an action, or with real dice a roll, or points told to the score pad. */
export type Step =
  Action | { dice: number[] } | { write: string; points: number } | { yahtzeeBonus: true } | PeopleStep;

export const isAboutPeople = (step: object): step is PeopleStep =>
  "leave" in step || "rename" in step || "join" in step;

export interface TableMove extends PlayedMove {
  /** The seats of its `opponents`. */
  others: number[];
}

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
  /** 0 for a step that is part of no turn. */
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
  played: TableMove[] = [];
  readonly padTurns: { seat: number; round: number }[] = [];
  /** Whether the person to move has yet to say what they rolled. The game's own dice then mean nothing. */
  awaitsDice = false;
  bonusWritten = false;
  /** What is wrong with each Joker on the score pad that broke the rules. A stored game may hold one, and must open. */
  readonly wrongJokers: string[] = [];
  /** With the latecomers, and each under their latest name. */
  seats: readonly Seat[];

  constructor(
    readonly setup: GameSetup,
    start?: GameSnapshot,
  ) {
    this.seats = setup.seats;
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
    if ("rename" in step) return this.rename(step);
    if ("join" in step) return this.join(step);
    if (over) throw new IllegalMoveError("The game is over.");
    if ("leave" in step) return this.leave(step);
    if (!isAction(step) && !this.rollsReal)
      throw new IllegalMoveError("These dice are dealt, so only a move can be made.");
    const before = card.copy();
    if (isAction(step)) this.act(this.moveIn(step) as TableMove);
    else if ("dice" in step) this.roll(step);
    else this.write(step);
    const written = "keep" in step || "dice" in step ? undefined : writtenBetween(seat, before, card);
    this.steps.push({ step, seat, round: before.turns + 1, written, card: stateOfCard(card) });
    if (written?.box) this.letLatecomersCatchUp();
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
  moveIn(step: Step): TableMove | undefined {
    const { game, hand, awaitsDice } = this;
    const others = this.present.filter((seat) => seat !== game.seat);
    const moveFor = (action: Action): TableMove => ({ ...playedMove(game, moveOf(game.tables, game, action)), others });
    if (isAction(step) && awaitsDice) throw new IllegalMoveError("Give the dice first.");
    if (isAction(step)) return moveFor(step);
    if (!("dice" in step) || awaitsDice) return undefined;
    return { ...moveFor({ keep: without(hand.faces, without(hand.faces, step.dice)) }), atMost: true };
  }

  /** The seats that nobody has left. */
  get present(): number[] {
    return range(this.seats.length).flatMap((at) => (this.game.hasLeft(at + 1) ? [] : at + 1));
  }

  /** The seats of the people who are still at the table. */
  get people(): number[] {
    return this.present.filter((seat) => this.seats[seat - 1].bot === undefined);
  }

  /** The seats that have turns to come. */
  get unfinished(): number[] {
    return this.present.filter((seat) => !this.game.cards[seat - 1].full);
  }

  private note(step: PeopleStep, seat: number): undefined {
    this.steps.push({ step, seat, round: 0, card: stateOfCard(this.game.cards[seat - 1]) });
  }

  private rename(step: { rename: number; name: string }): undefined {
    const { name, bot } = this.seats[step.rename - 1];
    if (bot !== undefined) throw new IllegalMoveError(`${name} is a bot, and keeps its name.`);
    this.seats = this.seats.with(step.rename - 1, { name: step.name });
    this.note(step, step.rename);
  }

  private join(step: { join: string }): undefined {
    if (this.game.over) throw new IllegalMoveError("This game is over. Start the next one, and join that.");
    if (this.seats.length >= MOST_SEATS)
      throw new IllegalMoveError(`A game has up to ${MOST_SEATS} seats, and all are taken.`);
    this.seats = [...this.seats, { name: step.join }];
    this.game.join();
    this.note(step, this.seats.length);
  }

  /** A turn that the leaver had begun is dropped. */
  private leave(step: { leave: number }): undefined {
    const { game, people } = this;
    const seat = step.leave;
    if (!people.includes(seat)) throw new IllegalMoveError("Only a person who is at the table can leave it.");
    if (people.length === 1)
      throw new IllegalMoveError("Nobody would be left to play on. The game is saved, so you can just stop.");
    const wasMoving = seat === game.seat;
    this.note(step, seat);
    game.leave(seat);
    if (!wasMoving) return;
    this.played = this.played.filter((move) => move.seat !== seat || move.round <= game.cards[seat - 1].turns);
    this.bonusWritten = false;
    this.nextRoll();
    this.letLatecomersCatchUp();
  }

  /** Once someone has joined, the next turn is that of the first seat with the fewest turns. */
  private letLatecomersCatchUp(): void {
    if (this.seats.length === this.setup.seats.length || this.game.over) return;
    const { cards } = this.game;
    this.passTo(
      this.unfinished.reduce((first, seat) => (cards[seat - 1].turns < cards[first - 1].turns ? seat : first)),
    );
  }

  private get rollsReal(): boolean {
    return this.setup.realDice && this.seats[this.game.seat - 1].bot === undefined;
  }

  private nextRoll(): void {
    const { game, hand } = this;
    this.awaitsDice = !game.over && this.rollsReal;
    if (game.turnStarts || game.over) hand.clear();
    if (!this.awaitsDice && !game.over) hand.lay(game.faces, game.turnStarts, game.moves.length);
  }

  private act(played: TableMove): void {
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
      const box = checkedPadBox(game.card, step.write, step.points);
      const wrong = this.bonusWritten && whyNotBonusTurn(game.card, step.write, step.points);
      if (wrong) this.wrongJokers.push(wrong);
      game.write(box, step.points);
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
