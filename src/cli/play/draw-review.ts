import type { GameReview, PlayerReview } from "../../play/game-review.js";
import { reviewWords, yardstickWords } from "../../play/review-words.js";
import type { Colors } from "../../report/text/layout.js";
import { paragraphs, wrap } from "../../report/text/layout.js";
import { sumText } from "../../report/text/replay.js";

function playerLines(player: PlayerReview, { finished, optimalMean }: GameReview, colors: Colors): string[] {
  const { luck, skill, mistakes, notes } = reviewWords(player);
  const field = (label: string, text?: string): string[] =>
    text ? wrap(text, `  ${label.padEnd(7)}`, " ".repeat(9)) : [];
  const whole = finished && player.skippedTurns.length === 0 && player.playsFor === "mean";
  return [
    colors.bold(`${player.name} ${finished ? "scored" : "has"} ${player.total}`),
    ...field("Luck", luck),
    ...field("Skill", skill),
    ...mistakes.flatMap((mistake, at) => wrap(mistake, `  ${at + 1}. `, "     ")),
    ...notes.flatMap((text) => wrap(text, "  ")),
    ...(whole ? wrap(`${player.name}: ${sumText(player, optimalMean)}`, "  ").map(colors.dim) : []),
  ];
}

export function drawReview(review: GameReview, colors: Colors): string {
  const unfinished = review.finished ? [] : ["This game is not finished, so this is its story so far."];
  return paragraphs(
    [...unfinished, ...wrap(yardstickWords(review))],
    ...review.players.map((player) => playerLines(player, review, colors)),
  );
}
