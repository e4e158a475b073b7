/** A reviewed match in words, for the terminal and the page alike. */

import type { MatchResult, WinReview } from "../analysis/record.js";
import { botsFirst } from "../analysis/record.js";
import { describeAction } from "../engine/moves.js";
import { fixed } from "./format.js";

export const YARDSTICK_NOTE =
  "Each move is measured against that of plain tactical, the built-in agent that plays to win. A cost is in percentage " +
  "points of the chance of winning. An opponent's mistakes hand chances back, so the costs can add up to more than the gap in share.";

/** The reviewed agents: users' bots and then the built-in ones, each best first. */
export const winReviews = (result: MatchResult): { name: string; review: WinReview }[] =>
  botsFirst(result).flatMap(({ name }) => {
    const review = result.agents.find((agent) => agent.name === name)?.review;
    return review ? [{ name, review }] : [];
  });

export const winLossHeadline = (name: string, { winLoss }: WinReview): string =>
  winLoss === 0
    ? `${name} gave up no chance of winning in these games.`
    : `${name} gives up ${fixed(100 * winLoss)} percentage points a game.`;

export function costlyMoveText({
  winLoss,
  round,
  total,
  opponentTotal,
  dice,
  action,
  points,
  best,
  bestPoints,
}: WinReview["costliest"][number]): string {
  const moves = `it chose to ${describeAction(action, points)}, and not to ${describeAction(best, bestPoints)}`;
  return `${fixed(100 * winLoss, 1)} percentage points in turn ${round}, on ${total} against ${opponentTotal}: with ${dice.join(" ")} ${moves}.`;
}
