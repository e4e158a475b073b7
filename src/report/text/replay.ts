import type { Replay, ReplayedDecision, ReplayedSeat } from "../../analysis/replay.js";
import { describeAction } from "../../engine/moves.js";
import { describeRules } from "../../engine/rules.js";
import { count, fixed, signed } from "../format.js";
import { type Colors, paragraphs, table } from "./layout.js";

/** A smaller loss would print as 0.00. */
export const VISIBLE_LOSS = 0.005;

function decisionRow(decision: ReplayedDecision, turnStarts: boolean, colors: Colors): string[] {
  const { round, dice, action, points, loss, best, bestPoints, luck } = decision;
  const brief = (text: string): string => text.replace("score ", "");
  const move = brief(describeAction(action, points));
  const mistake =
    loss < VISIBLE_LOSS ? ["", ""] : [colors.yellow(fixed(loss)), brief(describeAction(best, bestPoints))];
  return [turnStarts ? String(round) : "", dice.join(" "), signed(luck), move, ...mistake];
}

/** The identity that every finished game obeys. */
export function sumText({ total, luck, loss }: ReplayedSeat, optimalMean: number): string {
  return `${total} = ${fixed(optimalMean)} optimal mean ${luck < 0 ? "−" : "+"} ${fixed(Math.abs(luck))} luck − ${fixed(loss)} lost`;
}

function seatLines(seat: ReplayedSeat, replay: Replay, colors: Colors): string[] {
  if (seat.decisions.length === 0) return [];
  const rows = seat.decisions.map((decision, at, all) =>
    decisionRow(decision, decision.round !== all[at - 1]?.round, colors),
  );
  return [
    ...(replay.opponent ? [colors.bold(`Seat ${seat.seat}: ${seat.agent}`)] : []),
    ...table([["Turn", "Dice", "Luck", "Move", "Loss", "Better"], ...rows], "rlrlrl", colors),
    ...(replay.failure ? [] : ["", colors.bold(`Total ${sumText(seat, replay.optimalMean)}`)]),
  ];
}

function outcome({ agent, total, opponent, failure }: Replay): string[] {
  if (!opponent || failure || total === null || opponent.total === null) return [];
  const result = total === opponent.total ? "ties" : total > opponent.total ? "wins" : "loses";
  return [
    `${agent} ${result}, ${total} to ${opponent.total}.`,
    "Losses count against the highest mean, which playing to win may give up.",
  ];
}

export function replayText(replay: Replay, colors: Colors): string {
  const { rules, seed, game, agent, opponent } = replay;
  const seats = (opponent ? [replay, opponent] : [replay]).sort((a, b) => a.seat - b.seat);
  const heading = [
    `Rules  ${describeRules(rules)}`,
    `Seed   ${seed}`,
    `Game   ${count(game)}, ${agent}${opponent ? ` against ${opponent.agent}` : ""}`,
  ];
  return paragraphs(heading, ...seats.map((seat) => seatLines(seat, replay, colors)), outcome(replay));
}
