import type { Action } from "../../engine/agent.js";
import type { Written } from "../../play/game-record.js";
import { extraYahtzeeText, rollName, writtenText } from "../../play/news.js";
import type { Session } from "../../play/session.js";
import { moveText } from "../../report/format.js";
import { drawBanner, drawCard, drawMenu } from "./draw-card.js";
import { drawDice } from "./draw-dice.js";
import type { Screen } from "./screen.js";

/** What is being asked for. */
export type Stage = "dice" | "rolling" | "scoring";

/** How a game is shown: as lines that follow each other, or on a whole screen that is drawn anew. */
export interface Display {
  /** A turn starts, or is taken up again. */
  turn(): void;
  stage(stage: Stage): void;
  /** Comes before each prompt. Without `status`, there are no dice to speak of. */
  question(keys: string, status?: string): void;
  /** A line was typed, so any reply has been seen. */
  answered(): void;
  held(): void;
  /** Comes before a bot's move is made, and after it with what it wrote. */
  botMoves(action: Action): void;
  botMoved(written: Written | undefined): void;
  /** A person has moved, so what they were told has been seen. */
  moved(): void;
  /** Stays in view until a person moves. */
  news(text: string, color?: (line: string) => string): void;
  /** These two answer what was typed. A page may take the whole screen. */
  reply(lines: string[]): void;
  page(lines: string[]): void;
  gameOver(): void;
}

/** For pipes, and for terminals that are too small for a whole turn. */
export class LineDisplay implements Display {
  constructor(
    private readonly screen: Screen,
    private readonly session: Session,
  ) {}

  turn(): void {
    const { screen, session } = this;
    if (session.mover.bot === undefined) this.showCard();
    else screen.say("");
    screen.say(drawBanner(session.game, session.mover.name, screen.colors));
  }

  stage(stage: Stage): void {
    const { screen, session } = this;
    if (stage !== "dice") screen.say(...drawDice(session, screen.colors));
    if (stage !== "scoring") return;
    screen.say("", ...drawMenu(session.game, session.choices, screen.colors), "");
    for (const line of extraYahtzeeText(session)) screen.tell(line, screen.colors.magenta);
  }

  question(keys: string, status?: string): void {
    const { colors } = this.screen;
    this.screen.say(status ? colors.bold(status) : "", colors.dim(keys));
  }

  answered(): void {}

  held(): void {
    this.screen.say(`Held positions: ${this.session.hand.heldPositions.join(" ") || "none"}`);
  }

  botMoves(action: Action): void {
    const { game } = this.session;
    const kept = "keep" in action ? `  →  ${moveText(action, [])}` : "";
    this.screen.say(`  ${rollName(game)}: ${game.faces.join(" ")}${kept}`);
  }

  botMoved(written: Written | undefined): void {
    if (written) this.news(writtenText(this.session, written), this.screen.colors.green);
  }

  moved(): void {}

  news(text: string, color?: (line: string) => string): void {
    this.screen.tell(text, color);
  }

  reply(lines: string[]): void {
    this.screen.say(...lines);
  }

  page(lines: string[]): void {
    this.screen.say(...lines);
  }

  gameOver(): void {
    this.screen.say("", this.screen.colors.bold("Final scores"));
    this.showCard();
  }

  private showCard(): void {
    this.screen.say("", ...drawCard(this.session.game, this.session.names, this.screen.colors), "");
  }
}
