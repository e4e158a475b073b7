/** What a reviewed match says of one agent: the chance of winning that its moves give up. */

import { range, sum } from "../../common/numbers.js";
import { boxesIn, tablesFor } from "../../engine/rule-tables.js";
import { Seating } from "../../engine/seating.js";
import { replayCommand } from "../../job/commands.js";
import type { Job } from "../../job/job.js";
import { gamesPerDeal } from "../../job/job.js";
import type { Mistake } from "../leaks/tally.js";
import { judgedMove } from "../moves.js";
import type { WinReview } from "../record.js";
import type { Tally } from "../tally.js";
import { UNITS_PER_GAME } from "./counter.js";

const COSTLIEST_KEPT = 10;

export function winReviewOf(job: Job, tally: Tally, entries: readonly number[], agent: number): WinReview {
  const tables = tablesFor(job.rules);
  const own = entries.flatMap((entry) => {
    const seating = new Seating(tally.sides[entry].map((side) => side.agent));
    return tally.sides[entry].filter((side) => side.agent === agent).map(({ leaks }) => ({ leaks, seating }));
  });
  const games = tally.deals * gamesPerDeal(job) * own.length;
  const lossIn = (turn: number): number =>
    sum(own.map(({ leaks }) => leaks.byRound[turn]?.[1] ?? 0)) / UNITS_PER_GAME / games;
  const winLossByTurn = range(tables.names.length).map((at) => ({ turn: at + 1, winLoss: lossIn(at + 1) }));
  const costliest = own.flatMap(({ leaks, seating }) =>
    leaks.worst.map(({ game, race, ...move }) => {
      const { seat, rotation, opponentSeat, ...totals } = race as Required<Mistake>["race"];
      const seated = seating.agentsIn(game, rotation);
      const opponent = seated[opponentSeat - 1];
      const { loss: winLoss, ...judged } = judgedMove(tables, move);
      const open = boxesIn(tables.unfilled(move.sheet)).map((box) => tables.names[box]);
      const replay = replayCommand(job, agent, game, { opponents: seated.toSpliced(seat - 1, 1), seat });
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
