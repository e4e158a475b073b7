import { IllegalMoveError } from "../common/errors.js";
import { range } from "../common/numbers.js";
import type { Action, Choice } from "../engine/agent.js";
import { Dealer } from "../engine/deal.js";
import { DICE, facesOf, KEEP_FACES, without } from "../engine/dice.js";
import { DealtGame } from "../engine/game.js";
import { isKeep, moveOf } from "../engine/moves.js";
import { boxesIn, tablesFor } from "../engine/rule-tables.js";
import type { Rules } from "../engine/rules.js";
import type { Scorecard } from "../engine/scorecard.js";
import { parseRoll } from "../notation/dice.js";
import type { PlayedMove } from "../solver/judge.js";
import { playedMove } from "../solver/judge.js";
import { Hand } from "./hand.js";
import { checkBonusTurn, checkedPadBox, checkPadBonus } from "./score-pad.js";
import type { Seat } from "./seats.js";

export interface GameSetup {
  rules: Rules;
  seed: string;
  game: number;
  seats: Seat[];
  /** Where the bots' paths start. */
  folder: string;
  chosenSeed: boolean;
  coach: boolean;
  /** People say what they rolled. Bots are dealt their dice as ever. */
  realDice: boolean;
}

/** One thing that happened: an action, or with real dice a roll, or points told to the score pad. */
export type Step = Action | { dice: number[] } | { write: string; points: number } | { yahtzeeBonus: true };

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

/** All that the steps so far have made. Taking one back starts from nothing, and makes the others again. */
interface Progress {
  game: DealtGame;
  hand: Hand;
  steps: { step: Step; seat: number }[];
  /** The moves of the turns whose dice are known, and the other turns. */
  played: PlayedMove[];
  padTurns: { seat: number; round: number }[];
  awaitsDice: boolean;
  bonusWritten: boolean;
}

/** A game between people, with what the engine does not know: names, holds, real dice, and whether it had help. */
export class Session {
  hinted = false;
  /** Whether a move was taken back. */
  undone = false;
  private progress!: Progress;

  constructor(readonly setup: GameSetup) {
    this.restart();
  }

  get game(): DealtGame {
    return this.progress.game;
  }

  get hand(): Hand {
    return this.progress.hand;
  }

  get record(): Readonly<Omit<Progress, "game" | "hand">> {
    return this.progress;
  }

  /** Whether the person to move has yet to say what they rolled. The game's own dice then mean nothing. */
  get awaitsDice(): boolean {
    return this.progress.awaitsDice;
  }

  /** The dice as they lie, with 0 for each that is awaited. */
  get faces(): number[] {
    const { faces, held } = this.hand;
    return range(DICE).map((die) => (this.awaitsDice && !held[die] ? 0 : (faces[die] ?? 0)));
  }

  get names(): string[] {
    return this.setup.seats.map(({ name }) => name);
  }

  /** The seat to move. */
  get mover(): Seat {
    return this.setup.seats[this.game.seat - 1];
  }

  /** The points that each box on offer would get from the dice on the table. */
  get choices(): Choice[] {
    return this.awaitsDice || this.game.over ? [] : this.game.card.choices(this.game.roll);
  }

  /** Takes a person's new step. It refuses more than `apply`, which must take whatever a stored game holds. */
  enter(step: Step): Written | undefined {
    if ("write" in step && this.progress.bonusWritten) checkBonusTurn(this.game.card, step.write, step.points);
    return this.apply(step);
  }

