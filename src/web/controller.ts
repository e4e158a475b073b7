import { messageOf } from "../common/errors.js";
import type { Action } from "../engine/agent.js";
import { keepOfList, without } from "../engine/dice.js";
import { situationOf } from "../play/coach.js";
import { type Correction, whyFixed } from "../play/correction.js";
import type { Step, TableMove, Written } from "../play/game-record.js";
import { asGraded, type RankedMove } from "../play/grading.js";
import type { PastGame } from "../play/history.js";
import { type Offer, offerAfter, renamedSince, renamedText, renameIn } from "../play/new-name.js";
import { correcting, joining, leaving, redoing, renaming, rollsText, undoing, writtenText } from "../play/news.js";
import { savedForm } from "../play/saved-form.js";
import { type Event, isAside, type Session } from "../play/session.js";
import type { Puzzle } from "../play/why.js";
import type { PlayedMove } from "../solver/judge.js";
import { BOTS } from "./bots.js";
import { type Cheer, cheerFor } from "./cheer.js";
import type { SolverClient } from "./solver-client.js";
import { amendGame, gameText, pastGames, recall, remember, storedText, storeText } from "./storage.js";

const BOT_PAUSE_MS = 900;
/** Dice that have just appeared cannot be rerolled for this long, so that a key pressed twice rolls once. */
const SETTLE_MS = 400;

export interface Message {
  kind: "score" | "coach" | "note" | "error" | "right";
  text: string;
  /** The move that the coach speaks of. */
  played?: PlayedMove;
}

export type Stage = "over" | "bot" | "tapping" | "unthrown" | "choosing";

type Moment = { names: string[]; turn: string };

const pause = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** One game on the page: what a tap does, and what there is to show beside the session. */
export class Controller {
  messages: Message[] = [];
  hints: RankedMove[] | "pending" | undefined;
  stored = true;
  /** In practice, once a question is judged: the move that was made, and the best. */
  marks: { made: Action; best: Action } | undefined;
  cheer: Cheer | undefined;
  /** After a rename, the other games that could take it too. */
  offer: Offer<PastGame> | undefined;
  /** Whether the dice have only just appeared. */
  settling = false;
  onChange = (): void => {};
  /** Called in place of a save, if another tab has moved on in this game. */
  onOutdated = (): void => {};
  /** Whether the player has asked for the first roll of a dealt turn. */
  protected thrown = false;
  /** The seat whose card was asked for, until play goes on. */
  private look: number | undefined;
  private lastUndo: string | undefined;
  /** Counts people's steps and undos. An answer from before the latest is dropped. */
  private changes = 0;
  /** The steps of a game that was over when it was opened stand. */
  private readonly standing: number;

  constructor(
    readonly id: string,
    readonly session: Session,
    readonly solver: SolverClient,
    /** The game as this tab last read or saved it. */
    private known?: string,
  ) {
    this.standing = session.game.over ? session.events.length : 0;
    this.messages = recall<Message[]>(this.commentKey) ?? [];
  }

  private get commentKey(): string {
    return `comment:${this.id}:${JSON.stringify(this.session.events.at(-1))}:${this.session.events.length}`;
  }

  start(): void {
    this.thrown ||= this.stage !== "bot" && this.session.hand.kept.length > 0;
    this.onChange();
    this.solver.ask("solve", this.session.setup.rules).catch(this.fail);
    void this.playBots().catch(this.fail);
  }

  stop(): void {
    this.changes++;
  }

  get stage(): Stage {
    const { game, mover, awaitsDice, setup } = this.session;
    if (game.over) return "over";
    if (mover.bot !== undefined) return "bot";
    if (awaitsDice) return "tapping";
    return !setup.realDice && game.turnStarts && !this.thrown ? "unthrown" : "choosing";
  }

  /** Whose card is shown: the mover's, and in the end the winner's. */
  get shown(): number {
    const { game, leaders } = this.session;
    return this.look ?? (game.over ? leaders[0] : game.seat);
  }

  lookAt(seat: number | undefined): void {
    this.look = seat;
    this.onChange();
  }

  /** The dice as they lie, with 0 for each that is not known yet. */
  get faces(): number[] {
    const tapped = [...this.session.tapped];
    return this.session.faces.map((face) => (this.stage === "unthrown" ? 0 : face || (tapped.shift() ?? 0)));
  }

  get mayReroll(): boolean {
    const { game, hand } = this.session;
    return this.stage === "choosing" && game.rollsLeft > 0 && hand.kept.length < game.tables.dice.count;
  }

