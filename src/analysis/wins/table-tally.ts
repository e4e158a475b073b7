/**
 * The sums of a table, by deal. Its *contenders* are its agents, or the seats where one agent has them all. The first of
 * the moments has the parts of wins that each contender took, and then with a review their luck. The rest have the same
 * for one agent in one seat.
 */

import { range } from "../../common/numbers.js";
import { Seating, tableOf } from "../../engine/seating.js";
import type { Job } from "../../job/job.js";
import { emptyMoments, type Moments, observe } from "../../stats/moments.js";
import type { Side } from "../played.js";
import { tableGames } from "./table-games.js";

export type TableJob = Pick<Job, "agents" | "review"> & { seats: number };

export const contendersAt = ({ agents, seats }: TableJob): number => (agents.length === 1 ? seats : agents.length);

export const momentsOfSeat = ({ seats }: TableJob, agent: number, seat: number): number => 1 + agent * seats + seat;

export function emptyTableMoments(job: TableJob): Moments[] {
  const series = job.review ? 2 : 1;
  return [
    emptyMoments(series * contendersAt(job)),
    ...range(job.agents.length * job.seats).map(() => emptyMoments(series)),
  ];
}

function added(columns: readonly ArrayLike<number>[], starts: readonly number[], deals: number): Int32Array {
  const sums = new Int32Array(deals);
  for (const column of columns)
    for (const start of starts) for (let deal = 0; deal < deals; deal++) sums[deal] += column[start + deal];
  return sums;
}

/** By deal: what some places won in some of their runs, and with a review their luck. */
export function wonAndLuck(
  sides: readonly Side[],
  won: readonly Uint16Array[],
  places: number[],
  runs: number[],
  deals: number,
): Int32Array[] {
  const starts = runs.map((run) => run * deals);
  const luck = places.flatMap((place) => (sides[place].review ? [sides[place].review.luck] : []));
  return [places.map((place) => won[place]), ...(luck.length > 0 ? [luck] : [])].map((columns) =>
    added(columns, starts, deals),
  );
}

export function addTable(
  job: TableJob,
  moments: Moments[],
  first: number,
  deals: number,
  sides: readonly Side[],
): void {
  const seating = new Seating(tableOf(job.agents.length, job.seats));
  const { won } = tableGames(seating, first, sides);
  const bySeat = job.agents.map((_, agent) =>
    range(job.seats).map((seat) => {
      const places = range(job.seats).filter(
        (place) => seating.entry[place] === agent && seating.seatsOf(place).includes(seat),
      );
      const series = wonAndLuck(sides, won, places, [seating.runOf(seat)], deals);
      observe(moments[momentsOfSeat(job, agent, seat)], deals, series);
      return series;
    }),
  );
  const overSeats = (seats: Int32Array[][]): Int32Array[] =>
    seats[0].map((_, kind) =>
      added(
        seats.map((series) => series[kind]),
        [0],
        deals,
      ),
    );
  const contenders = job.agents.length === 1 ? bySeat[0] : bySeat.map(overSeats);
  observe(
    moments[0],
    deals,
    contenders[0].flatMap((_, kind) => contenders.map((series) => series[kind])),
  );
}
