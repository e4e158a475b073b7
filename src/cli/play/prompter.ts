import { IllegalMoveError, InputError } from "../../common/errors.js";
import { printable } from "../../common/text.js";
import type { Session } from "../../play/session.js";
import { wrap } from "../../report/text/layout.js";
import type { PlayedMove } from "../../solver/judge.js";
import type { Solver } from "../../solver/solver.js";
import type { SavedGame } from "../../store/saved-game.js";
import type { Display, Stage } from "./display.js";
import { LineDisplay } from "./display.js";
import { FullDisplay } from "./full-display.js";
import { InvalidInput, type Screen } from "./screen.js";
import { Changed, serveWord, undo as undoStep } from "./table-words.js";

export interface Prompt<T> {
  keys: string;
  /** The dice in a line, if there are any. */
  status?: string;
  prompt: string;
  /** Reads a line, or throws an `InvalidInput`. If it returns undefined, the question is asked again. */
  read(line: string): T | undefined | Promise<T | undefined>;
  /** The answer for `undo`, where the slip to take back is no step of the game. */
  undo?(): T | undefined | Promise<T | undefined>;
}

/** Asks until it gets an answer, on whichever display the window has room for. */
export class Prompter {
  display: Display;
  /** The move that the coach has just spoken of. */
  commented: PlayedMove | undefined;
  private current: Stage = "dice";

  constructor(
    readonly screen: Screen,
    readonly saved: SavedGame,
    readonly solver: Solver,
    /** The games that were finished before this one. */
    readonly evening: readonly Session[],
  ) {
    this.display = this.newDisplay();
  }

  get session(): Session {
    return this.saved.session;
  }

  /** The keys of every prompt. Lines have no room for `undo` beside all the others, so there only the help has it. */
  get always(): string {
    return `help · card · hint${this.display instanceof FullDisplay || this.session.setup.realDice ? " · undo" : ""} · quit`;
  }

  stage(stage: Stage): void {
    this.current = stage;
    this.display.stage(stage);
  }

  async ask<T>({ keys, status, prompt, read, undo }: Prompt<T>): Promise<T> {
    const show = (): void => {
      this.refit();
      this.display.question(keys, status);
    };
    for (;;) {
      show();
      // Lines that follow each other need no drawing again.
      const line = await this.screen.ask(
        prompt,
        () => (this.screen.roomy || this.display instanceof FullDisplay) && show(),
      );
      this.display.answered();
      try {
        if (line === "undo") return (await undo?.()) ?? (await undoStep(this));
        const answer = (await serveWord(this, line)) ? undefined : await read(line);
        if (answer !== undefined) return answer;
      } catch (error) {
        if (error instanceof Changed) this.commented = undefined;
        if (!isSlip(error)) throw error;
        this.complain(error);
      }
    }
  }

  complain({ message }: Error): void {
    this.display.reply(wrap(printable(message)).map(this.screen.colors.yellow));
  }

  private newDisplay(): Display {
    return new (this.screen.roomy ? FullDisplay : LineDisplay)(this.screen, this.session);
  }

  /** Changes the display if the window has changed its size. */
  refit(): void {
    if (this.screen.roomy === this.display instanceof FullDisplay) return;
    if (!this.screen.roomy) this.screen.redraw([]);
    this.screen.keep();
    this.display = this.newDisplay();
    if (this.session.game.over) this.display.gameOver();
    else {
      this.display.turn();
      if (this.session.mover.bot === undefined) this.display.stage(this.current);
    }
  }
}

export const isSlip = (error: unknown): error is Error =>
  error instanceof InvalidInput || error instanceof IllegalMoveError || error instanceof InputError;

export function yesOrNo(line: string, otherwise: string): boolean {
  if (/^(y|yes|n|no)$/.test(line)) return line.startsWith("y");
  throw new InvalidInput(otherwise);
}
