import type { MatchResult, WinReview } from "../../analysis/record.js";
import { fixed } from "../format.js";
import { costlyMoveText, winLossHeadline, winReviews, YARDSTICK_NOTE } from "../wins.js";
import { type Colors, columns, wrap } from "./layout.js";

const MOST_IN_FULL = 3;
const COSTLIEST_SHOWN = 2;

function inFull(name: string, review: WinReview, colors: Colors): string[] {
  const { winLossByTurn: turns, costliest } = review;
  const headline = wrap(winLossHeadline(name, review)).map(colors.bold);
  if (costliest.length === 0) return headline;
  const byTurn = [turns.map(({ turn }) => String(turn)), turns.map(({ winLoss }) => fixed(100 * winLoss, 1))];
  return [
    ...headline,
    ...columns(byTurn, "r").map((line, row) => `  ${["Turn", "Cost"][row]}  ${line}`),
    ...costliest
      .slice(0, COSTLIEST_SHOWN)
      .flatMap((move) => [...wrap(`Gave up ${costlyMoveText(move)}`, "  ", "    "), colors.dim(`    ${move.replay}`)]),
  ];
}

export function winParagraphs(result: MatchResult, colors: Colors): string[][] {
  const reviewed = winReviews(result);
  if (reviewed.length === 0) return [];
  const brief = reviewed.flatMap(({ name, review }) => wrap(winLossHeadline(name, review), "", "  "));
  const parts =
    reviewed.length > MOST_IN_FULL
      ? [[...brief, "report.html says in which turns."]]
      : reviewed.map(({ name, review }) => inFull(name, review, colors));
  return [wrap(YARDSTICK_NOTE).map(colors.dim), ...parts];
}
