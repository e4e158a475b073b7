import { range } from "../../common/numbers.js";
import { suggestion } from "../../common/suggest.js";
import { quote } from "../../common/text.js";
import type { Action } from "../../engine/agent.js";
import { type Dice, NUMBERS } from "../../engine/dice.js";
import { titleOf } from "../../notation/box-names.js";
import { exampleRoll, parseFaces } from "../../notation/dice.js";
import type { Step } from "../../play/game-record.js";
import type { Hand } from "../../play/hand.js";
import type { Session } from "../../play/session.js";
import { plural } from "../../report/format.js";
import type { Stage } from "./display.js";
import { diceLine } from "./draw-dice.js";
import { boxNamed, isNumbers, parseBox, parsePositions } from "./keys.js";
import { diceIn, looksLikeDice, stepIn } from "./phrases.js";
import { type Prompt, type Prompter, yesOrNo } from "./prompter.js";
import { InvalidInput } from "./screen.js";

const ROLLING_KEYS = "hold/release · r roll · f finish · reroll";
const REAL_ROLLING_KEYS = "keep FACES · the next dice · a box's name";

/** A person at the keyboard. Each prompt leads to a step of the game, or to another prompt. */
export class Human {
  constructor(private readonly prompter: Prompter) {}

  private get session(): Session {
    return this.prompter.session;
  }

  private get hand(): Hand {
    return this.session.hand;
  }

  private get dice(): Dice {
    return this.session.game.tables.dice;
  }

  async decide(): Promise<Step> {
    const { awaitsDice, game } = this.session;
    let next: Step | Stage = awaitsDice ? "dice" : game.rollsLeft > 0 ? "rolling" : "scoring";
    while (typeof next === "string") {
      this.prompter.stage(next);
      next = await (next === "dice" ? this.typeDice() : next === "rolling" ? this.roll() : this.score());
    }
    return next;
  }

  private ask<T>(
    keys: string,
    read: Prompt<T>["read"],
    undo?: Prompt<T>["undo"],
    prompt = `${this.session.mover.name} >`,
  ): Promise<T> {
    return this.prompter.ask({
      keys: `${keys} · ${this.prompter.always}`,
      status: diceLine(this.session),
      prompt,
      read,
      undo,
    });
  }

  private typeDice(): Promise<Step> {
    const { session } = this;
    const { count, word } = this.dice;
    const awaited = count - this.hand.kept.length;
    const keys =
      awaited < count
        ? `type the ${awaited === 1 ? "new die" : `${awaited} new dice`}, or all ${word}`
        : `your ${word} dice, or a box and its points`;
    return this.ask(session.record.bonusWritten ? "a box and its points" : keys, (line) => {
      const step = looksLikeDice(line) ? diceIn(session, line) : stepIn(session, line);
      if (step) return step;
      if (awaited < count && /^(keep|reroll)/.test(line))
        throw new InvalidInput("To keep other dice, type undo first.");
      const hint = suggestion(line.replace(/\s*\d+$/, ""), session.game.tables.names);
      throw new InvalidInput(
        `${hint}Type the dice that you rolled, as in ${exampleRoll(this.dice)}, or a box and its points, as in ones 3.`,
      );
    });
  }

  private roll(): Promise<Step | Stage> {
    const { session } = this;
    const { count, word } = this.dice;
    const read = (line: string): Step | Stage | Promise<Step | Stage> => {
      if (line === "r" || line === "roll") return this.rollUnheld();
      if (line === "f" || line === "finish") return "scoring";
      if (line === "reroll") return this.askWhichToReroll();
      if (/^reroll(?!\p{L}| all)/u.test(line))
        return this.reroll(parsePositions(count, line.slice("reroll".length).trim()));
      const dice = session.setup.realDice && looksLikeDice(line) ? line.match(/[\d⚀-⚅]/gu)?.length : 0;
      if (dice === count) return { dice: parseFaces(this.dice, line) };
      if (dice === count - 1 && count > 2)
        throw new InvalidInput(
          `That is ${NUMBERS[dice]} dice, so one is missing. Type all ${word}, or say what you keep, as in keep 6 6.`,
        );
      if (isNumbers(line)) return this.hold(parsePositions(count, line));
      if (line === "")
        throw new InvalidInput(`Nothing was typed. Hold dice with 1-${count}, roll with r, or finish with f.`);
      const step = stepIn(session, line);
      if (step) return step;
      throw new InvalidInput(
        boxNamed(session.game, line) >= 0
          ? "You are still rolling. Type f first, or the box's name."
          : `${quote(line)} is not a key here. ${suggestion(line, session.game.tables.names)}Type help to see them.`,
      );
    };
    return this.ask(session.setup.realDice ? REAL_ROLLING_KEYS : `1-${count} ${ROLLING_KEYS}`, read, () =>
      session.undoTouch() ? this.hold([]) : undefined,
    );
  }

