/** A player's review in friendly words, for the terminal and the page alike. */

import { listWithRanges } from "../common/text.js";
import { boxesIn, tablesFor } from "../engine/rule-tables.js";
import { hasUpperBonus, type Rules } from "../engine/rules.js";
import { Scorecard } from "../engine/scorecard.js";
import { titleOf } from "../notation/box-names.js";
import { fixed, plural, rollsLeftText } from "../report/format.js";
import { costliest, type GameReview, type GradedDecision, type PlayerReview, pointsWasted } from "./game-review.js";
import { costText, doing, winText } from "./move-words.js";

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

function skillWords(player: PlayerReview): string {
  const { loss, decisions, playsFor } = player;
  if (playsFor !== "mean") {
    const aim = playsFor === "win" ? "to win" : "for its target";
    const given = loss < 1 ? "" : ` The ${fixed(loss, 1)} points that it gave up for that are no mistakes.`;
    return `It plays ${aim}, not for the highest score.${given}`;
  }
  const wasted = pointsWasted(player);
  const toWin = loss - wasted < 1 ? "" : ` Playing to win cost ${pointsText(loss - wasted)}, and that was right.`;
  const best = bestMoves(player);
  if (best === decisions.length) return `Every move was the best.${toWin}`;
  const cost = wasted < 1 ? "less than a point" : `about ${pointsText(wasted)}`;
  if (best === 0) return `There was a better move each time, which cost ${cost} in all.`;
  return `${best} of ${plural(decisions.length, "move")} ${best === 1 ? "was" : "were"} the best, and the rest cost ${cost}.${toWin}`;
}

export const bestMoves = ({ decisions }: PlayerReview): number =>
  decisions.filter(({ grading }) => grading.grade === "best").length;

const diceText = ({ dice, rollsLeft }: GradedDecision): string => `${dice.join(" ")} with ${rollsLeftText(rollsLeft)}`;

/** Any decision, to follow its grade. */
export function decisionWords(decision: GradedDecision): string {
  const { made, best, grade, by } = decision.grading;
  const start = `${diceText(decision)}: ${doing(made)}`;
  const win = made.chance === undefined || by === "win" ? "" : ` Chance of winning: ${winText(made.chance)}.`;
  if (grade === "best") return `${start}.${win}`;
  return `${start} ${costText(decision.grading)}. The best move was ${doing(best)}.${win}`;
}

export const mistakeWords = (decision: GradedDecision): string => `Turn ${decision.round}, ${decisionWords(decision)}`;

/** A player's decisions by turn, each under the card as it stood. */
export function turnsOf(
  { decisions }: PlayerReview,
  rules: Rules,
): { heading: string; card: string; decisions: GradedDecision[] }[] {
  return decisions
    .filter(({ round }, at) => round !== decisions[at - 1]?.round)
    .map(({ round, card, total, upperTotal }) => {
      const filled = Object.entries(card).map(([box, points]) => `${titleOf(box)} ${points}`);
      const open = tablesFor(rules).unfilled(Scorecard.from(tablesFor(rules), { card, yahtzeeBonus: 0 }).sheet);
      const left = boxesIn(open).map((box) => titleOf(rules.boxes[box]));
      return {
        heading: `Turn ${round}, on ${plural(total, "point")}${hasUpperBonus(rules) ? `, ${upperTotal} in the upper boxes` : ""}`,
        card: left.length <= filled.length ? `Open: ${left.join(", ")}` : `Filled: ${filled.join(", ") || "nothing"}`,
        decisions: decisions.filter((decision) => decision.round === round),
      };
    });
}

function notesFor(player: PlayerReview): string[] {
  const { name, left, unplayedPoints, expected, skippedTurns, assumedKeeps, decisions, finalDiceOnly } = player;
  const played = plural(expected.length - 1, "turn");
  const turns =
    skippedTurns.length === 1
      ? `turn ${skippedTurns[0]}, which was`
      : `turns ${listWithRanges(skippedTurns)}, which were`;
  return [
    ...(left ? [`${name} left after ${played}, with about ${pointsText(unplayedPoints)} still to play for.`] : []),
    ...(skippedTurns.length > 0 ? [`The review skips ${turns} written on the score pad without dice.`] : []),
    ...(skippedTurns.length + decisions.length === 0 && !left ? ["There is no move to judge yet."] : []),
    ...(finalDiceOnly
      ? ["No reroll was given, so the dice are taken as final, and only the choice of box is judged."]
      : []),
    ...(assumedKeeps > 0
      ? [`For ${plural(assumedKeeps, "reroll")} the dice kept were not given, so the best keep that fits is assumed.`]
      : []),
  ];
}

export const reviewWords = (player: PlayerReview): ReviewWords => ({
  ...(player.decisions.length > 0 && { luck: luckWords(player), skill: skillWords(player) }),
  mistakes: costliest(player).map(mistakeWords),
  notes: notesFor(player),
});

export const yardstickWords = ({ optimalMean }: GameReview): string =>
  `Perfect play averages ${fixed(optimalMean, 1)} points. Luck and skill are measured from there.`;
