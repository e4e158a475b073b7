/** Plays a game to its end, and tells the table what happens. */
import type { Action, View } from "../../engine/agent.js";
import { titleOf } from "../../engine/box-names.js";
import { drive, type Mover, oneByOne } from "../../engine/driver.js";
import { actionOf } from "../../engine/moves.js";
import { moveText } from "../../report/text/position.js";
import type { Opponents } from "../../runner/opponents.js";
import { drawBanner } from "./draw-card.js";
import { rollName } from "./draw-dice.js";
import { Human } from "./human.js";
import type { Prompter } from "./prompter.js";

const BOT_PAUSE_MS = 450;

export class Turns {
  private announced = false;

  constructor(
    private readonly prompter: Prompter,
    private readonly bots: Opponents | undefined,
  ) {}

  async play(): Promise<void> {
    const { prompter, bots } = this;
    const { saved, session } = prompter;
    const players = session.setup.seats.map(({ name, bot }, at) => {
      const mover = bot === undefined ? undefined : bots?.moverFor(session.setup, at + 1);
      return oneByOne(() => this.move(name, mover));
    });
    await saved.save();
    await drive([session.game], players);
  }

  private async move(name: string, bot: Mover | undefined): Promise<void> {
    const { screen, saved, session, coach } = this.prompter;
    const { game } = session;
    const { card } = game;
    const view = game.view();
    if (game.turnStarts || !this.announced) this.announce(name, !bot);
    const action = await screen.unlessInterrupted(
      bot ? bot(game).then((move) => actionOf(game.tables, move)) : new Human(this.prompter, name).decide(view),
    );
    const comment = !bot && session.setup.coach ? coach.comment(game, action) : undefined;
    game.step(action);
    await saved.save();
    const kept = "keep" in action ? `  →  ${moveText(action, [])}` : "";
    if (bot) screen.say(`  ${rollName(view, game.tables)}: ${view.dice.join(" ")}${kept}`);
    if ("score" in action) screen.tell(this.scored(name, view, action, card.total), screen.colors.green);
    if (comment) screen.tell(comment, screen.colors.magenta);
    if (bot) await screen.pause(BOT_PAUSE_MS);
  }

  private announce(name: string, human: boolean): void {
    const { screen, session } = this.prompter;
    this.announced = true;
    if (human) this.prompter.showCard();
    else screen.say("");
    screen.say(drawBanner(session.game, name, screen.colors));
    if (!human && this.bots?.solving)
      screen.say(screen.colors.dim("  Working out the game first, which takes a few seconds."));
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
}
