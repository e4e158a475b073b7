import type { Step } from "../play/game-record.js";
import { isMistake } from "../play/grading.js";
import { type Asked, answerWords, askingWords } from "../play/practice.js";
import { answerTo, sessionAt } from "../play/question.js";
import type { PlayedMove } from "../solver/judge.js";
import { Controller, type Stage } from "./controller.js";
import type { SolverClient } from "./solver-client.js";
import { storeAnswer } from "./storage.js";

/** One question on the game's own card and dice. A move is judged, and not made. */
export class PracticeController extends Controller {
  /** Undefined until the answer is judged. */
  right: boolean | undefined;
  private answered = false;

  constructor(
    private readonly asked: Asked,
    solver: SolverClient,
    /** Whether the review has just shown the solution, so that a right answer proves nothing. */
    private readonly shownBefore = false,
  ) {
    super("", sessionAt(asked.question), solver);
    this.thrown = true;
    this.messages = [{ kind: "note", text: askingWords(asked) }];
  }

  override get stage(): Stage {
    return this.answered ? "over" : "choosing";
  }

  override take(step: Step): void {
    this.answered = true;
    this.session.hand.holdFaces("keep" in step ? step.keep : []);
    this.onChange();
    void this.judge(this.session.record.moveIn(step) as PlayedMove).catch(this.fail);
  }

  override hint(): void {}

  override save(): void {
    this.onChange();
  }

  private async judge(played: PlayedMove): Promise<void> {
    const { question } = this.asked;
    const grading = await this.solver.ask("grading", question.rules, played);
    this.right = !isMistake(grading);
    const kept = (this.right && this.shownBefore) || storeAnswer(answerTo(question, !this.right));
    this.messages = kept ? [] : [{ kind: "error", text: "This browser cannot keep your answers." }];
    this.marks = { made: grading.made.action, best: grading.best.action };
    this.tell({ kind: this.right ? "right" : "error", text: answerWords(grading), played });
  }
}
