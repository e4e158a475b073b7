import { IllegalMoveError } from "../common/errors.js";
import { range } from "../common/numbers.js";
import type { Choice } from "../engine/agent.js";
import type { DealtGame, GameSnapshot } from "../engine/game.js";
import { type Correction, corrected } from "./correction.js";
import { GameRecord, isAboutPeople, type Step, type Written } from "./game-record.js";
import type { Hand } from "./hand.js";
import { whyNotBonusTurn } from "./score-pad.js";
import { checkNamesDiffer, type GameSetup, type Seat } from "./seats.js";

/** What a game is stored as a list of. */
export type Event = Step | { correct: Correction };

/** An aside is no part of the turn that is being played. It leaves that turn as it is, and shows nobody any dice. */
export const isAside = (event: Event): boolean => "correct" in event || isAboutPeople(event);

/** How the dice lay before a hold, a die that was tapped in, or an aside. */
export interface Before extends Pick<Hand, "faces" | "held"> {
  tapped: number[];
  aside: boolean;
}

/** Each one takes the game's steps again. */
const MOST_CORRECTIONS = 100;
const LONGEST_TRAIL = 100;

/** A game between people, with what the engine does not know: names, holds, real dice, and whether it had help. */
export class Session {
  hinted = false;
  /** Whether a move was taken back. */
  undone = false;
  /** For each undo that can be redone, the latest last: a person's event, and the bots' after it. */
  redoable: Event[][] = [];
  /** The real dice given so far, of a roll that is not yet whole. */
  tapped: number[] = [];
  /** What undo goes back through, of all that was done since the last move. */
  trail: Before[] = [];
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

  get seats(): readonly Seat[] {
    return this.current.seats;
  }

  get names(): string[] {
    return this.seats.map(({ name }) => name);
  }

  /** The seat to move. */
  get mover(): Seat {
    return this.seats[this.game.seat - 1];
  }

  /** The points that each box on offer would get from the dice on the table. */
  get choices(): Choice[] {
    return this.awaitsDice || this.game.over ? [] : this.game.card.choices(this.game.roll, this.game.rollsLeft);
  }

  /** Takes a person's new event. It refuses more than `apply`, which must take whatever a stored game holds. */
  enter(event: Event): Written | undefined {
    const { current, seats } = this;
    if ("rename" in event) checkNamesDiffer(seats.with(event.rename - 1, { name: event.name }));
    if ("join" in event) checkNamesDiffer([...seats, { name: event.join }]);
    if ("write" in event && current.bonusWritten) {
      const why = whyNotBonusTurn(this.game.card, event.write, event.points);
      if (why) throw new IllegalMoveError(`${why} Give other points or another box, or undo the bonus.`);
    }
    if ("correct" in event) {
      const why = corrected(current, event.correct).wrongJokers.find((each) => !current.wrongJokers.includes(each));
      if (why) throw new IllegalMoveError(`${why} Correct that turn to one without the Yahtzee bonus.`);
    }
    return this.apply(event);
  }

  /** Checks an event and takes it. An illegal one throws and changes nothing. */
  apply(event: Event): Written | undefined {
    const { seat } = this.game;
    const before = this.now(isAside(event));
    const byBot = !before.aside && this.mover.bot !== undefined;
    const written = "correct" in event ? this.correct(event.correct) : this.current.apply(event);
    this.log.push({ event, byBot });
    this.redoable = [];
    this.tapped = [];
    if (before.aside && this.game.seat === seat) this.restore(before);
    if (before.aside) this.mark(before);
    // A bot's moves are taken back with whatever came before them.
    else if (!byBot) this.trail = [];
    return written;
  }

  /** Holds or releases the dice at these positions. */
  toggle(positions: readonly number[]): void {
    this.mark(this.now(false));
    this.hand.toggle(positions);
  }

  /** Takes the real dice given so far. */
  tap(dice: number[]): void {
    this.mark(this.now(false));
    this.tapped = dice;
  }

