/** A player's review in friendly words, for the terminal and the page alike. */

import type { JudgedMove } from "../analysis/record.js";
import { listWithRanges } from "../common/text.js";
import type { Action } from "../engine/agent.js";
import { titleOf } from "../notation/box-names.js";
import { fixed, plural, rollsLeftText, VISIBLE_LOSS } from "../report/format.js";
import type { GameReview, PlayerReview } from "./game-review.js";

export interface ReviewWords {
  /** Missing if no turn could be judged. */
  luck?: string;
  skill?: string;
  mistakes: string[];
  notes: string[];
}

const pointsText = (points: number): string => plural(Math.round(Math.abs(points)), "point");
/** Luck smaller than this is not worth a word. */
const EVEN_LUCK = 5;

function luckWords({ luck }: PlayerReview): string {
  if (Math.round(Math.abs(luck)) < EVEN_LUCK) return "The dice were about average.";
  return luck > 0
    ? `The dice were kind, and gave about ${pointsText(luck)}.`
    : `The dice were unkind, and cost about ${pointsText(luck)}.`;
}

function skillWords({ loss, decisions, playsFor, mistakes }: PlayerReview): string {
  if (playsFor !== "mean") {
    const aim = playsFor === "win" ? "to win" : "for its target";
    const given = loss < 1 ? "" : ` The ${fixed(loss, 1)} points that it gave up for that are no mistakes.`;
    return `It plays ${aim}, not for the highest score.${given}`;
  }
  if (mistakes.length === 0) return "Every move was the best.";
  const best = decisions.filter((decision) => decision.loss < VISIBLE_LOSS).length;
  const cost = loss < 1 ? "less than a point" : `about ${pointsText(loss)}`;
  if (best === 0) return `There was a better move each time, which cost ${cost} in all.`;
  return `${best} of ${plural(decisions.length, "move")} ${best === 1 ? "was" : "were"} the best, and the rest cost ${cost}.`;
}

function doing(action: Action, points: number | null): string {
  if ("score" in action) return `scoring ${points} in ${titleOf(action.score)}`;
  return action.keep.length === 0 ? "rerolling all" : `keeping ${action.keep.join(" ")}`;
}

function mistakeWords({ round, dice, rollsLeft, action, points, best, bestPoints, loss }: JudgedMove): string {
  const better = doing(best, bestPoints);
  return `Turn ${round}, ${dice.join(" ")} with ${rollsLeftText(rollsLeft)}: ${doing(action, points)} cost ${fixed(loss, loss < 0.1 ? 2 : 1)} points. The best move was ${better}.`;
}

function notesFor({ skippedTurns, assumedKeeps, decisions }: PlayerReview): string[] {
  const turns =
    skippedTurns.length === 1
      ? `turn ${skippedTurns[0]}, which was`
      : `turns ${listWithRanges(skippedTurns)}, which were`;
  return [
    ...(skippedTurns.length > 0 ? [`The review skips ${turns} written on the score pad without dice.`] : []),
    ...(skippedTurns.length + decisions.length === 0 ? ["There is no move to judge yet."] : []),
    ...(assumedKeeps > 0
      ? [`For ${plural(assumedKeeps, "reroll")} the dice kept were not given, so the best keep that fits is assumed.`]
      : []),
  ];
}

export const reviewWords = (player: PlayerReview): ReviewWords => ({
  ...(player.decisions.length > 0 && { luck: luckWords(player), skill: skillWords(player) }),
  mistakes: player.mistakes.map(mistakeWords),
  notes: notesFor(player),
});

export const yardstickWords = ({ optimalMean }: GameReview): string =>
  `Perfect play averages ${fixed(optimalMean, 1)} points. Luck and skill are measured from there.`;
