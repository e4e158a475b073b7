import { range } from "../../common/numbers.js";
import { quote } from "../../common/text.js";
import type { Action, Agent, View } from "../../engine/agent.js";
import { titleOf } from "../../engine/box-names.js";
import { DICE } from "../../engine/dice.js";
import { hasBox } from "../../engine/rule-tables.js";
import type { Hand } from "../../play/hand.js";
import { plural } from "../../report/format.js";
import { drawMenu } from "./draw-card.js";
import { diceLine, drawDice, rollName } from "./draw-dice.js";
import { boxNamed, isNumbers, parseBox, parsePositions } from "./keys.js";
import { type Prompt, type Prompter, yesOrNo } from "./prompter.js";
import { InvalidInput } from "./screen.js";

const ALWAYS = "help · card · hint · quit";
const ROLLING_KEYS = `1-5 hold/release · r roll · f finish · reroll · ${ALWAYS}`;

/** Where a prompt leads, if not to an action. */
type Stage = "rolling" | "scoring";

/** A person at the keyboard, who decides like any other agent. */
export class Human implements Agent {
  private readonly hand: Hand;

  constructor(
    private readonly prompter: Prompter,
    private readonly name: string,
  ) {
    this.hand = prompter.session.hand;
  }

  async decide(view: View): Promise<Action> {
    const { screen, session } = this.prompter;
    this.hand.lay(view.dice, session.game.turnStarts, session.game.moves.length);
    let next: Action | Stage = view.rollsLeft > 0 ? "rolling" : "scoring";
    while (typeof next === "string") {
      screen.say(...drawDice(this.hand, screen.colors));
      next = await (next === "rolling" ? this.roll(view) : this.score(view));
    }
    return next;
  }

  private ask<T>(view: View, keys: string, read: Prompt<T>["read"], prompt = `${this.name} >`): Promise<T> {
    const { colors } = this.prompter.screen;
    return this.prompter.ask({
      lines: [colors.bold(diceLine(this.hand, rollName(view, this.prompter.session.game.tables))), colors.dim(keys)],
      prompt,
      read,
    });
  }

  private roll(view: View): Promise<Action | Stage> {
    return this.ask<Action | Stage>(view, ROLLING_KEYS, (line) => {
      if (line === "r" || line === "roll") return this.rollUnheld();
      if (line === "f" || line === "finish") return "scoring";
      if (line === "reroll") return this.askWhichToReroll(view);
      if (/^reroll(?!\p{L})/u.test(line)) return this.reroll(parsePositions(line.slice("reroll".length).trim()));
      if (isNumbers(line)) return this.hold(parsePositions(line));
      if (line === "") throw new InvalidInput("Nothing was typed. Hold dice with 1-5, roll with r, or finish with f.");
      const isBox = boxNamed(this.prompter.session.game, line) >= 0;
      throw new InvalidInput(
        isBox
          ? "You are still rolling. Type f first, then choose the box."
          : `${quote(line)} is not a key here. Type help to see them.`,
      );
    });
  }

  private async hold(positions: number[]): Promise<Stage> {
    this.hand.toggle(positions);
    await this.prompter.saved.save();
    this.prompter.screen.say(`Held positions: ${this.hand.heldPositions.join(" ") || "none"}`);
    return "rolling";
  }

  private rollUnheld(): Action {
    if (this.hand.kept.length < DICE) return { keep: this.hand.kept };
    throw new InvalidInput("All five dice are held, so there is nothing to roll. Release some, or type f to score.");
  }

  private reroll(positions: number[]): Action {
    this.hand.holdAllBut(positions);
    return this.rollUnheld();
  }

  private async askWhichToReroll(view: View): Promise<Action | Stage> {
    const readCount = (line: string): number | Stage => {
      if (line === "back") return "rolling";
      if (/^[0-5]$/.test(line)) return line === "0" ? "scoring" : Number(line);
      throw new InvalidInput(`Type how many dice to reroll, from 0 to 5; not ${line ? quote(line) : "an empty line"}.`);
    };
    const count = await this.ask(
      view,
      `0 goes to scoring · back · ${ALWAYS}`,
      readCount,
      "How many dice to reroll? (0-5)",
    );
    if (typeof count === "string") return count;
    const readPositions = (line: string): Action | Stage => {
      if (line === "back") return "rolling";
      const positions = count === DICE && line === "all" ? range(DICE).map((die) => die + 1) : parsePositions(line);
      if (positions.length === count) return this.reroll(positions);
      throw new InvalidInput(
        `You asked to reroll ${count}, but gave ${plural(positions.length, "position")}. Give ${count}, or type back.`,
      );
    };
    return this.ask(
      view,
      `${plural(count, "position")} from 1-5 · back · ${ALWAYS}`,
      readPositions,
      "Which positions?",
    );
  }

  private score(view: View): Promise<Action | Stage> {
    const { screen, session } = this.prompter;
    screen.say("", ...drawMenu(session.game, view.choices, screen.colors), "");
    for (const line of this.extraYahtzee(view)) screen.tell(line, screen.colors.magenta);
    return this.ask<Action | Stage>(
      view,
      `a box's key or name · ${view.rollsLeft > 0 ? "back · " : ""}${ALWAYS}`,
      async (line) => {
        const fromHabit = view.rollsLeft === 0 && line === "f";
        if (line === "back" && view.rollsLeft > 0) return "rolling";
        if (/^(back$|r$|roll$|reroll)/.test(line) && boxNamed(session.game, line) < 0) {
          throw new InvalidInput(
            view.rollsLeft > 0
              ? "You are choosing a box. Type back to roll again."
              : "No rolls are left. Choose a box.",
          );
        }
        const score = parseBox(session.game, line);
        const wasted = fromHabit && view.choices.some(({ category, points }) => category === score && points === 0);
        return wasted && !(await this.confirmZero(view, titleOf(score))) ? "scoring" : { score };
      },
    );
  }

  private confirmZero(view: View, box: string): Promise<boolean> {
    this.prompter.screen.say(`Rolling is already finished, and here F means ${box}.`);
    const read = (line: string): boolean =>
      line !== "back" && yesOrNo(line, "Type y to write the 0, or n to choose another box.");
    return this.ask(view, `y writes it · n goes back to the menu · ${ALWAYS}`, read, `Write 0 in ${box}? (Y/N)`);
  }

  private extraYahtzee({ choices: [{ category, yahtzeeBonus }] }: View): string[] {
    const { tables, sheet, roll } = this.prompter.session.game;
    const bonus = yahtzeeBonus > 0 ? [`Another Yahtzee! It earns a bonus of ${yahtzeeBonus}.`] : [];
    if (!tables.isExtraYahtzee(sheet, roll) || tables.rules.joker !== "forced") return bonus;
    if (!hasBox(sheet, tables.faces.indexOf(roll + 1)))
      return [...bonus, `Forced Joker: it must go in ${titleOf(category)}, because that box is open.`];
    if (tables.legal(sheet, roll) & tables.upperBoxes)
      return [...bonus, "Forced Joker: the lower boxes are full, so it scores 0 in an upper box."];
    return [...bonus, "Forced Joker: its upper box is filled, so any lower box takes it at full value."];
  }
}
