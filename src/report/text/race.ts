/** The race of a replayed game, turn by turn. */

import type { Replay, ReplayedSeat } from "../../analysis/replay.js";
import { describeAction } from "../../engine/moves.js";
import { fixed, percent } from "../format.js";
import { type Colors, table, wrap } from "./layout.js";

/** A smaller cost would print as 0.0. */
const VISIBLE = 0.0005;

function costLines({ decisions }: ReplayedSeat, round: number, colors: Colors): string[] {
  return decisions
    .filter((decision) => decision.round === round && (decision.winLoss ?? 0) >= VISIBLE)
    .flatMap(({ dice, action, points, bestToWin = action, bestToWinPoints = points, winLoss = 0 }) => {
      const better = describeAction(bestToWin, bestToWinPoints);
      const text = `With ${dice.join(" ")}, ${describeAction(action, points)} cost ${fixed(100 * winLoss, 1)}. Better: ${better}.`;
      return wrap(text, " ".repeat(8), " ".repeat(10)).map(colors.yellow);
    });
}

export function raceLines(replay: Replay, colors: Colors): string[] {
  const { race, opponent } = replay;
  if (!race || !opponent) return [];
  const rows = race.map(({ seat, round, category, points, totals, winChance }) => [
    String(round),
    String(seat),
    `${points} in ${category}`,
    ...totals.map(String),
    percent(seat === replay.seat ? winChance : 1 - winChance),
  ]);
  const [heading, ...lines] = table([["Turn", "Seat", "Wrote", "Seat 1", "Seat 2", "Chance"], ...rows], "rrlr", colors);
  const about =
    `The chance is that ${replay.agent} wins from there. A move's cost is the chance that it gives up ` +
    "against the move of the agent tactical, in percentage points.";
  return [
    colors.bold("The race"),
    ...wrap(about).map(colors.dim),
    heading,
    ...race.flatMap(({ seat, round }, at) => [
      lines[at],
      ...costLines(seat === replay.seat ? replay : opponent, round, colors),
    ]),
  ];
}
