import { IllegalMoveError, InputError } from "../../common/errors.js";
import { printable } from "../../common/text.js";
import type { Action } from "../../engine/agent.js";
import { hintsFor } from "../../play/coach.js";
import { undoText } from "../../play/news.js";
import type { Session } from "../../play/session.js";
import { moveText } from "../../report/format.js";
import { wrap } from "../../report/text/layout.js";
import { adviceTable } from "../../report/text/position.js";
import type { Solver } from "../../solver/solver.js";
import type { SavedGame } from "../../store/saved-game.js";
import type { Display } from "./display.js";
import { LineDisplay } from "./display.js";
import { drawCard } from "./draw-card.js";
import { FullDisplay } from "./full-display.js";
import { helpLines } from "./help.js";
import { keyOf } from "./keys.js";
import { InvalidInput, Quit, type Screen } from "./screen.js";

/** Thrown from any prompt once a step is taken back, since its question no longer stands. */
export class Undone extends Error {}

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

/** Asks until it gets an answer, and serves the words that work at every prompt. */
export class Prompter {
  readonly display: Display;

  constructor(
    readonly screen: Screen,
    readonly saved: SavedGame,
    readonly solver: Solver,
  ) {
    this.display = new (screen.roomy ? FullDisplay : LineDisplay)(screen, saved.session);
  }

  get session(): Session {
    return this.saved.session;
  }

  /** The keys of every prompt. Lines have no room for `undo` beside all the others, so there only the help has it. */
  get always(): string {
    return `help · card · hint${this.display instanceof FullDisplay || this.session.setup.realDice ? " · undo" : ""} · quit`;
  }

  async ask<T>({ keys, status, prompt, read, undo }: Prompt<T>): Promise<T> {
    const { screen, display } = this;
    for (;;) {
      display.question(keys, status);
      const line = await screen.ask(prompt);
      try {
        if (line === "undo") return (await undo?.()) ?? (await this.undo());
        const answer = (await this.serve(line)) ? undefined : await read(line);
        if (answer !== undefined) return answer;
      } catch (error) {
        if (!isSlip(error)) throw error;
        this.complain(error);
      }
    }
  }

  complain({ message }: Error): void {
    this.display.reply(wrap(printable(message)).map(this.screen.colors.yellow));
  }

  private async serve(line: string): Promise<boolean> {
    const { session, display, screen } = this;
    if (["quit", "q", "exit"].includes(line)) throw new Quit();
    if (line === "help" || line === "?") display.page(helpLines(session.setup.realDice));
    else if (line === "card") display.page(["", ...drawCard(session.game, session.names, screen.colors), ""]);
    else if (line === "hint") await this.hint();
    else return false;
    return true;
  }

  private async undo(): Promise<never> {
    const { session, display } = this;
    const counted = typeof session.highScores() !== "string";
    if (counted && session.game.over)
      throw new InvalidInput("This game is over and has counted for the high scores, so it stands.");
    const step = session.undo();
    await this.saved.save();
    display.moved();
    display.news(undoText(session, step) + (counted ? " That showed dice, so this game sets no high score." : ""));
    throw new Undone();
  }

  private async hint(): Promise<void> {
    const { screen, saved, session } = this;
    const { game, hand } = session;
    if (game.over)
      throw new InvalidInput("The game is over, so there is no move to hint at. Type review to see your moves judged.");
    if (session.awaitsDice) throw new InvalidInput("A hint needs the dice. Type them first.");
    const typed = (action: Action): string => {
      if ("score" in action) return `key ${keyOf(game.tables, action.score)}`;
      return action.keep.length === 0 ? "hold none" : `positions ${hand.positionsOf(action.keep).join(" ")}`;
    };
    const describe = (action: Action): string => `${moveText(action, session.choices)} (${typed(action)})`;
    const first = !session.hinted && !session.setup.realDice;
    this.display.reply([
      ...adviceTable(hintsFor(this.solver, game), describe, screen.colors),
      ...(first ? [screen.colors.dim("A game with hints sets no high score.")] : []),
    ]);
    session.hinted = true;
    await saved.save();
  }
}

export const isSlip = (error: unknown): error is Error =>
  error instanceof InvalidInput || error instanceof IllegalMoveError || error instanceof InputError;

export function yesOrNo(line: string, otherwise: string): boolean {
  if (/^(y|yes|n|no)$/.test(line)) return line.startsWith("y");
  throw new InvalidInput(otherwise);
}
