import type { Action } from "../../engine/agent.js";
import type { Coach } from "../../play/coach.js";
import type { Session } from "../../play/session.js";
import { adviceTable, moveText } from "../../report/text/position.js";
import type { SavedGame } from "../../store/saved-game.js";
import { drawCard } from "./draw-card.js";
import { keyOf } from "./keys.js";
import { InvalidInput, Quit, type Screen } from "./screen.js";

const HELP = `Rolling
  1-5         hold or release the dice at those positions: 1 3, 13 or 1,3
  r           roll the dice that are not held
  f           finish rolling and choose a box
  reroll 2 5  roll just the dice at those positions; alone, it asks which
Scoring
  a key from the menu, or the name of a box
  back        go back to rolling, if rolls are left
At any prompt
  card        show the scorecard
  hint        show the best moves (the game then sets no high score)
  quit        leave; the game is saved after every move`.split("\n");

export interface Prompt<T> {
  /** Shown before each asking. */
  lines: string[];
  prompt: string;
  /** Reads a line, or throws a `InvalidInput`. If it returns undefined, the question is asked again. */
  read(line: string): T | undefined | Promise<T | undefined>;
}

/** Asks until it gets an answer, and serves the words that work at every prompt. */
export class Prompter {
  constructor(
    readonly screen: Screen,
    readonly saved: SavedGame,
    readonly coach: Coach,
  ) {}

  get session(): Session {
    return this.saved.session;
  }

  async ask<T>({ lines, prompt, read }: Prompt<T>): Promise<T> {
    const { screen } = this;
    for (;;) {
      screen.say(...lines);
      const line = await screen.ask(prompt);
      try {
        const answer = (await this.serve(line)) ? undefined : await read(line);
        if (answer !== undefined) return answer;
      } catch (error) {
        if (!(error instanceof InvalidInput)) throw error;
        screen.tell(error.message, screen.colors.yellow);
      }
    }
  }

  showCard(): void {
    this.screen.say("", ...drawCard(this.session.game, this.session.names, this.screen.colors), "");
  }

  private async serve(line: string): Promise<boolean> {
    if (["quit", "q", "exit"].includes(line)) throw new Quit();
    if (line === "help" || line === "?") this.screen.say(...HELP);
    else if (line === "card") this.showCard();
    else if (line === "hint") await this.hint();
    else return false;
    return true;
  }

  private async hint(): Promise<void> {
    const { screen, saved, session } = this;
    const { game, hand } = session;
    if (game.over)
      throw new InvalidInput("The game is over, so there is no move to hint at. Type review to see your moves judged.");

    const typed = (action: Action): string => {
      if ("score" in action) return `key ${keyOf(game.tables, action.score)}`;
      return action.keep.length === 0 ? "hold none" : `positions ${hand.positionsOf(action.keep).join(" ")}`;
    };
    const moves = this.coach.hints(game);
    screen.say(
      ...adviceTable(
        moves,
        (action) => `${moveText(action, game.card.choices(game.roll))} (${typed(action)})`,
        screen.colors,
      ),
    );
    if (!session.hinted) screen.say(screen.colors.dim("A game with hints sets no high score."));
    session.hinted = true;
    await saved.save();
  }
}

export function yesOrNo(line: string, otherwise: string): boolean {
  if (/^(y|yes|n|no)$/.test(line)) return line.startsWith("y");
  throw new InvalidInput(otherwise);
}
