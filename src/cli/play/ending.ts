/** What follows the last move: the result, high scores, the review, and the offer of another game. */
import { messageOf } from "../../engine/errors.js";
import { sumText, VISIBLE_LOSS } from "../../report/text/replay.js";
import { mistakeLines } from "../../report/text/review.js";
import { note } from "../terminal.js";
import { recordScores } from "./high-scores.js";
import { type Prompter, yesOrNo } from "./prompter.js";

const WORST_SHOWN = 3;

function outcome({ saved, names }: Prompter): string {
  const totals = saved.game.cards.map(({ total }) => total);
  const best = Math.max(...totals);
  const winners = names.filter((_, at) => totals[at] === best);
  if (names.length === 1) return `Congratulations, ${names[0]}! You scored ${best} points.`;
  if (winners.length > 1) return `It is a tie between ${winners.join(" and ")}, with ${best} points. Congratulations!`;
  return `${winners[0]} wins with ${best} points. Congratulations, ${winners[0]}!`;
}

async function keepHighScores({ saved, dialogue }: Prompter): Promise<void> {
  const { seats, rules, chosenSeed, coach } = saved.setup;
  if (chosenSeed || coach || saved.hinted) {
    dialogue.say(
      dialogue.colors.dim(`A game with ${chosenSeed ? "a chosen seed" : "hints or coaching"} sets no high score.`),
    );
    return;
  }
  const scores = seats.flatMap(({ name, bot }, at) =>
    bot === undefined ? [{ name, total: saved.game.cards[at].total }] : [],
  );
  try {
    const before = await recordScores(rules, scores);
    const [top] = scores.sort((a, b) => b.total - a.total);
    if (top.total > (before ?? -1))
      dialogue.tell(`New high score for ${rules.name}: ${top.total}, by ${top.name}!`, dialogue.colors.green);
  } catch (error) {
    note(`${messageOf(error)} The score is not kept.`);
  }
}

export async function finishGame(prompter: Prompter): Promise<void> {
  const { dialogue, saved } = prompter;
  dialogue.say("", dialogue.colors.bold("Final scores"));
  prompter.showCard();
  dialogue.tell(outcome(prompter), dialogue.colors.bold);
  await keepHighScores(prompter);
  await saved.discard();
}

async function review({ saved: { game }, names, dialogue }: Prompter): Promise<undefined> {
  const [{ optimalMean, reviewGame }, { replayedSeat }] = await Promise.all([
    import("../../solver/review.js"),
    import("../../runner/results/moves.js"),
  ]);
  const decisions = reviewGame(game);
  for (const [at, name] of names.entries()) {
    const seat = replayedSeat(game, decisions, at + 1, name);
    const worst = seat.decisions
      .filter(({ loss }) => loss >= VISIBLE_LOSS)
      .sort((a, b) => b.loss - a.loss)
      .slice(0, WORST_SHOWN);
    const lines = worst.flatMap(mistakeLines);
    dialogue.say("");
    dialogue.tell(`${name}: ${sumText(seat, optimalMean(game.tables.rules))}`, dialogue.colors.bold);
    dialogue.say(...(lines.length > 0 ? lines : ["  Every move was the best."]));
  }
  return undefined;
}

export function wantsAnother(prompter: Prompter): Promise<boolean> {
  return prompter.ask({
    lines: ["", prompter.dialogue.colors.dim("Type review to see each player's luck, losses and worst moves.")],
    prompt: "Play again? (Y/N)",
    read: (line) =>
      line === "review" ? review(prompter) : yesOrNo(line, "Type y for a new game, n to leave, or review."),
  });
}
