/** What follows the last move: the result, high scores, the review, and the offer of another game. */

import { messageOf } from "../../common/errors.js";
import { asTold, reviewOfSession } from "../../play/game-review.js";
import { outcomeText, tallyText } from "../../play/news.js";
import { recordScores } from "../../store/high-scores.js";
import { note } from "../terminal.js";
import { drawReview } from "./draw-review.js";
import { type Prompter, yesOrNo } from "./prompter.js";

async function keepHighScores({ session, screen, display }: Prompter): Promise<void> {
  const { rules } = session.setup;
  const scores = session.highScores();
  if (typeof scores === "string") return display.news(`A game with ${scores} sets no high score.`, screen.colors.dim);
  try {
    const before = await recordScores(rules, scores, note);
    const [top] = scores.sort((a, b) => b.total - a.total);
    if (top.total > (before ?? -1))
      display.news(`New high score for ${rules.name}: ${top.total}, by ${top.name}!`, screen.colors.green);
  } catch (error) {
    note(`${messageOf(error)} The score is not kept.`);
  }
}

export async function finishGame(prompter: Prompter, counted: boolean): Promise<void> {
  const { screen, saved, display, evening } = prompter;
  display.gameOver();
  display.news(outcomeText(prompter.session), screen.colors.bold);
  const tally = tallyText([...evening, prompter.session]);
  if (tally) display.news(tally);
  if (!counted) await keepHighScores(prompter);
  await saved.finish();
}

function review({ session, solver, screen, display }: Prompter): undefined {
  const rows = screen.live ? screen.rows - 2 : undefined;
  display.page(
    drawReview(asTold(reviewOfSession(solver, session)), screen.colors, rows)
      .trimEnd()
      .split("\n"),
  );
  return undefined;
}

export function wantsAnother(prompter: Prompter): Promise<boolean> {
  return prompter.ask({
    keys: "Type review to see each player's luck, losses and worst moves.",
    prompt: "Play again? (Y/N)",
    read: (line) =>
      line === "review" ? review(prompter) : yesOrNo(line, "Type y for a new game, n to leave, or review."),
  });
}