  /** Checks a step and takes it. An illegal one throws and changes nothing. */
  apply(step: Step): Written | undefined {
    const { seat, card, over } = this.game;
    if (over) throw new IllegalMoveError("The game is over.");
    if (!isAction(step) && !this.rollsReal)
      throw new IllegalMoveError("These dice are dealt, so only a move can be made.");
    const before = card.copy();
    if (isAction(step)) this.act(this.moveIn(step) as PlayedMove);
    else if ("dice" in step) this.roll(step);
    else this.write(step);
    this.progress.steps.push({ step, seat });
    return "keep" in step || "dice" in step ? undefined : writtenBetween(seat, before, card);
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

  get canUndo(): boolean {
    return this.lastHumanStep() >= 0;
  }

  /** Takes back a person's last step, and the bots' since. */
  undo(): Step {
    const { steps } = this.progress;
    const last = this.lastHumanStep();
    if (last < 0) throw new IllegalMoveError("There is nothing to take back yet.");
    const taken = steps[last].step;
    this.restart();
    for (const { step } of steps.slice(0, last)) this.apply(step);
    if ("keep" in taken) this.hand.holdFaces(taken.keep);
    this.undone = true;
    return taken;
  }

  /** The people's totals, or why they count for no high score. */
  highScores(): { name: string; total: number }[] | string {
    const { seats, chosenSeed, coach, realDice } = this.setup;
    if (realDice) return "real dice";
    if (chosenSeed) return "a chosen seed";
    if (coach || this.hinted) return "hints or coaching";
    // Every move shows dice: a keep its reroll, and a box the next turn's first roll.
    if (this.undone) return "a move taken back";
    return seats.flatMap(({ name, bot }, at) =>
      bot === undefined ? [{ name, total: this.game.cards[at].total }] : [],
    );
  }

  private get rollsReal(): boolean {
    return this.setup.realDice && this.mover.bot === undefined;
  }

  private lastHumanStep(): number {
    return this.progress.steps.findLastIndex(({ seat }) => this.setup.seats[seat - 1].bot === undefined);
  }

  private restart(): void {
    const { rules, seed, game: number, seats } = this.setup;
    const game = new DealtGame(tablesFor(rules), new Dealer(seed), number, seats.length);
    this.progress = {
      game,
      hand: new Hand(),
      steps: [],
      played: [],
      padTurns: [],
      awaitsDice: false,
      bonusWritten: false,
    };
    this.nextRoll();
  }

  private nextRoll(): void {
    const { game, hand, progress } = this;
    progress.awaitsDice = !game.over && this.rollsReal;
    if (game.turnStarts || game.over) hand.clear();
    if (!progress.awaitsDice && !game.over) hand.lay(facesOf(game.roll), game.turnStarts, game.moves.length);
  }

  private act(played: PlayedMove): void {
    this.progress.played.push(played);
    if (isKeep(played.move)) this.hand.holdFaces(KEEP_FACES[played.move]);
    this.game.apply(played.move);
    this.nextRoll();
  }

  private roll({ dice }: { dice: number[] }): void {
    const { game, hand, progress } = this;
    const roll = parseRoll(dice);
    if (progress.bonusWritten)
      throw new IllegalMoveError("This turn's Yahtzee bonus is written, so give the box and its points too.");
    if (this.awaitsDice && without(hand.kept, dice).length > 0) {
      throw new IllegalMoveError(`You kept ${hand.kept.join(" ")}, which are not all among ${dice.join(" ")}.`);
    }
    const unsaid = this.moveIn({ dice });
    if (unsaid) this.act(unsaid);
    game.roll = roll;
    hand.lay(dice, game.turnStarts || unsaid !== undefined, game.moves.length);
    progress.awaitsDice = false;
  }

  private write(step: { write: string; points: number } | { yahtzeeBonus: true }): void {
    const { game, progress } = this;
    const [seat, round] = [game.seat, game.card.turns + 1];
    if (!this.awaitsDice)
      throw new IllegalMoveError("The dice are known, so choose a box. Any bonus is added for you.");
    if ("write" in step) {
      game.write(checkedPadBox(game.card, step.write, step.points), step.points);
      progress.padTurns.push({ seat, round });
    } else {
      checkPadBonus(game.card, progress.bonusWritten);
      game.writeYahtzeeBonus();
      game.rollsLeft = game.tables.rerolls;
    }
    progress.played = progress.played.filter((move) => move.seat !== seat || move.round !== round);
    progress.bonusWritten = !("write" in step);
    this.nextRoll();
  }
}

function writtenBetween(
  seat: number,
  before: Scorecard,
  { tables, sheet, points, upperTotal, yahtzeeBonus, total }: Scorecard,
): Written {
  const [box] = boxesIn(sheet & ~before.sheet);
  return {
    seat,
    box: tables.names[box],
    points: points[box] ?? 0,
    yahtzeeBonus: yahtzeeBonus - before.yahtzeeBonus,
    upperBonus: tables.upperBonus(upperTotal) - tables.upperBonus(before.upperTotal),
    total,
  };
}
