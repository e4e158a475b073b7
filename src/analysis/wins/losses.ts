/** What a reviewed match says of one agent: the chance of winning that its moves give up. */

import { range, sum } from "../../common/numbers.js";
import { boxesIn, tablesFor } from "../../engine/rule-tables.js";
import { replayCommand } from "../../job/commands.js";
import type { Job } from "../../job/job.js";
import type { Mistake } from "../leaks/tally.js";
import { judgedMove } from "../moves.js";
import type { WinReview } from "../record.js";
import type { Tally } from "../tally.js";
import { UNITS_PER_GAME } from "./counter.js";

const COSTLIEST_KEPT = 10;

export function winReviewOf(job: Job, tally: Tally, entries: readonly number[], agent: number): WinReview {
  const tables = tablesFor(job.rules);
  const pairs = entries
    .map((entry) => tally.sides[entry])
    .filter((sides) => sides.some((side) => side.agent === agent));
  const own = pairs.map((sides) => ({
    leaks: sides.filter((side) => side.agent === agent)[0].leaks,
    opponent: sides.filter((side) => side.agent !== agent)[0].agent,
  }));
  const lossIn = (turn: number): number =>
    sum(own.map(({ leaks }) => leaks.byRound[turn]?.[1] ?? 0)) / UNITS_PER_GAME / (2 * tally.deals * own.length);
  const winLossByTurn = range(tables.names.length).map((at) => ({ turn: at + 1, winLoss: lossIn(at + 1) }));
  const costliest = own.flatMap(({ leaks, opponent }) =>
    leaks.worst.map(({ game, race, ...move }) => {
      const { seat, ...totals } = race as Required<Mistake>["race"];
      const { loss: winLoss, ...judged } = judgedMove(tables, move);
      const open = boxesIn(tables.unfilled(move.sheet)).map((box) => tables.names[box]);
      const replay = replayCommand(job, agent, game, { opponent, seat });
      return { game, seat, opponent: job.agents[opponent].name, ...totals, open, ...judged, winLoss, replay };
    }),
  );
  return {
    yardstick: "tactical",
    winLoss: sum(winLossByTurn.map(({ winLoss }) => winLoss)),
    winLossByTurn,
    costliest: costliest.sort((a, b) => b.winLoss - a.winLoss).slice(0, COSTLIEST_KEPT),
  };
}
