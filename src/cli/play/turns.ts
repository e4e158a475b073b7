/** Plays a game to its end, and tells the table what happens. */

import type { Mover } from "../../engine/driver.js";
import { actionOf } from "../../engine/moves.js";
import { commentOn } from "../../play/coach.js";
import type { Written } from "../../play/game-record.js";
import { asGraded } from "../../play/grading.js";
import { writtenText } from "../../play/news.js";
import type { Opponents } from "../../runner/opponents.js";
import { whileSolving } from "../progress.js";
import { Human } from "./human.js";
import type { Prompter } from "./prompter.js";
import { isSlip } from "./prompter.js";

const BOT_PAUSE_MS = 450;

export class Turns {
  private readonly movers: (Mover | undefined)[];

  constructor(
    private readonly prompter: Prompter,
    private readonly bots: Opponents | undefined,
  ) {
    const { setup } = prompter.session;
    this.movers = setup.seats.map(({ bot }, at) => (bot === undefined ? undefined : bots?.moverFor(setup, at + 1)));
  }

  /** Throws `Changed` if the past changes. The bots must then be made anew, since they may remember it. */
  async play(): Promise<void> {
    const { saved, session } = this.prompter;
    await saved.save();
    for (let turnStarts = true; !session.game.over; ) {
      const mover = this.movers[session.game.seat - 1];
      if (turnStarts) this.prompter.display.turn();
      turnStarts = (await (mover ? this.botStep(mover) : this.humanStep()))?.box !== undefined;
    }
  }

  private async botStep(mover: Mover): Promise<Written | undefined> {
    const { screen, saved, session } = this.prompter;
    const move = await whileSolving(
      () => this.bots?.solving(),
      () => screen.unlessInterrupted(mover(session.game)),
    );
    const action = actionOf(session.game.tables, move);
    this.prompter.refit();
    const { display } = this.prompter;
    display.botMoves(action);
    const written = session.apply(action);
    await saved.save();
    display.botMoved(written);
    await screen.pause(BOT_PAUSE_MS);
    return written;
  }

  private async humanStep(): Promise<Written | undefined> {
    const { prompter } = this;
    const { screen, saved, session, solver } = prompter;
    const step = await screen.unlessInterrupted(new Human(prompter).decide());
    const { display } = prompter;
    try {
      const move = session.setup.coach ? session.record.moveIn(step) : undefined;
      const played = move && asGraded(session.record, move);
      const comment = played && commentOn(solver, played);
      const written = session.enter(step);
      await saved.save();
      display.moved();
      if (written) display.news(writtenText(session, written), screen.colors.green);
      prompter.commented = comment ? played : undefined;
      if (comment) display.news(comment, screen.colors.magenta);
      return written;
    } catch (error) {
      if (!isSlip(error)) throw error;
      prompter.complain(error);
    }
  }
}
