import type { Action } from "../../engine/agent.js";
import { adviceTable, moveText } from "../../report/text/position.js";
import { type Dialogue, Leaving, Mistake } from "./dialogue.js";
import { drawCard } from "./draw-card.js";
import { KEYS } from "./keys.js";
import type { SavedGame } from "./saved-game.js";

const HINTS_SHOWN = 3;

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

export interface Question<T> {
  /** Shown before each asking. */
  lines: string[];
  prompt: string;
  /** Reads a line, or throws a `Mistake`. If it returns undefined, the question is asked again. */
  read(line: string): T | undefined | Promise<T | undefined>;
}

/** Asks until it gets an answer, and serves the words that work at every prompt. */
export class Prompter {
  constructor(
    readonly dialogue: Dialogue,
    readonly saved: SavedGame,
  ) {}

  get names(): string[] {
    return this.saved.setup.seats.map(({ name }) => name);
  }

  async ask<T>({ lines, prompt, read }: Question<T>): Promise<T> {
    const { dialogue } = this;
    for (;;) {
      dialogue.say(...lines);
      const line = await dialogue.ask(prompt);
      try {
        const answer = (await this.serve(line)) ? undefined : await read(line);
        if (answer !== undefined) return answer;
      } catch (error) {
        if (!(error instanceof Mistake)) throw error;
        dialogue.tell(error.message, dialogue.colors.yellow);
      }
    }
  }

  showCard(): void {
    this.dialogue.say("", ...drawCard(this.saved.game, this.names, this.dialogue.colors), "");
  }

  private async serve(line: string): Promise<boolean> {
    if (["quit", "q", "exit"].includes(line)) throw new Leaving();
    if (line === "help" || line === "?") this.dialogue.say(...HELP);
    else if (line === "card") this.showCard();
    else if (line === "hint") await this.hint();
    else return false;
    return true;
  }

  private async hint(): Promise<void> {
    const { dialogue, saved } = this;
    const { game, hand } = saved;
    if (game.over)
      throw new Mistake("The game is over, so there is no move to hint at. Type review to see your moves judged.");
    const { adviceFor } = await import("../../solver/advise.js");
    const typed = (action: Action): string => {
      if ("score" in action) return `key ${KEYS[action.score]}`;
      return action.keep.length === 0 ? "hold none" : `positions ${hand.positionsOf(action.keep).join(" ")}`;
    };
    const moves = adviceFor(game.card, game.roll, game.rollsLeft).slice(0, HINTS_SHOWN);
    dialogue.say(
      ...adviceTable(
        moves,
        (action) => `${moveText(action, game.card.choices(game.roll))} (${typed(action)})`,
        dialogue.colors,
      ),
    );
    if (!saved.hinted) dialogue.say(dialogue.colors.dim("A game with hints sets no high score."));
    saved.hinted = true;
    await saved.save();
  }
}

export function yesOrNo(line: string, otherwise: string): boolean {
  if (/^(y|yes|n|no)$/.test(line)) return line.startsWith("y");
  throw new Mistake(otherwise);
}
