import { IllegalMoveError } from "../common/errors.js";
import { range } from "../common/numbers.js";
import type { Choice } from "../engine/agent.js";
import type { DealtGame, GameSnapshot } from "../engine/game.js";
import { type Correction, corrected } from "./correction.js";
import { GameRecord, type Step, type Written } from "./game-record.js";
import type { Hand } from "./hand.js";
import { checkBonusTurn } from "./score-pad.js";
import { checkNamesDiffer, type GameSetup, humanSeat, type Seat, sameName } from "./seats.js";

/** What a game is stored as a list of. */
export type Event = Step | { correct: Correction };

/** Each one takes the game's steps again. */
const MOST_CORRECTIONS = 100;

/** A game between people, with what the engine does not know: names, holds, real dice, and whether it had help. */
export class Session {
  hinted = false;
  /** Whether a move was taken back. */
  undone = false;
  /** For each undo that can be redone, the latest last: a person's event, and the bots' after it. */
  redoable: Event[][] = [];
  /** The real dice given so far, of a roll that is not yet whole. */
  tapped: number[] = [];
  /** When it ended, which a later correction does not change. */
  endedAt: string | undefined;
  private log: { event: Event; byBot: boolean }[] = [];
  private current: GameRecord;

  /** With `start`, it shows that position and has no past. */
  constructor(
    readonly setup: GameSetup,
    start?: GameSnapshot,
  ) {
    this.current = new GameRecord(setup, start);
  }

  get game(): DealtGame {
    return this.current.game;
  }

  get hand(): Hand {
    return this.current.hand;
  }

  /** The game as corrected. */
  get record(): GameRecord {
    return this.current;
  }

  /** The game as entered. */
  get events(): Event[] {
    return this.log.map(({ event }) => event);
  }

  get awaitsDice(): boolean {
    return this.current.awaitsDice;
  }

  /** The dice as they lie, with 0 for each that is awaited. */
  get faces(): number[] {
    const { faces, held } = this.hand;
    return range(this.setup.rules.dice).map((die) => (this.awaitsDice && !held[die] ? 0 : (faces[die] ?? 0)));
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
    return this.awaitsDice || this.game.over ? [] : this.game.card.choices(this.game.roll, this.game.rollsLeft);
  }

  /** Takes a person's new step. It refuses more than `apply`, which must take whatever a stored game holds. */
  enter(step: Step): Written | undefined {
    if ("write" in step && this.current.bonusWritten) checkBonusTurn(this.game.card, step.write, step.points);
    return this.apply(step);
  }

  /** Checks an event and takes it. An illegal one throws and changes nothing. */
  apply(event: Event): Written | undefined {
    const byBot = !("correct" in event || "leave" in event) && this.mover.bot !== undefined;
    const written = "correct" in event ? this.correct(event.correct) : this.current.apply(event);
    this.log.push({ event, byBot });
    this.redoable = [];
    if (!("correct" in event && this.awaitsDice)) this.tapped = [];
    return written;
  }

  rename(seat: number, typed: string): void {
    const { seats } = this.setup;
    const { name, bot, formerly = name } = seats[seat - 1];
    if (bot !== undefined) throw new IllegalMoveError(`${name} is a bot, and keeps its name.`);
    const renamed = humanSeat(typed);
    const all = seats.with(seat - 1, sameName(renamed.name, formerly) ? renamed : { ...renamed, formerly });
    checkNamesDiffer(all);
    this.setup.seats = all;
  }

  /** By seat, the totals that count for a place. Whoever has left has -1. */
  get countedTotals(): number[] {
    const { game } = this;
    return game.cards.map(({ total }, at) => (game.hasLeft(at + 1) ? -1 : total));
  }

  /** The seats with the highest total, of those who have stayed. */
  get leaders(): number[] {
    const totals = this.countedTotals;
    return totals.flatMap((total, at) => (total === Math.max(...totals) ? at + 1 : []));
  }

  /** The next game, for those who have stayed. */
  get nextSetup(): GameSetup {
    const { setup, game } = this;
    const seats = setup.seats.filter((_, at) => !game.hasLeft(at + 1)).map(({ formerly: _, ...seat }) => seat);
    return { ...setup, seats, game: setup.game + 1 };
  }

  get canUndo(): boolean {
    return this.log.some(({ byBot }) => !byBot);
  }

  /** Takes back a person's last step or correction, and the bots' steps since. */
  undo(): Event {
    const { events, redoable } = this;
    const last = this.log.findLastIndex(({ byBot }) => !byBot);
    if (last < 0) throw new IllegalMoveError("There is nothing to take back yet.");
    const taken = events[last];
    this.become(events.slice(0, last), [...redoable, events.slice(last)], taken);
    if ("keep" in taken) this.hand.holdFaces(taken.keep);
    this.undone = true;
    return taken;
  }

  /** Puts back what the last undo took. */
  redo(): Event {
    const again = this.redoable.at(-1);
    if (!again) throw new IllegalMoveError("There is nothing to redo. Redo puts back what undo has just taken.");
    this.become([...this.events, ...again], this.redoable.slice(0, -1), again[0]);
    return again[0];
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
      bot === undefined && !this.game.hasLeft(at + 1) ? [{ name, total: this.game.cards[at].total }] : [],
    );
  }

  private correct(correction: Correction): undefined {
    if (this.log.filter(({ event }) => "correct" in event).length >= MOST_CORRECTIONS)
      throw new IllegalMoveError(`A game takes up to ${MOST_CORRECTIONS} corrections. Use undo instead.`);
    this.current = corrected(this.current, correction);
  }

  private become(events: readonly Event[], redoable: Event[][], changed: Event): void {
    const again = new Session(this.setup);
    for (const event of events) again.apply(event);
    // A correction has no part in the turn that is being played.
    if ("correct" in changed && again.record.steps.at(-1)?.step === this.record.steps.at(-1)?.step)
      again.hand.held = this.hand.held;
    const tapped = "correct" in changed && again.awaitsDice ? this.tapped : [];
    if (!again.game.over) this.endedAt = undefined;
    this.current = again.current;
    this.log = again.log;
    this.redoable = redoable;
    this.tapped = tapped;
  }
}
