/** Plays a game to its end, and tells the table what happens. */
import type { Action, Agent, View } from "../../engine/agent.js";
import { REROLLS } from "../../engine/dice.js";
import { drive, oneByOne } from "../../engine/driver.js";
import { fixed } from "../../report/format.js";
import { moveText } from "../../report/text/position.js";
import type { Bots } from "./bots.js";
import { drawBanner } from "./draw-card.js";
import { rollName } from "./draw-dice.js";
import { Human } from "./human.js";
import { titleOf } from "./keys.js";
import type { Prompter } from "./prompter.js";

const BOT_PAUSE_MS = 450;
/** The coach lets a smaller loss pass. */
const COSTLY = 1;

export class Turns {
  private announced = false;

  constructor(
    private readonly prompter: Prompter,
    private readonly bots: Bots | undefined,
  ) {}

  async play(): Promise<void> {
    const { prompter, bots } = this;
    const { saved } = prompter;
    const players = saved.setup.seats.map(({ name, bot }, at) => {
      const agent = bots && bot !== undefined ? bots.agentFor(saved.setup, at + 1) : new Human(prompter, name);
      return oneByOne(() => this.move(agent, name));
    });
    await saved.save();
    await drive([saved.game], players);
  }

  private async move(agent: Agent, name: string): Promise<void> {
    const { dialogue, saved } = this.prompter;
    const { game } = saved;
    const { card } = game;
    const human = agent instanceof Human;
    const view = game.view();
    if (view.rollsLeft === REROLLS || !this.announced) this.announce(name, human);
    const action = await dialogue.unlessInterrupted(agent.decide(view));
    const comment = human && saved.setup.coach ? await this.coach(view, action) : undefined;
    game.step(action);
    await saved.save();
    if (!human)
      dialogue.say(
        `  ${rollName(view.rollsLeft)}: ${view.dice.join(" ")}${"keep" in action ? `  →  ${moveText(action, [])}` : ""}`,
      );
    if ("score" in action) dialogue.tell(this.scored(name, view, action, card.total), dialogue.colors.green);
    if (comment) dialogue.tell(comment, dialogue.colors.magenta);
    if (!human) await dialogue.pause(BOT_PAUSE_MS);
  }

  private announce(name: string, human: boolean): void {
    const { dialogue, saved } = this.prompter;
    this.announced = true;
    if (human) this.prompter.showCard();
    else dialogue.say("");
    dialogue.say(drawBanner(saved.game, name, dialogue.colors));
    if (!human && this.bots?.solving)
      dialogue.say(dialogue.colors.dim("  Working out the game first, which takes a few seconds."));
  }

  private scored(name: string, before: View, action: Extract<Action, { score: unknown }>, total: number): string {
    const { points, yahtzeeBonus } = before.choices.filter(({ category }) => category === action.score)[0];
    const upperBonus = total - before.total - points - yahtzeeBonus;
    const bonuses = [
      yahtzeeBonus > 0 ? `, plus a Yahtzee bonus of ${yahtzeeBonus}` : "",
      upperBonus > 0 ? `, plus the upper bonus of ${upperBonus}` : "",
    ];
    return `${name} scores ${points} in ${titleOf(action.score)}${bonuses.join("")}. Total: ${total}.`;
  }

  private async coach(view: View, action: Action): Promise<string | undefined> {
    const { game } = this.prompter.saved;
    const { adviceFor } = await import("../../solver/advise.js");
    const moves = adviceFor(game.card, game.roll, game.rollsLeft);
    const words = (of: Action): string => moveText("keep" in of ? { keep: of.keep.toSorted() } : of, view.choices);
    const { loss } = moves.filter((move) => words(move.action) === words(action))[0];
    if (loss < COSTLY) return undefined;
    return `Coach: that cost ${fixed(loss, 1)} points. With ${view.dice.join(" ")}, the best move was to ${words(moves[0].action)}.`;
  }
}
