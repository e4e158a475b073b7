/** Asks practice questions in the terminal. */

import { messageOf } from "../../common/errors.js";
import { printable } from "../../common/text.js";
import { gradeMove, isMistake } from "../../play/grading.js";
import { rollName, turnName } from "../../play/news.js";
import { type Asked, answerWords, askingWords, scoreWords } from "../../play/practice.js";
import { answerTo, sessionAt } from "../../play/question.js";
import type { Session } from "../../play/session.js";
import { explaining } from "../../play/why.js";
import { wrap } from "../../report/text/layout.js";
import type { PlayedMove } from "../../solver/judge.js";
import { storeAnswer } from "../../store/answers.js";
import { solverFor } from "../../tables/stored-solvers.js";
import { note } from "../terminal.js";
import { drawRule } from "./draw-card.js";
import { drawDice } from "./draw-dice.js";
import { drawSplitCard } from "./draw-split-card.js";
import { boxNamed, isNumbers, parseBox } from "./keys.js";
import { stepIn } from "./phrases.js";
import { isSlip } from "./prompter.js";
import { asksToQuit, InvalidInput, Quit, type Screen } from "./screen.js";
import { solving } from "./solving.js";

const keysFor = ({ game }: Session): string =>
  `${game.rollsLeft > 0 ? "keep FACES · reroll all · a box's name" : "a box's key or name"} · quit`;

function moveIn(session: Session, line: string): PlayedMove {
  const mayRoll = session.game.rollsLeft > 0;
  const step = stepIn(session, line);
  // Digits might be faces, positions or a box's key.
  if (!step && mayRoll && (isNumbers(line) || line === "f" || boxNamed(session.game, line) < 0))
    throw new InvalidInput(
      "Type keep and the faces to keep, or reroll all, or a box's name. The reasons come afterwards.",
    );
  return session.record.moveIn(step ?? { score: parseBox(session.game, line) }) as PlayedMove;
}

export class Quiz {
  private right = 0;
  private answered = 0;
  private keeping = true;

  constructor(
    private readonly screen: Screen,
    private readonly questions: readonly Asked[],
  ) {}

  async run(): Promise<void> {
    try {
      for (const [at, asked] of this.questions.entries()) {
        if (at > 0 && this.screen.live) await this.ask("Press Enter for the next question.");
        await this.pose(asked, at + 1);
      }
    } catch (error) {
      if (!(error instanceof Quit)) throw error;
    }
    if (this.answered > 0) this.screen.say("", scoreWords(this.right, this.answered));
  }

  private async ask(prompt: string): Promise<string> {
    const line = await this.screen.ask(prompt);
    if (asksToQuit(line)) throw new Quit();
    return line;
  }

  private async pose(asked: Asked, number: number): Promise<void> {
    const { screen } = this;
    const { colors } = screen;
    const session = sessionAt(asked.question);
    const title = `Question ${number} of ${this.questions.length} · ${turnName(session.game)} · ${asked.question.rules.name}`;
    screen.say("", drawRule(title, colors), ...drawSplitCard(session, colors), "");
    screen.say(...drawDice(session, colors).slice(0, -1));
    screen.tell(`${rollName(session.game)}: ${session.faces.join(" ")}. ${askingWords(asked)}`);
    screen.say(colors.dim(keysFor(session)));
    await this.judge(asked, await this.readMove(session));
  }

  private async readMove(session: Session): Promise<PlayedMove> {
    for (;;) {
      const line = await this.ask(`${session.mover.name} >`);
      try {
        return moveIn(session, line);
      } catch (error) {
        if (!isSlip(error)) throw error;
        this.screen.tell(printable(error.message), this.screen.colors.yellow);
      }
    }
  }

  private async judge({ question }: Asked, played: PlayedMove): Promise<void> {
    const { screen } = this;
    const solver = solverFor(question.rules);
    const grading = gradeMove(solver, played);
    const missed = isMistake(grading);
    this.answered++;
    this.right += missed ? 0 : 1;
    screen.tell(answerWords(grading), missed ? screen.colors.yellow : screen.colors.green);
    await storeAnswer(answerTo(question, missed)).catch((error) => {
      if (this.keeping) note(`${messageOf(error)} You can go on, but your answers are not being saved.`);
      this.keeping = false;
    });
    const [, ...why] = await solving(screen, explaining(solver, played));
    screen.say(...why.flatMap((text) => wrap(text, "  ", "    ")));
  }
}
