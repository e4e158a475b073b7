/** What follows the last move: the result, high scores, the review, and the offer of another game. */
import { messageOf } from "../../common/errors.js";
import type { Session } from "../../play/session.js";
import { mistakeLines } from "../../report/text/review.js";
import { recordScores } from "../../store/high-scores.js";
import { note } from "../terminal.js";
import { type Prompter, yesOrNo } from "./prompter.js";

function outcome({ game, names }: Session): string {
  const totals = game.cards.map(({ total }) => total);
  const best = Math.max(...totals);
  const winners = names.filter((_, at) => totals[at] === best);
  if (names.length === 1) return `Congratulations, ${names[0]}! You scored ${best} points.`;
  if (winners.length > 1) return `It is a tie between ${winners.join(" and ")}, with ${best} points. Congratulations!`;
  return `${winners[0]} wins with ${best} points. Congratulations, ${winners[0]}!`;
}

async function keepHighScores({ session, screen }: Prompter): Promise<void> {
  const { rules } = session.setup;
  const scores = session.highScores();
  if (typeof scores === "string") return screen.say(screen.colors.dim(`A game with ${scores} sets no high score.`));
  try {
    const before = await recordScores(rules, scores, note);
    const [top] = scores.sort((a, b) => b.total - a.total);
    if (top.total > (before ?? -1))
      screen.tell(`New high score for ${rules.name}: ${top.total}, by ${top.name}!`, screen.colors.green);
  } catch (error) {
    note(`${messageOf(error)} The score is not kept.`);
  }
}

export async function finishGame(prompter: Prompter): Promise<void> {
  const { screen, saved } = prompter;
  screen.say("", screen.colors.bold("Final scores"));
  prompter.showCard();
  screen.tell(outcome(prompter.session), screen.colors.bold);
  await keepHighScores(prompter);
  await saved.discard();
}

function review({ session, coach, screen }: Prompter): undefined {
  for (const { summary, worst } of coach.review(session)) {
    const lines = worst.flatMap(mistakeLines);
    screen.say("");
    screen.tell(summary, screen.colors.bold);
    screen.say(...(lines.length > 0 ? lines : ["  Every move was the best."]));
  }
  return undefined;
}

export function wantsAnother(prompter: Prompter): Promise<boolean> {
  return prompter.ask({
    lines: ["", prompter.screen.colors.dim("Type review to see each player's luck, losses and worst moves.")],
    prompt: "Play again? (Y/N)",
    read: (line) =>
      line === "review" ? review(prompter) : yesOrNo(line, "Type y for a new game, n to leave, or review."),
  });
}