  private async hold(positions: number[]): Promise<Stage> {
    if (positions.length > 0) this.session.toggle(positions);
    await this.prompter.saved.save();
    this.prompter.display.held();
    return "rolling";
  }

  private rollUnheld(): Action {
    if (this.hand.kept.length < this.dice.count) return { keep: this.hand.kept };
    throw new InvalidInput(
      `All ${this.dice.word} dice are held, so there is nothing to roll. Release some, or type f to score.`,
    );
  }

  private reroll(positions: number[]): Action {
    this.hand.holdAllBut(positions);
    return this.rollUnheld();
  }

  private async askWhichToReroll(): Promise<Action | Stage> {
    const all = this.dice.count;
    const back = (): Stage => "rolling";
    const readCount = (line: string): number | Stage => {
      if (line === "back") return "rolling";
      if (/^\d$/.test(line) && Number(line) <= all) return line === "0" ? "scoring" : Number(line);
      throw new InvalidInput(
        `Type how many dice to reroll, from 0 to ${all}; not ${line ? quote(line) : "an empty line"}.`,
      );
    };
    const count = await this.ask("0 goes to scoring · back", readCount, back, `How many dice to reroll? (0-${all})`);
    if (typeof count === "string") return count;
    const readPositions = (line: string): Action | Stage => {
      if (line === "back") return "rolling";
      const positions = count === all && line === "all" ? range(all).map((die) => die + 1) : parsePositions(all, line);
      if (positions.length === count) return this.reroll(positions);
      throw new InvalidInput(
        `You asked to reroll ${count}, but gave ${plural(positions.length, "position")}. Give ${count}, or type back.`,
      );
    };
    return this.ask(`${plural(count, "position")} from 1-${all} · back`, readPositions, back, "Which positions?");
  }

  private score(): Promise<Step | Stage> {
    const { session } = this;
    const { game } = session;
    const mayRoll = game.rollsLeft > 0;
    const read = async (line: string): Promise<Step | Stage> => {
      if (line === "back" && mayRoll) return "rolling";
      const step = stepIn(session, line);
      if (step) return step;
      if (/^(back$|r$|roll$|reroll)/.test(line) && boxNamed(game, line) < 0) {
        throw new InvalidInput(
          mayRoll ? "You are choosing a box. Type back to roll again." : "No rolls are left. Choose a box.",
        );
      }
      if (session.setup.realDice && line.length >= this.dice.count && looksLikeDice(line)) {
        throw new InvalidInput(
          `Choose a box for these dice. To ${mayRoll ? "roll again, type back" : "correct them, type undo"}.`,
        );
      }
      const score = parseBox(game, line);
      const fromHabit = !mayRoll && line === "f";
      const wasted = fromHabit && session.choices.some(({ category, points }) => category === score && points === 0);
      return wasted && !(await this.confirmZero(titleOf(score))) ? "scoring" : { score };
    };
    return this.ask(`a box's key or name${mayRoll ? " · back" : ""}`, read, () => (mayRoll ? "rolling" : undefined));
  }

  private confirmZero(box: string): Promise<boolean> {
    this.prompter.display.reply([`Rolling is already finished, and here F means ${box}.`]);
    // At a keyboard, Y may be meant as the key of another box, and must not write the 0.
    const { live } = this.prompter.screen;
    const otherwise = `Type ${live ? "yes in full" : "y"} to write the 0, or n to choose another box.`;
    const read = (line: string): boolean => line !== "back" && yesOrNo(live && line === "y" ? "" : line, otherwise);
    const keys = `${live ? "yes" : "y"} writes it · n goes back to the menu`;
    return this.ask(keys, read, () => false, `Write 0 in ${box}? (${live ? "yes/no" : "Y/N"})`);
  }
}
