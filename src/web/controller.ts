import { messageOf } from "../common/errors.js";
import type { Action } from "../engine/agent.js";
import { DICE, without } from "../engine/dice.js";
import { undoText, writtenText } from "../play/news.js";
import type { Session, Step } from "../play/session.js";
import type { Advice } from "../solver/advise.js";
import type { SolverClient } from "./solver-client.js";
import { storeGame } from "./storage.js";

const BOT_PAUSE_MS = 900;
/** The button that rerolls appears under the finger, so it waits this long for a second tap to pass. */
const SETTLE_MS = 400;

export interface Message {
  kind: "score" | "coach" | "note" | "error";
  text: string;
}

const pause = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** One game on the page: what a tap does, and what there is to show beside the session. */
export class Controller {
  messages: Message[] = [];
  hints: Advice[] | "pending" | undefined;
  /** The real dice tapped in so far. */
  tapped: number[] = [];
  stored = true;
  /** Whether the dice have only just appeared. */
  settling = false;
  onChange = (): void => {};
  /** Whether the player has asked for the first roll of a dealt turn. */
  private thrown = false;
  /** Counts people's steps and undos. An answer from before the latest is dropped. */
  private changes = 0;

  constructor(
    readonly id: string,
    readonly session: Session,
    readonly solver: SolverClient,
  ) {}

  start(): void {
    this.thrown = this.session.hand.kept.length > 0;
    this.onChange();
    this.solver.ask("solve", this.session).catch(this.fail);
    void this.playBots().catch(this.fail);
  }

  stop(): void {
    this.changes++;
  }

  get stage(): "over" | "bot" | "tapping" | "unthrown" | "choosing" {
    const { game, mover, awaitsDice, setup } = this.session;
    if (game.over) return "over";
    if (mover.bot !== undefined) return "bot";
    if (awaitsDice) return "tapping";
    return !setup.realDice && game.turnStarts && !this.thrown ? "unthrown" : "choosing";
  }

  /** The dice as they lie, with 0 for each that is not known yet. */
  get faces(): number[] {
    const tapped = [...this.tapped];
    return this.session.faces.map((face) => (this.stage === "unthrown" ? 0 : face || (tapped.shift() ?? 0)));
  }

  get mayReroll(): boolean {
    const { game, hand } = this.session;
    return this.stage === "choosing" && game.rollsLeft > 0 && hand.kept.length < DICE;
  }

  roll(): void {
    if (this.mayReroll) this.take({ keep: this.session.hand.kept });
    else if (this.stage === "unthrown") {
      this.thrown = true;
      this.settle();
    }
  }

  private settle(): void {
    this.show({ settling: true });
    void pause(SETTLE_MS).then(this.unlessChanged(() => this.show({ settling: false })));
  }

  tapFace(face: number): void {
    if (this.stage !== "tapping") return;
    const dice = [...this.session.hand.kept, ...this.tapped, face];
    if (dice.length === DICE) this.take({ dice });
    else this.show({ tapped: [...this.tapped, face] });
  }

  /** Holds or releases a die, or takes away one that was tapped in by mistake. */
  tapDie(die: number): void {
    const { hand, game, faces } = this.session;
    if (this.stage === "tapping" && faces[die] === 0) {
      this.show({ tapped: this.tapped.toSpliced(faces.slice(0, die).filter((face) => face === 0).length, 1) });
    } else if (this.stage === "choosing" && game.rollsLeft > 0) {
      hand.toggle([die + 1]);
      this.settling = false;
      this.save();
    }
  }

  /** A keep only holds its dice, so that the player still sees them and rolls. */
  follow(action: Action): void {
    const { hand } = this.session;
    if ("score" in action) this.take(action);
    else
      hand.toggle([
        ...without(hand.positionsOf(action.keep), hand.heldPositions),
        ...without(hand.heldPositions, hand.positionsOf(action.keep)),
      ]);
    this.save();
  }

  take(step: Step): void {
    const { session } = this;
    const comment = session.setup.coach ? this.solver.ask("comment", session, step) : undefined;
    try {
      const written = session.enter(step);
      // With real dice, a comment on the keep should stay while the new dice are tapped in.
      const kept =
        "dice" in step && !session.game.turnStarts ? this.messages.filter(({ kind }) => kind === "coach") : [];
      this.changed(written ? [{ kind: "score", text: writtenText(session, written) }] : kept);
    } catch (error) {
      this.show({ messages: [{ kind: "error", text: messageOf(error) }] });
    }
    void comment?.then(
      this.unlessChanged((text) => text && this.tell("coach", text)),
      this.fail,
    );
  }

  get mayUndo(): boolean {
    return this.tapped.length > 0 || this.session.hand.canUndo || this.session.canUndo;
  }

  undo(): void {
    const { session, tapped } = this;
    if (tapped.length > 0) this.show({ tapped: tapped.slice(0, -1) });
    else if (session.hand.undo()) this.save();
    else if (session.canUndo) {
      const step = session.undo();
      // One tap on the score pad wrote both.
      if (session.record.bonusWritten) session.undo();
      this.changed([{ kind: "note", text: undoText(session, step) }]);
      // The slip is likely one die, so the others stay.
      this.show({
        thrown: true,
        tapped: "dice" in step && session.awaitsDice ? without(step.dice, session.hand.kept).slice(0, -1) : [],
      });
    }
  }

  hint(): void {
    if (this.stage !== "choosing") return;
    this.hints = this.hints ? undefined : "pending";
    this.session.hinted = true;
    this.save();
    void this.solver.ask("hints", this.session).then(
      this.unlessChanged((hints) => this.hints && this.show({ hints })),
      this.fail,
    );
  }

  setCoach(on: boolean): void {
    this.session.setup.coach = on;
    this.save();
  }

  private changed(messages: Message[]): void {
    this.changes++;
    Object.assign(this, { messages, hints: undefined, tapped: [], thrown: false });
    this.save();
    this.settle();
    void this.playBots().catch(this.fail);
  }

  private async playBots(): Promise<void> {
    const { session, changes } = this;
    const wait = (): Promise<void> => pause(BOT_PAUSE_MS / 2);
    while (this.stage === "bot") {
      const [action] = await Promise.all([this.solver.ask("botMove", session), wait()]);
      if (changes !== this.changes) return;
      if ("keep" in action) session.hand.holdFaces(action.keep);
      this.onChange();
      await wait();
      if (changes !== this.changes) return;
      const written = session.apply(action);
      if (written) this.tell("score", writtenText(session, written));
      this.save();
    }
  }

  private unlessChanged<T>(use: (answer: T) => unknown): (answer: T) => void {
    const { changes } = this;
    return (answer) => void (changes === this.changes && use(answer));
  }

  private readonly fail = (error: unknown): void => {
    this.hints = undefined;
    this.tell("error", `The solver failed: ${messageOf(error)}. Reload the page, or try a newer browser.`);
  };

  private tell(kind: Message["kind"], text: string): void {
    this.show({ messages: [...this.messages, { kind, text }] });
  }

  save(): void {
    this.stored = storeGame(this.id, this.session);
    this.onChange();
  }

  private show(
    changes: Partial<Pick<Controller, "messages" | "hints" | "tapped" | "settling"> & { thrown: boolean }>,
  ): void {
    Object.assign(this, changes);
    this.onChange();
  }
}