  /** Whether the last thing done was a hold, or a die that was tapped in. */
  get canUndoTouch(): boolean {
    const last = this.trail.at(-1);
    return last ? !last.aside : this.tapped.length > 0;
  }

  /** Takes that back, and returns whether it was so. */
  undoTouch(): boolean {
    if (!this.canUndoTouch) return false;
    this.restore(this.trail.pop() ?? { ...this.now(false), tapped: this.tapped.slice(0, -1) });
    return true;
  }

  /** Puts the dice as they lay, as far as they fit the turn. */
  restore({ faces, held, tapped }: Omit<Before, "aside">): void {
    const { hand, awaitsDice } = this;
    if (
      !awaitsDice ||
      hand.kept.toSorted().join() ===
        faces
          .filter((_, die) => held[die])
          .toSorted()
          .join()
    )
      hand.arrange({ faces, held });
    this.tapped = awaitsDice && hand.kept.length + tapped.length < this.setup.rules.dice ? tapped : [];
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
    const { setup, seats, current } = this;
    return { ...setup, seats: current.present.map((seat) => seats[seat - 1]), game: setup.game + 1 };
  }

  /** The event that `undo` would take back. */
  get undoable(): Event | undefined {
    return this.log.findLast(({ byBot }) => !byBot)?.event;
  }

  /** Takes back a person's last event, and the bots' steps since. */
  undo(): Event {
    const { events, undoable: taken } = this;
    if (!taken) throw new IllegalMoveError("There is nothing to take back yet.");
    const last = this.log.findLastIndex(({ byBot }) => !byBot);
    const aside = this.trail.findLastIndex((before) => before.aside);
    const before = this.trail[aside] ?? this.now(true);
    const again = this.replayed(events.slice(0, last));
    this.current = again.current;
    this.log = again.log;
    this.redoable = [...this.redoable, events.slice(last)];
    this.trail = this.trail.slice(0, Math.max(0, aside));
    this.tapped = [];
    if (!this.game.over) this.endedAt = undefined;
    if ("keep" in taken) this.hand.holdFaces(taken.keep);
    if (isAside(taken)) this.restore(before);
    else this.undone = true;
    return taken;
  }

  /** Puts back what the last undo took. */
  redo(): Event {
    const { redoable } = this;
    const again = redoable.at(-1);
    if (!again) throw new IllegalMoveError("There is nothing to redo. Redo puts back what undo has just taken.");
    // A trial, since a damaged file could hold steps that fail half way.
    this.replayed([...this.events, ...again]);
    for (const event of again) this.apply(event);
    this.redoable = redoable.slice(0, -1);
    return again[0];
  }

  /** The people's totals, or why they count for no high score. */
  highScores(): { name: string; total: number }[] | string {
    const { chosenSeed, coach, realDice } = this.setup;
    if (realDice) return "real dice";
    if (chosenSeed) return "a chosen seed";
    if (coach || this.hinted) return "hints or coaching";
    // Every move shows dice: a keep its reroll, and a box the next turn's first roll.
    if (this.undone) return "a move taken back";
    return this.current.people.map((seat) => ({ name: this.names[seat - 1], total: this.game.cards[seat - 1].total }));
  }

  private correct(correction: Correction): undefined {
    if (this.log.filter(({ event }) => "correct" in event).length >= MOST_CORRECTIONS)
      throw new IllegalMoveError(`A game takes up to ${MOST_CORRECTIONS} corrections. Use undo instead.`);
    this.current = corrected(this.current, correction);
  }

  private now(aside: boolean): Before {
    return { faces: this.hand.faces, held: this.hand.held, tapped: this.tapped, aside };
  }

  private mark(before: Before): void {
    this.trail = [...this.trail, before].slice(-LONGEST_TRAIL);
  }

  private replayed(events: readonly Event[]): Session {
    const again = new Session(this.setup);
    for (const event of events) again.apply(event);
    return again;
  }
}
