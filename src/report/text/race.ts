/** The race of a replayed game, turn by turn. */

import type { Replay, ReplayedSeat } from "../../analysis/replay.js";
import { seatsIn } from "../../analysis/replay.js";
import { describeAction } from "../../engine/moves.js";
import { fixed, percent } from "../format.js";
import { type Colors, table, wrap } from "./layout.js";

/** A smaller cost would print as 0.0. */
const VISIBLE = 0.0005;

/** With more seats than this, their columns have only numbers over them. */
const MOST_NAMED = 5;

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
  const { race } = replay;
  if (!race) return [];
  const seats = seatsIn(replay);
  const rows = race.map(({ seat, round, category, points, totals, chances }) => [
    String(round),
    String(seat),
    `${points} in ${category}`,
    ...totals.map(String),
    percent(chances[replay.seat - 1]),
  ]);
  const [heading, ...lines] = table(
    [
      [
        "Turn",
        "Seat",
        "Wrote",
        ...seats.map(({ seat }) => (seats.length > MOST_NAMED ? String(seat) : `Seat ${seat}`)),
        "Chance",
      ],
      ...rows,
    ],
    "rrlr",
    colors,
  );
  const about =
    `The chance is that ${replay.agent} wins from there. A move's cost is the chance that it gives up ` +
    "against the move of the agent tactical, in percentage points.";
  return [
    colors.bold("The race"),
    ...wrap(about).map(colors.dim),
    heading,
    ...race.flatMap(({ seat, round }, at) => [lines[at], ...costLines(seats[seat - 1], round, colors)]),
  ];
}