  roll(): void {
    if (this.settling) return;
    if (this.mayReroll) this.take({ keep: this.session.hand.kept });
    else if (this.stage === "unthrown") {
      this.thrown = true;
      this.look = undefined;
      this.settle();
    }
  }

  tapFace(face: number): void {
    if (this.stage !== "tapping") return;
    const { hand, tapped } = this.session;
    const dice = [...hand.kept, ...tapped, face];
    if (dice.length === this.session.setup.rules.dice) this.take({ dice });
    else this.setTapped([...tapped, face]);
  }

  /** Holds or releases a die, or takes away one that was tapped in by mistake. */
  tapDie(die: number): void {
    const { game, faces, tapped } = this.session;
    if (this.stage === "tapping" && faces[die] === 0) {
      this.setTapped(tapped.toSpliced(faces.slice(0, die).filter((face) => face === 0).length, 1));
    } else if (this.stage === "choosing" && game.rollsLeft > 0) {
      this.session.toggle([die + 1]);
      this.settling = false;
      this.look = undefined;
      this.save();
    }
  }

  /** A keep only holds its dice, so that the player still sees them and rolls. With none to hold, it rolls. */
  follow(action: Action): void {
    const { hand } = this.session;
    if ("score" in action || action.keep.length === 0) this.take(action);
    else
      this.session.toggle([
        ...without(hand.positionsOf(action.keep), hand.heldPositions),
        ...without(hand.heldPositions, hand.positionsOf(action.keep)),
      ]);
    this.save();
  }

  take(step: Step): void {
    const { session } = this;
    try {
      const played = session.record.moveIn(step);
      const bonusFirst = session.record.bonusWritten ? session.setup.rules.yahtzeeBonus : 0;
      const entered = session.enter(step);
      const written = entered && { ...entered, yahtzeeBonus: entered.yahtzeeBonus + bonusFirst };
      // With real dice, a comment on the keep should stay while the new dice are tapped in.
      const kept = "dice" in step && !session.game.turnStarts ? this.messages.filter(({ played }) => played) : [];
      this.changed(written ? [{ kind: "score", text: writtenText(session, written) }] : kept);
      if (!written) this.settle();
      this.celebrate(written);
      if (played && session.setup.coach) void this.coach(played).catch(this.fail);
    } catch (error) {
      this.messages = [];
      this.tell({ kind: "error", text: messageOf(error) });
    }
  }

  mayCorrect(seat: number): boolean {
    return this.stage !== "bot" && !whyFixed(this.session.record, seat);
  }

  /** These four throw if they are refused. */
  correct(correction: Correction): void {
    this.changedSince(this.moment, correcting(this.session, correction));
  }

  rename(seat: number, name: string): void {
    this.changedSince(this.moment, renaming(this.session, seat, name));
  }

  join(name: string): void {
    this.changedSince(this.moment, joining(this.session, name));
  }

  leave(seat: number): void {
    this.changedSince(this.moment, leaving(this.session, seat));
  }

  answerOffer(yes: boolean): void {
    const { offer } = this;
    this.offer = undefined;
    if (offer && yes) {
      const done = offer.games.filter(({ id }) => amendGame(id, (game) => renameIn(game, offer)));
      this.messages = [{ kind: "note", text: renamedText(offer, done.length) }];
    }
    this.onChange();
  }

  get mayUndo(): boolean {
    const { canUndoTouch, undoable, events } = this.session;
    return canUndoTouch || (undoable !== undefined && (events.length > this.standing || "rename" in undoable));
  }

  undo(): void {
    const { session } = this;
    if (session.undoTouch()) this.touched();
    else if (session.undoable && this.mayUndo) this.undoEvent(session.undoable);
  }

  private undoEvent(event: Event): void {
    const { session } = this;
    const before = this.moment;
    const text = undoing(session);
    // One tap on the score pad wrote both.
    if ("write" in event && session.record.bonusWritten) session.undo();
    // The slip is likely one die, so the others stay.
    if ("dice" in event && session.awaitsDice) session.tapped = without(event.dice, session.hand.kept).slice(0, -1);
    this.changedSince(before);
    this.thrown ||= !isAside(event) || this.moment.turn !== before.turn;
    if ("correct" in event) this.look = event.correct.seat;
    this.lastUndo = text;
  }

  /** The words beside the Redo button, while there is something to redo. */
  get redoNote(): string | undefined {
    return this.session.redoable.length > 0 ? (this.lastUndo ?? "A move was taken back.") : undefined;
  }

  redo(): void {
    const { session } = this;
    if (!this.redoNote) return;
    try {
      const before = this.moment;
      const texts = [redoing(session)];
      if (session.record.bonusWritten && this.redoNote) texts.push(redoing(session));
      this.changedSince(before, ...texts);
    } catch (error) {
      this.tell({ kind: "error", text: messageOf(error) });
    }
  }

