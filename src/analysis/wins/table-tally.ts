/**
 * The sums of a match, by deal. Each of its entries is a table, of which a pair is the smallest. A table's *contenders*
 * are its agents, or its seats where one agent has them all.
 */

import { range } from "../../common/numbers.js";
import { Seating } from "../../engine/seating.js";
import type { Deals } from "../../job/job.js";
import { emptyMoments, type Moments, momentsByBlock, observe } from "../../stats/moments.js";
import type { Side } from "../played.js";
import { UNITS_PER_GAME } from "./counter.js";
import { PARTS_OF_A_WIN, tableGames } from "./table-games.js";

export interface TableTally {
  /** The parts of wins that each contender took, and then with a review their luck. */
  totals: Moments;
  /** The same for each of the table's agents, in each seat. */
  seats: Moments[][];
  /** Between two: the first one's lead in points, over both games. */
  lead?: Moments;
}

export interface WinTally {
  /** By entry. */
  tables: TableTally[];
  /** With several tables: what each agent won at all of them, less its luck, in `standingUnits`. */
  standings?: Moments;
}

/** What a game that is won counts in the standings. Luck needs the finer units. */
export const standingUnits = (review: boolean): number => (review ? UNITS_PER_GAME : 2);

export const agentsAt = (entry: readonly number[]): number[] => [...new Set(entry)];

export const contendersAt = (entry: readonly number[]): number =>
  agentsAt(entry).length === 1 ? entry.length : agentsAt(entry).length;

export function emptyWinTally(entries: readonly number[][], review = false): WinTally {
  const series = review ? 2 : 1;
  const tables = entries.map((entry) => ({
    totals: momentsByBlock(series * contendersAt(entry)),
    seats: agentsAt(entry).map(() => entry.map(() => emptyMoments(series))),
    ...(new Seating(entry).rotations === 2 && { lead: emptyMoments(1) }),
  }));
  return { tables, ...(entries.length > 1 && { standings: emptyMoments(agentsAt(entries.flat()).length) }) };
}

function added(
  columns: readonly (Uint16Array | Int32Array | number[])[],
  runs: readonly number[],
  deals: number,
): Int32Array {
  const [first, ...rest] = columns.flatMap((all) => runs.map((run) => all.slice(run * deals, (run + 1) * deals)));
  const sums = first ? new Int32Array(first) : new Int32Array(deals);
  for (const terms of rest) for (let deal = 0; deal < deals; deal++) sums[deal] += terms[deal];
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
  const luck = places.flatMap((place) => (sides[place].review ? [sides[place].review.luck] : []));
  return [places.map((place) => won[place]), ...(luck.length > 0 ? [luck] : [])].map((columns) =>
    added(columns, runs, deals),
  );
}

function leadOf([{ scores: own }, { scores: other }]: readonly Side[], deals: number): Int32Array {
  const lead = new Int32Array(deals);
  for (let deal = 0; deal < deals; deal++)
    lead[deal] = own[deal] + own[deals + deal] - other[deal] - other[deals + deal];
  return lead;
}

/** Returns each contender's series. */
function addTable(tally: TableTally, entry: number[], { first, count }: Deals, sides: readonly Side[]): Int32Array[][] {
  const seating = new Seating(entry);
  const { won } = tableGames(seating, first, sides);
  const places = range(entry.length);
  const placesOf = agentsAt(entry).map((agent) => places.filter((place) => entry[place] === agent));
  const bySeat = placesOf.map((own, agent) =>
    places.map((seat) => {
      const there = own.filter((place) => seating.seatsOf(place).includes(seat));
      const series = wonAndLuck(sides, won, there, [seating.runOf(seat)], count);
      observe(tally.seats[agent][seat], count, series);
      return series;
    }),
  );
  const contenders =
    bySeat.length === 1 ? bySeat[0] : placesOf.map((own) => wonAndLuck(sides, won, own, places, count));
  const totals = contenders[0].flatMap((_, kind) => contenders.map((series) => series[kind]));
  observe(tally.totals, count, totals);
  if (tally.lead) observe(tally.lead, count, [leadOf(sides, count)]);
  return contenders;
}

/** `played` is by entry, and has nothing for one in which an agent has failed. */
export function addWins(tally: WinTally, entries: number[][], deals: Deals, played: (Side[] | undefined)[]): void {
  const standings = tally.standings?.sums.map(() => new Int32Array(deals.count));
  for (const [at, sides] of played.entries()) {
    const contenders = sides ? addTable(tally.tables[at], entries[at], deals, sides) : [];
    if (!standings) continue;
    for (const [place, [won, luck]] of contenders.entries()) {
      const standing = standings[entries[at][place]];
      const units = standingUnits(luck !== undefined);
      for (let deal = 0; deal < deals.count; deal++)
        standing[deal] += (won[deal] * units) / PARTS_OF_A_WIN - (luck ? luck[deal] : 0);
    }
  }
  if (tally.standings && standings) observe(tally.standings, deals.count, standings);
}