  hint(): void {
    if (this.stage !== "choosing") return;
    const { session } = this;
    this.hints = this.hints ? undefined : "pending";
    session.hinted = true;
    this.save();
    const show = (hints: RankedMove[]): void => {
      this.hints &&= hints;
      this.onChange();
    };
    void this.solver
      .ask("hints", session.setup.rules, situationOf(session.game))
      .then(this.unlessChanged(show), this.fail);
  }

  /** A hint is compared with the dice that the player has chosen to hold, if any. */
  get hinted(): Puzzle {
    const { game, hand, canUndoTouch } = this.session;
    return { ...situationOf(game), move: canUndoTouch ? keepOfList(hand.kept) : undefined };
  }

  setCoach(on: boolean): void {
    this.session.setup.coach = on;
    this.save();
  }

  save(): void {
    const current = storedText(this.id);
    if (current !== undefined && current !== this.known) {
      this.stop();
      this.onOutdated();
      return;
    }
    const text = gameText(this.session);
    this.stored = storeText({ id: this.id, text });
    if (this.stored) this.known = text;
    this.onChange();
  }

  private async coach(move: TableMove): Promise<void> {
    const { setup, record } = this.session;
    const played = asGraded(record, move);
    const text = await this.solver.ask("comment", setup.rules, played);
    // A comment may come after later moves, but not after an undo or a correction.
    if (text && record === this.session.record) this.tell({ kind: "coach", text, played });
    this.rememberComments();
  }

  private rememberComments(): void {
    const comments = this.messages.filter(({ played }) => played);
    if (comments.length > 0) remember(this.commentKey, comments);
  }

  private celebrate(written: Written | undefined): void {
    this.cheer = cheerFor(this.session, written) ?? this.cheer;
    this.onChange();
  }

  private setTapped(tapped: number[]): void {
    this.session.tap(tapped);
    this.touched();
  }

  private touched(): void {
    this.look = undefined;
    this.save();
  }

  private settle(): void {
    this.settling = true;
    this.onChange();
    const settled = (): void => {
      this.settling = false;
      this.onChange();
    };
    void pause(SETTLE_MS).then(this.unlessChanged(settled));
  }

  private get moment(): Moment {
    const { names, game } = this.session;
    return { names, turn: `${game.seat} ${game.card.turns}` };
  }

  /** After a change that may have left the turn as it was, or someone under another name. */
  private changedSince({ names, turn }: Moment, ...notes: string[]): void {
    const { session, thrown } = this;
    this.changed(notes.map((text) => ({ kind: "note", text })));
    this.thrown = this.moment.turn === turn ? thrown : this.stage !== "bot" && session.hand.kept.length > 0;
    if (renamedSince(names, session) < 0) return;
    const others = pastGames().filter(({ id }) => id !== this.id);
    this.offer = offerAfter(names, session, others);
  }

  private changed(messages: Message[]): void {
    this.changes++;
    this.messages = messages;
    this.cheer = undefined;
    this.look = undefined;
    this.hints = undefined;
    this.offer = undefined;
    this.thrown = false;
    this.settling = false;
    this.lastUndo = undefined;
    this.save();
    void this.playBots().catch(this.fail);
  }

  private async playBots(): Promise<void> {
    const { session, changes } = this;
    const wait = (): Promise<void> => pause(BOT_PAUSE_MS / 2);
    while (this.stage === "bot") {
      if (!Object.hasOwn(BOTS, session.mover.bot as string))
        return this.tell({ kind: "error", text: `${session.mover.name} plays only in the terminal. Go on there.` });
      const [action] = await Promise.all([this.solver.ask("botMove", savedForm(session)), wait()]);
      if (changes !== this.changes) return;
      if ("keep" in action) session.hand.holdFaces(action.keep);
      this.onChange();
      await wait();
      if (changes !== this.changes) return;
      const written = session.apply(action);
      if (written)
        this.tell({ kind: "score", text: `${writtenText(session, written)} It rolled ${rollsText(session, " ")}.` });
      this.save();
      this.rememberComments();
      if (session.game.over) this.celebrate(undefined);
    }
  }

  private unlessChanged<T>(use: (answer: T) => unknown): (answer: T) => void {
    const { changes } = this;
    return (answer) => void (changes === this.changes && use(answer));
  }

  protected readonly fail = (error: unknown): void => {
    this.hints = undefined;
    this.tell({ kind: "error", text: messageOf(error) });
  };

  protected tell(message: Message): void {
    this.messages = [...this.messages, message];
    this.onChange();
  }
}
